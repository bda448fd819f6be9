"""API keys: logins that a player has made and named for a program."""

from msgspec import Struct
from sqlalchemy import Connection, and_, insert, select

from barpoint.errors import NotFound
from barpoint.messages import tr
from barpoint.store.db.schema import logins
from barpoint.store.players import in_use


class Key(Struct, frozen=True):
    id: str
    name: str
    at: int
    used_at: int | None


def add(connection: Connection, player: int, key: Key, token_hash: str) -> None:
    row = {"token_hash": token_hash, "player": player, "at": key.at, "key_id": key.id, "key_name": key.name}
    connection.execute(insert(logins), row)


def of_player(connection: Connection, player: int, at: int) -> list[Key]:
    """Return a player's keys that have not expired, newest first."""
    own = and_(logins.c.player == player, logins.c.key_id.is_not(None), in_use(at))
    query = select(logins.c.key_id, logins.c.key_name, logins.c.at, logins.c.used_at).where(own)
    rows = connection.execute(query.order_by(logins.c.at.desc(), logins.c.key_id))
    return [Key(id_, name, made, used_at or None) for id_, name, made, used_at in rows]


def token_hash_of(connection: Connection, player: int, key_id: str) -> str:
    query = select(logins.c.token_hash).where(logins.c.player == player, logins.c.key_id == key_id)
    token_hash: str | None = connection.scalar(query)
    if token_hash is None:
        raise NotFound("not_found", tr("You have no such key."))
    return token_hash

"""The host's one-time login links. A player has at most one, and its row holds only the token's hash."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from barpoint.store.db.schema import login_links, players


class LoginLink(NamedTuple):
    player: int
    name: str
    expires_at: int


def put(connection: Connection, player: int, token_hash: str, expires_at: int) -> None:
    connection.execute(delete(login_links).where(login_links.c.player == player))
    connection.execute(insert(login_links).values(player=player, token_hash=token_hash, expires_at=expires_at))


def by_token(connection: Connection, token_hash: str, now: int) -> LoginLink | None:
    query = select(players.c.id, players.c.name, login_links.c.expires_at).join_from(login_links, players)
    row = connection.execute(
        query.where(login_links.c.token_hash == token_hash, login_links.c.expires_at > now)
    ).first()
    return LoginLink(*row) if row else None


def take(connection: Connection, token_hash: str) -> bool:
    """Use up a link, and return whether it was still there."""
    return connection.execute(delete(login_links).where(login_links.c.token_hash == token_hash)).rowcount > 0

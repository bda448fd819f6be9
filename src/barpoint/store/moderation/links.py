"""One-time links. A row lasts until it is used, revoked or expired, and holds only its token's hash."""

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, delete, insert, or_, select

from barpoint.store import claim_links
from barpoint.store.db.schema import links, players
from barpoint.store.players import Person, people_of


class OpenLink(Struct, frozen=True):
    id: int
    player: Person | None
    """The player whose password it resets; None if it lets someone join the club."""
    by: Person
    reason: str
    expires_at: int


def add(connection: Connection, token_hash: str, player: int | None, by: int, reason: str, expires_at: int) -> int:
    row = insert(links).values(token_hash=token_hash, player=player, moderator=by, reason=reason, expires_at=expires_at)
    return int(connection.execute(row.returning(links.c.id)).scalar_one())


def all_open(connection: Connection, now: int, *which: ColumnElement[bool]) -> list[OpenLink]:
    """Return the links that still work, newest first. A link works only while its maker is a moderator."""
    query = select(links).join(players, players.c.id == links.c.moderator)
    query = query.where(links.c.expires_at > now, players.c.moderator, ~players.c.banned, *which)
    rows = connection.execute(query.order_by(links.c.id.desc())).all()
    people = people_of(connection, [each for row in rows for each in (row.moderator, row.player)])
    return [OpenLink(row.id, people.get(row.player), people[row.moderator], row.reason, row.expires_at) for row in rows]


def by_token(connection: Connection, token_hash: str, now: int) -> OpenLink | None:
    return next(iter(all_open(connection, now, links.c.token_hash == token_hash)), None)


def by_id(connection: Connection, link: int, now: int) -> OpenLink | None:
    return next(iter(all_open(connection, now, links.c.id == link)), None)


def take(connection: Connection, link: int) -> bool:
    """Use up a link, and return whether it was still there. Of several transactions that try, only one gets True."""
    return connection.execute(delete(links).where(links.c.id == link)).rowcount > 0


def end_all_of(connection: Connection, player: int) -> None:
    """Revoke the links that a player made, and those that would reset their password or claim their name."""
    claim_links.end_all_of(connection, player)
    connection.execute(delete(links).where(or_(links.c.player == player, links.c.moderator == player)))


def drop_expired(connection: Connection, now: int) -> None:
    connection.execute(delete(links).where(links.c.expires_at <= now))

"""The club's players, as a moderator sees them."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, case, exists, func, or_, select

from barpoint.store.db.schema import logins, players
from barpoint.store.ledger import DAY_MS
from barpoint.store.players import IS_GUEST

Only = Literal["accounts", "moderators", "silenced", "banned"]

_RECENT_GUEST_MS = 30 * DAY_MS
_PRESENT = players.c.name_key.is_not(None)
_ACCOUNT = players.c.password_hash.is_not(None)


class MemberRecord(Struct, frozen=True):
    id: int
    name: str
    guest: bool
    bot: bool
    moderator: bool
    banned: bool
    silenced_until: int | None
    tokens: int
    joined: int
    seen_at: int | None
    """When a login of theirs was last used, to the hour."""
    unclaimed: bool
    """Whether this is a member with no login."""


def find(
    connection: Connection, now: int, part: str, only: Only | None, before: int | None, most: int
) -> list[MemberRecord]:
    """Return a page of the members whose name key contains `part`, newest first."""
    filters = {
        "accounts": _ACCOUNT,
        "moderators": players.c.moderator,
        "silenced": players.c.silenced_until > now,
        "banned": players.c.banned,
    }
    key = func.coalesce(players.c.shared_key, players.c.name_key)
    which: list[ColumnElement[bool]] = [key.contains(part, autoescape=True)]
    if only:
        which.append(filters[only])
    if before is not None:
        which.append(players.c.id < before)
    return _records(connection, now, *which, most=most)


def one(connection: Connection, now: int, player: int) -> MemberRecord | None:
    return next(iter(_records(connection, now, players.c.id == player, most=1)), None)


def _records(connection: Connection, now: int, *which: ColumnElement[bool], most: int) -> list[MemberRecord]:
    query = select(
        *players.c["id", "name"],
        IS_GUEST,
        *players.c["bot", "moderator", "banned"],
        case((players.c.silenced_until > now, players.c.silenced_until)),
        players.c.tokens + players.c.held,
        players.c.created_at,
        select(func.nullif(func.max(logins.c.used_at), 0)).where(logins.c.player == players.c.id).scalar_subquery(),
        players.c.unclaimed,
    )
    rows: Iterable[Sequence[Any]] = connection.execute(
        query.where(_PRESENT, *which).order_by(players.c.id.desc()).limit(most)
    )
    return [MemberRecord(*row) for row in rows]


def moderators(connection: Connection) -> list[int]:
    return list(connection.scalars(select(players.c.id).where(players.c.moderator, ~players.c.banned)))


def audience(connection: Connection, now: int) -> list[int]:
    """Return the players who get an announcement: people with an account, and recent guests."""
    recent = exists().where(logins.c.player == players.c.id, logins.c.used_at > now - _RECENT_GUEST_MS)
    query = select(players.c.id).where(_PRESENT, ~players.c.banned, ~players.c.bot, or_(_ACCOUNT, recent))
    return list(connection.scalars(query.order_by(players.c.id)))

"""Finding tables and people."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, exists, func, or_, select, union_all

from barpoint.store import codec
from barpoint.store.codec import State
from barpoint.store.presence import ANONYMOUS
from barpoint.store.schema import players, presence, tables

LISTED = 50
_JUST_OPENED_MS = 30_000
_UNFINISHED = ("waiting", "playing")


def _states(connection: Connection, *conditions: ColumnElement[bool], newest_first: bool = True) -> list[State]:
    order = tables.c.opened_at.desc() if newest_first else tables.c.opened_at.asc()
    query = select(tables.c.snapshot).where(*conditions).order_by(order).limit(LISTED)
    return [codec.decode_state(snapshot) for snapshot in connection.scalars(query)]


def _host_is_about(at: int) -> ColumnElement[bool]:
    return or_(tables.c.opened_at > at - _JUST_OPENED_MS, exists().where(presence.c.player == tables.c.white))


def _has_free_seat() -> ColumnElement[bool]:
    in_good_standing = exists().where(players.c.id == tables.c.white, ~players.c.banned)
    return and_(
        tables.c.status == "waiting",
        tables.c.public,
        tables.c.orange.is_(None),
        tables.c.invited.is_(None),
        in_good_standing,
    )


def open_tables(connection: Connection) -> list[State]:
    return _states(connection, _has_free_seat())


def to_watch(connection: Connection, at: int) -> list[State]:
    """Free boards never end by themselves, so they are listed only while their host is about."""
    return _states(
        connection, tables.c.status == "playing", tables.c.public, or_(tables.c.kind != "free", _host_is_about(at))
    )


def seeking(connection: Connection, at: int) -> list[State]:
    """The "Play now" tables whose hosts are still waiting, longest first."""
    return _states(connection, _has_free_seat(), tables.c.seeking, _host_is_about(at), newest_first=False)


def unfinished_of(connection: Connection, ids: Collection[int]) -> list[State]:
    """The tables at which any of these players sits or is expected, newest first."""
    if not ids:
        return []
    columns = select(tables.c.id, tables.c.opened_at, tables.c.snapshot).where(tables.c.status.in_(_UNFINISHED))
    query = union_all(*(columns.where(tables.c[role].in_(ids)) for role in ("white", "orange", "invited")))
    rows = sorted(connection.execute(query), key=lambda row: (-row.opened_at, row.id))
    return [codec.decode_state(snapshot) for snapshot in {row.id: row.snapshot for row in rows}.values()]


def ids_of_all(connection: Connection, player: int) -> list[str]:
    query = select(tables.c.id).where(or_(tables.c.white == player, tables.c.orange == player))
    return list(connection.scalars(query.order_by(tables.c.opened_at)))


def count_hosted(connection: Connection, player: int) -> int:
    query = select(func.count()).where(tables.c.white == player, tables.c.status.in_(_UNFINISHED))
    return connection.execute(query).scalar_one()


def count_rated_between(connection: Connection, one: int, another: int, since: int) -> int:
    pair = or_(
        and_(tables.c.white == one, tables.c.orange == another), and_(tables.c.white == another, tables.c.orange == one)
    )
    query = select(func.count()).where(pair, tables.c.rated, tables.c.started_at > since)
    return connection.execute(query).scalar_one()


def online(connection: Connection) -> tuple[list[dict[str, Any]], int]:
    """The best-rated players with a page open, and how many there are in all."""
    here = select(presence.c.player).where(presence.c.player != ANONYMOUS).distinct()
    columns = select(players.c.id, players.c.name, players.c.password_hash.is_(None).label("guest"), players.c.rating)
    listed = columns.where(players.c.id.in_(here)).order_by(players.c.rating.desc(), players.c.id).limit(LISTED)
    count = connection.execute(select(func.count()).select_from(here.subquery())).scalar_one()
    return [row._asdict() for row in connection.execute(listed)], count

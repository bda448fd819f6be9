"""Each player's notices. They hold ids and no names, so a name can change or go."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, text, update

from barpoint.store.db.codec import encode
from barpoint.store.db.database import signal_after_commit
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import notices, players, tournaments
from barpoint.store.jobs import NoticeKind
from barpoint.store.ledger import DAY_MS
from barpoint.store.players import Card, cards_of

MOST_KEPT = 500
KEPT_MS = 30 * DAY_MS
SIGNAL = "notices of "
"""The start of the signal that is sent when a player's notices change. The player's id follows it."""

_PRUNED_AT_ONCE = 5000


class New(NamedTuple):
    """A notice that is to be stored."""

    player: int
    kind: NoticeKind
    key: str
    at: int
    table_id: str | None = None
    seq: int = 0
    tournament: str | None = None
    opponent: int | None = None
    won: bool | None = None
    read: bool = False
    rank: int | None = None
    prize: int | None = None


class Kept(NamedTuple):
    """A stored notice, with its opponent's card."""

    id: int
    at: int
    kind: NoticeKind
    table: str | None
    tournament: str | None
    read: bool
    won: bool | None
    opponent: Card | None
    title: str = ""
    """The name of its tournament."""
    rank: int | None = None
    prize: int | None = None


_OWN = select(notices.c.id).where(notices.c.player == bindparam("player"))
_WITH_TITLES = select(notices, tournaments.c.name).outerjoin(tournaments, tournaments.c.code == notices.c.tournament)
_TOUCH = Prepared(
    update(players)
    .where(players.c.id == bindparam("player"), players.c.name_key.is_not(None))
    .values(notice_stamp=players.c.notice_stamp + 1)
)
_SAME = Prepared(_OWN.where(notices.c.kind == bindparam("kind"), notices.c.key == bindparam("key")))
_MAKE_ROOM = Prepared(
    delete(notices).where(
        notices.c.id.in_(_OWN.order_by(notices.c.read, notices.c.id.desc()).offset(bindparam("kept")))
    )
)
_ADD = Prepared(insert(notices).returning(notices.c.id), *New._fields)
_UNREAD_AT = Prepared(
    select(notices.c.id, notices.c.player, notices.c.kind, notices.c.seq).where(
        notices.c.table_id == bindparam("table_id"), ~notices.c.read
    )
)
_CLEAR = Prepared(update(notices).where(notices.c.id == bindparam("notice")).values(read=True))


def touch(connection: Connection, ids: Collection[int]) -> list[int]:
    """Mark these players' notices as changed, and return those who are not erased. Call it before the change.

    It locks their rows, so each player's notices are committed in the order of their ids.
    """
    present = [player for player in sorted(set(ids)) if _TOUCH.run(connection, {"player": player})]
    for player in present:
        signal_after_commit(connection, f"{SIGNAL}{player}")
    return present


def add(connection: Connection, new: New) -> int | None:
    """Store a notice and return its id, or None if the player has it already.

    Over the limit, the oldest notices that have been read are deleted first.
    """
    row = new._asdict()
    if _SAME.rows(connection, row):
        return None
    _MAKE_ROOM.run(connection, {"player": new.player, "kept": MOST_KEPT - 1})
    return int(_ADD.rows(connection, row)[0][0])


def unread_at(connection: Connection, table_id: str) -> list[tuple[int, int, NoticeKind, int]]:
    return _UNREAD_AT.rows(connection, {"table_id": table_id})


def clear(connection: Connection, ids: Collection[int]) -> None:
    _CLEAR.run_each(connection, ({"notice": notice} for notice in ids))


def mark_read(connection: Connection, player: int, first: int, last: int) -> None:
    touch(connection, [player])
    unread = update(notices).where(notices.c.player == player, ~notices.c.read, notices.c.id.between(first, last))
    connection.execute(unread.values(read=True))


def latest(connection: Connection, player: int, before: int | None = None, most: int | None = None) -> list[Kept]:
    return _newest_first(connection, player, *([] if before is None else [notices.c.id < before]), most=most)


def since(connection: Connection, player: int, after: int) -> list[Kept]:
    return _newest_first(connection, player, notices.c.id > after)[::-1]


def one(connection: Connection, player: int, notice: int) -> Kept | None:
    return next(iter(_newest_first(connection, player, notices.c.id == notice)), None)


def _newest_first(
    connection: Connection, player: int, *which: ColumnElement[bool], most: int | None = None
) -> list[Kept]:
    query = _WITH_TITLES.where(notices.c.player == player, *which).order_by(notices.c.id.desc()).limit(most)
    rows = connection.execute(query).all()
    cards = cards_of(connection, {row.opponent for row in rows} - {None})
    return [
        Kept(
            row.id,
            row.at,
            row.kind,
            row.table_id,
            row.tournament,
            row.read,
            row.won,
            cards.get(row.opponent),
            row.name or "",
            row.rank,
            row.prize,
        )
        for row in rows
    ]


def unread(connection: Connection, player: int) -> list[tuple[int, NoticeKind, str | None, str | None]]:
    query = select(notices.c.id, notices.c.kind, notices.c.table_id, notices.c.tournament)
    return list(connection.execute(query.where(notices.c.player == player, ~notices.c.read).order_by(notices.c.id)))


def stamp_and_last(connection: Connection, player: int) -> tuple[int, int]:
    last = select(func.max(notices.c.id)).where(notices.c.player == player).scalar_subquery()
    stamp, last_id = connection.execute(select(players.c.notice_stamp, last).where(players.c.id == player)).one()
    return stamp, last_id or 0


_AHEAD = (
    "SELECT key FROM {} WHERE (SELECT notice_stamp FROM players WHERE players.id = CAST(key AS INTEGER))"
    " > CAST(value AS BIGINT)"
)
_AHEAD_ON = {
    "sqlite": Prepared(text(_AHEAD.format("json_each(:known)"))),
    "postgresql": Prepared(text(_AHEAD.format("json_each_text(CAST(:known AS json))"))),
}


def ahead_of(connection: Connection, known: Mapping[int, int]) -> list[int]:
    """Return the players whose notice stamp is higher than the one in `known`."""
    rows = _AHEAD_ON[connection.dialect.name].rows(connection, {"known": encode(known).decode()})
    return [int(player) for (player,) in rows]


def expired(connection: Connection, now: int) -> list[int]:
    return list(connection.scalars(select(notices.c.id).where(notices.c.at < now - KEPT_MS).limit(_PRUNED_AT_ONCE)))


def remove(connection: Connection, ids: Collection[int]) -> None:
    connection.execute(delete(notices).where(notices.c.id.in_(ids)))


def erase(connection: Connection, player: int) -> None:
    connection.execute(delete(notices).where(notices.c.player == player))

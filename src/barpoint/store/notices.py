"""Each player's notices. They hold ids and no names, so a name can change or go."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from barpoint.store.db.database import signal_after_commit
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import notices, players, tournaments
from barpoint.store.jobs import NoticeKind
from barpoint.store.ledger import DAY_MS
from barpoint.store.players import Card, cards_of

MOST_KEPT = 500
KEPT_MS = 30 * DAY_MS

_PRUNED_AT_ONCE = 5000


class NewNotice(NamedTuple):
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


class StoredNotice(NamedTuple):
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


@dataclass(slots=True)
class Update:
    """What a transaction does to one player's notices. It is sent as a signal once that has committed."""

    player: int
    version: int
    added: list[StoredNotice] = field(default_factory=list)
    read: list[int] = field(default_factory=list)
    """The ids of the notices that were marked as read, or deleted."""
    complete: bool = True
    """Whether the lists tell all. They hold no tournament's name, nor the matches that await the player."""


_OWN = select(notices.c.id).where(notices.c.player == bindparam("player"))
_WITH_TITLES = select(notices, tournaments.c.name).outerjoin(tournaments, tournaments.c.code == notices.c.tournament)
_NEXT_VERSION = Prepared(
    update(players)
    .where(players.c.id == bindparam("player"), players.c.name_key.is_not(None))
    .values(notice_stamp=players.c.notice_stamp + 1)
    .returning(players.c.notice_stamp)
)
_SAME = Prepared(_OWN.where(notices.c.kind == bindparam("kind"), notices.c.key == bindparam("key")))
_MAKE_ROOM = Prepared(
    delete(notices)
    .where(notices.c.id.in_(_OWN.order_by(notices.c.read, notices.c.id.desc()).offset(bindparam("kept"))))
    .returning(notices.c.id)
)
_ADD = Prepared(insert(notices).returning(notices.c.id), *NewNotice._fields)
_UNREAD_AT = Prepared(
    select(notices.c.id, notices.c.player, notices.c.kind, notices.c.seq).where(
        notices.c.table_id == bindparam("table_id"), ~notices.c.read
    )
)
_CLEAR = Prepared(update(notices).where(notices.c.id == bindparam("notice")).values(read=True))


def begin_updates(connection: Connection, ids: Collection[int]) -> dict[int, Update]:
    """Raise the version of these players' notices, and return an update for each who is not erased.

    It locks their rows, so each player's notices are committed in the order of their ids.
    """
    updates = {}
    for player in sorted(set(ids)):
        for (version,) in _NEXT_VERSION.rows(connection, {"player": player}):
            updates[player] = Update(player, version)
            signal_after_commit(connection, updates[player])
    return updates


def add(connection: Connection, update: Update, new: NewNotice) -> int | None:
    """Store a notice and return its id, or None if the player has it already.

    Over the limit, the oldest notices that have been read are deleted first.
    """
    row = new._asdict()
    if _SAME.rows(connection, row):
        return None
    update.read += (id_ for (id_,) in _MAKE_ROOM.rows(connection, {"player": new.player, "kept": MOST_KEPT - 1}))
    id_ = int(_ADD.rows(connection, row)[0][0])
    opponent = cards_of(connection, [new.opponent]).get(new.opponent) if new.opponent else None
    update.added.append(StoredNotice(id_, new.at, new.kind, new.table_id, new.tournament, new.read, new.won, opponent))
    return id_


def unread_at(connection: Connection, table_id: str) -> list[tuple[int, int, NoticeKind, int]]:
    return _UNREAD_AT.rows(connection, {"table_id": table_id})


def clear(connection: Connection, update: Update, notice: int) -> None:
    """Mark a notice as read, because it is out of date."""
    _CLEAR.run(connection, {"notice": notice})
    update.read.append(notice)


def clear_occasion(connection: Connection, player: int, kind: NoticeKind, key: str) -> None:
    """Mark the player's notice of an occasion as read, if they have one."""
    for (notice,) in _SAME.rows(connection, {"player": player, "kind": kind, "key": key}):
        mark_read(connection, player, notice, notice)


def mark_read(connection: Connection, player: int, first: int, last: int) -> None:
    unread = update(notices).where(notices.c.player == player, ~notices.c.read, notices.c.id.between(first, last))
    for each in begin_updates(connection, [player]).values():
        each.read += connection.scalars(unread.values(read=True).returning(notices.c.id))


def latest(
    connection: Connection, player: int, before: int | None = None, most: int | None = None
) -> list[StoredNotice]:
    return _newest_first(connection, player, *([] if before is None else [notices.c.id < before]), most=most)


def since(connection: Connection, player: int, after: int) -> list[StoredNotice]:
    return _newest_first(connection, player, notices.c.id > after)[::-1]


def one(connection: Connection, player: int, notice: int) -> StoredNotice | None:
    return next(iter(_newest_first(connection, player, notices.c.id == notice)), None)


def _newest_first(
    connection: Connection, player: int, *which: ColumnElement[bool], most: int | None = None
) -> list[StoredNotice]:
    query = _WITH_TITLES.where(notices.c.player == player, *which).order_by(notices.c.id.desc()).limit(most)
    rows = connection.execute(query).all()
    cards = cards_of(connection, {row.opponent for row in rows} - {None})
    return [
        StoredNotice(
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


def unread(connection: Connection, player: int) -> list[tuple[int, NoticeKind, str | None, str | None, int | None]]:
    query = select(notices.c.id, notices.c.kind, notices.c.table_id, notices.c.tournament, notices.c.opponent)
    return list(connection.execute(query.where(notices.c.player == player, ~notices.c.read).order_by(notices.c.id)))


def version_and_last_id(connection: Connection, player: int) -> tuple[int, int]:
    last = select(func.max(notices.c.id)).where(notices.c.player == player).scalar_subquery()
    version, last_id = connection.execute(select(players.c.notice_stamp, last).where(players.c.id == player)).one()
    return version, last_id or 0


def expired(connection: Connection, now: int) -> list[int]:
    return list(connection.scalars(select(notices.c.id).where(notices.c.at < now - KEPT_MS).limit(_PRUNED_AT_ONCE)))


def remove(connection: Connection, ids: Collection[int]) -> None:
    unread = connection.execute(
        select(notices.c.id, notices.c.player).where(notices.c.id.in_(ids), ~notices.c.read)
    ).all()
    updates = begin_updates(connection, {row.player for row in unread})
    for row in unread:
        if row.player in updates:
            updates[row.player].read.append(row.id)
    connection.execute(delete(notices).where(notices.c.id.in_(ids)))


def erase(connection: Connection, player: int) -> None:
    connection.execute(delete(notices).where(notices.c.player == player))

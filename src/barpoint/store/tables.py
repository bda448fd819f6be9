"""Loading a table, and committing a change to it."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, bindparam, insert, select, update

from barpoint.freeboard.state import FreeBoard
from barpoint.store import codec, settlement
from barpoint.store.codec import FORMAT, Event, State
from barpoint.store.players import Card, cards_of
from barpoint.store.schema import changes, results, tables
from barpoint.table.refusal import NotFound
from barpoint.table.state import Table

# The node that commits a change moves for the computer at once; the others step in only if it has not.
_COMPUTER_HEAD_START_MS = 3000
_IDS_AT_ONCE = 5000


class Conflict(Exception):
    """The table changed between loading and committing."""


class Moment(NamedTuple):
    club_ms: int
    wall_ms: int


class Stored(Struct, frozen=True):
    """A table with what is kept beside its snapshot. Names are no part of that, so they can change or go."""

    state: State
    cards: dict[int, Card]
    stamp: int
    rating_changes: dict[int, float]
    rematch: tuple[str, int] | None


class Change(NamedTuple):
    seq: int
    at: int
    events: list[Event]


def no_such_table() -> NotFound:
    return NotFound("not_found", "There is no such table.")


_LOAD = select(tables.c.snapshot, tables.c.stamp, tables.c.rematch, tables.c.rematch_by).where(
    tables.c.id == bindparam("table")
)


def load(connection: Connection, table_id: str) -> Stored:
    row = connection.execute(_LOAD, {"table": table_id}).first()
    if row is None:
        raise no_such_table()
    state = codec.decode_state(row.snapshot)
    rating_changes = {}
    if isinstance(state, Table) and state.terms.rated and state.status == "finished":
        query = select(results.c.player, results.c.rating_change).where(results.c.table_id == table_id)
        rating_changes = {row.player: row.rating_change for row in connection.execute(query)}
    rematch = (row.rematch, row.rematch_by) if row.rematch else None
    return Stored(state, cards_of(connection, people_at(state)), row.stamp, rating_changes, rematch)


def people_at(state: State) -> set[int]:
    others = state.permitted if isinstance(state, FreeBoard) else (state.terms.invited,)
    return {player for player in (state.players.white, state.players.orange, *others) if player is not None}


def history(connection: Connection, table_id: str, after: int = -1) -> list[Change]:
    query = select(changes).where(changes.c.table_id == table_id, changes.c.seq > after).order_by(changes.c.seq)
    return [Change(row.seq, row.at, codec.decode_events(row.events)) for row in connection.execute(query)]


def all_events(connection: Connection, table_id: str) -> list[Any]:
    return [event for change in history(connection, table_id) for event in change.events]


def create(connection: Connection, state: State, events: Sequence[Event], now: Moment) -> Stored:
    row = {"id": state.id, "kind": codec.kind_of(state), "opened_at": now.wall_ms}
    connection.execute(insert(tables), row | _play_columns(state, now) | _seating_columns(state))
    connection.execute(_APPEND, _change_row(state, events, now))
    return load(connection, state.id)


_ADVANCE = update(tables).where(tables.c.id == bindparam("table"), tables.c.seq == bindparam("seen"))
_APPEND = insert(changes)


def commit(connection: Connection, before: State, after: State, events: Sequence[Event], now: Moment) -> Stored | None:
    """Write one change, with the tokens and ratings that it moves, or raise Conflict.

    Returns the table loaded anew when more than its snapshot may have changed.
    """
    plain = before.status == after.status == "playing" and people_at(before) == people_at(after)
    row = _play_columns(after, now) | {"table": after.id, "seen": before.seq}
    starts = before.status == "waiting" and after.status == "playing"
    if not plain:
        row |= _seating_columns(after) | ({"started_at": now.wall_ms} if starts else {})
    if connection.execute(_ADVANCE, row).rowcount != 1:
        raise Conflict
    connection.execute(_APPEND, _change_row(after, events, now))
    if isinstance(after, Table) and starts:
        settlement.hold_stakes(connection, after, now.wall_ms)
    if isinstance(after, Table) and after.status == "finished":
        settlement.settle(connection, after, all_events(connection, after.id), now.wall_ms)
    if plain:
        return None
    touch(connection, [after.id])  # who counts as a spectator may have changed
    return load(connection, after.id)


def _play_columns(state: State, now: Moment) -> dict[str, Any]:
    table = state if isinstance(state, Table) else None
    return {
        "seq": state.seq,
        "format": FORMAT,
        "snapshot": codec.encode(state),
        "deadline": table.deadline if table else None,
        "computer_due": now.club_ms + _COMPUTER_HEAD_START_MS if table and table.awaits_computer else None,
    }


def _seating_columns(state: State) -> dict[str, Any]:
    row = {"status": state.status, "white": state.players.white, "orange": state.players.orange}
    if isinstance(state, FreeBoard):
        return row | {"public": state.public}
    terms = state.terms
    return row | {"public": terms.public, "invited": terms.invited, "seeking": terms.seeking, "rated": terms.rated}


def _change_row(state: State, events: Sequence[Event], now: Moment) -> dict[str, Any]:
    return {"table_id": state.id, "seq": state.seq, "at": now.wall_ms, "format": FORMAT, "events": codec.encode(events)}


def touch(connection: Connection, table_ids: Collection[str]) -> None:
    """Tell every node that something beside these tables' play has changed. It also locks their rows."""
    # One at a time and in order, or two nodes could deadlock.
    if rows := [{"table": table_id} for table_id in sorted(table_ids)]:
        connection.execute(
            update(tables).where(tables.c.id == bindparam("table")).values(stamp=tables.c.stamp + 1), rows
        )


def link_rematch(connection: Connection, table_id: str, rematch: str, player: int) -> None:
    connection.execute(update(tables).where(tables.c.id == table_id).values(rematch=rematch, rematch_by=player))


def versions(connection: Connection, table_ids: Sequence[str]) -> dict[str, tuple[int, int]]:
    """Each table's seq and stamp."""
    found = {}
    for start in range(0, len(table_ids), _IDS_AT_ONCE):
        some = table_ids[start : start + _IDS_AT_ONCE]
        query = select(tables.c.id, tables.c.seq, tables.c.stamp).where(tables.c.id.in_(some))
        found.update({row.id: (row.seq, row.stamp) for row in connection.execute(query)})
    return found


def overdue(connection: Connection, club_ms: int, most: int) -> list[str]:
    """Locked rows are skipped: someone is changing those tables already."""
    query = select(tables.c.id).where(tables.c.deadline <= club_ms).order_by(tables.c.deadline).limit(most)
    return list(connection.scalars(query.with_for_update(skip_locked=True)))


def awaiting_computer(connection: Connection, club_ms: int, most: int) -> list[str]:
    query = select(tables.c.id).where(tables.c.computer_due <= club_ms).order_by(tables.c.computer_due).limit(most)
    return list(connection.scalars(query))

"""Loading a table, and committing a change to it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, bindparam, insert, select, update

from barpoint.errors import NotFound
from barpoint.messages import tr
from barpoint.rules.seats import Pair
from barpoint.rules.variant import RatingPool
from barpoint.store import pairing_tables, reviews, seat_names, settlement
from barpoint.store.advance import Conflict as Conflict
from barpoint.store.advance import Row, advance
from barpoint.store.db import codec
from barpoint.store.db.codec import FORMAT, Event
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import changes, results, tables
from barpoint.store.players import Card, cards_of, lock_players
from barpoint.store.reviews import ReviewSummary
from barpoint.store.settlement import Rated
from barpoint.table.state import State, Status

# The node that commits a change moves for the computer at once; the others step in only if it has not.
_COMPUTER_HEAD_START_MS = 3000
_COPIED_TERMS = ("public", "invited", "seeking", "rated", "slow")
"""The terms that are also stored in columns, so that tables can be searched by them."""


class Moment(NamedTuple):
    club_ms: int
    wall_ms: int


class Rematch(NamedTuple):
    id: str
    player: int
    status: Status
    wager: int
    """The wager named by the player who asked for the rematch."""


class Stored(Struct, frozen=True):
    """A table's state with what is stored beside it. Names are not in the state, so that they can change or go."""

    state: State
    cards: dict[int, Card]
    stamp: int
    ratings: dict[int, Rated]
    rematch: Rematch | None
    review: ReviewSummary | None = None
    names: Pair[str] | None = None
    """The names of two people at one device, shown in place of their host's."""
    in_tournament: pairing_tables.InTournament | None = None
    also_changed: tuple[tuple[str, int], ...] = ()
    """The table, if any, whose rematch this is, with the stamp that the change gave it. Only `commit` sets it."""


class Change(NamedTuple):
    seq: int
    at: int
    events: list[Event]


def no_such_table() -> NotFound:
    return NotFound("not_found", tr("There is no such table."))


_THIS = tables.c.id == bindparam("table_id")
_LOAD = Prepared(
    select(tables.c.snapshot, tables.c.format, tables.c.stamp, tables.c.rematch, tables.c.rematch_by).where(_THIS)
)


def load(connection: Connection, table_id: str) -> Stored:
    if not (rows := _LOAD.rows(connection, {"table_id": table_id})):
        raise no_such_table()
    snapshot, stored_format, stamp, rematch, rematch_by = rows[0]
    state = codec.decode_state(snapshot, stored_format)
    ratings = {}
    if state.terms.rated and state.status == "finished" and state.refereed().counts_for_rating:
        query = select(results.c.player, results.c.rating, results.c.rating_change)
        rated = connection.execute(query.where(results.c.table_id == table_id))
        ratings = {row.player: Rated(row.rating, row.rating_change) for row in rated}
    cards = cards_at(connection, state)
    again = _rematch(connection, rematch, rematch_by) if rematch else None
    review = reviews.summary_of(connection, table_id) if state.status == "finished" else None
    names = seat_names.of_tables(connection, [state]).get(table_id)
    return Stored(state, cards, stamp, ratings, again, review, names, pairing_tables.load(connection, state))


def cards_at(connection: Connection, state: State) -> dict[int, Card]:
    """Return the cards of a table's people, with their ratings in its game's pool."""
    return cards_of(connection, state.people, state.terms.rules.pool)


def cards_by_table(connection: Connection, states: Collection[State]) -> dict[str, dict[int, Card]]:
    """Return what `cards_at` would for each of these tables, by its id, with one read for each pool."""
    people: defaultdict[RatingPool, set[int]] = defaultdict(set)
    for state in states:
        people[state.terms.rules.pool].update(state.people)
    cards = {pool: cards_of(connection, ids, pool) for pool, ids in people.items()}
    return {state.id: cards[state.terms.rules.pool] for state in states}


_LOCK = Prepared(select(tables.c.snapshot, tables.c.format).where(_THIS).with_for_update(key_share=True))


def locked_state(connection: Connection, table_id: str) -> State:
    """Load a table's state, and lock it so that no other change is committed until this transaction ends."""
    if not (rows := _LOCK.rows(connection, {"table_id": table_id})):
        raise no_such_table()
    return codec.decode_state(*rows[0])


def _rematch(connection: Connection, table_id: str, player: int) -> Rematch:
    snapshot, stored_format, *_ = _LOAD.rows(connection, {"table_id": table_id})[0]
    table = codec.decode_state(snapshot, stored_format).refereed()
    return Rematch(table_id, player, table.status, table.occupant("white").wager)


_HISTORY = Prepared(
    select(changes.c.seq, changes.c.at, changes.c.events, changes.c.format)
    .where(changes.c.table_id == bindparam("table_id"), changes.c.seq > bindparam("after"))
    .order_by(changes.c.seq)
)


def history(connection: Connection, table_id: str, after: int = -1) -> list[Change]:
    rows = _HISTORY.rows(connection, {"table_id": table_id, "after": after})
    return [Change(seq, at, codec.decode_events(events, stored_format)) for seq, at, events, stored_format in rows]


def all_events(connection: Connection, table_id: str) -> list[Any]:
    return [event for change in history(connection, table_id) for event in change.events]


def command_key(player: int, command_id: str) -> str:
    """Return how a command's id is stored. Each player has ids of their own, so two cannot collide."""
    return f"{player}:{command_id}"


def is_recorded(connection: Connection, table_id: str, command: str, seen: int | None) -> bool:
    """Return whether the command with this key has made a change.

    A command that answered `seen` can only have made the change after it.
    """
    query = select(changes.c.seq).where(changes.c.table_id == table_id, changes.c.command == command)
    return connection.scalar(query if seen is None else query.where(changes.c.seq == seen + 1)) is not None


_PLAY = "seq", "format", "snapshot", "deadline", "computer_due"
_SEATING = "status", "white", "orange", "arranged", *_COPIED_TERMS
_CREATE = Prepared(insert(tables).inline(), "id", "kind", "opened_at", *_PLAY, *_SEATING)
_APPEND = Prepared(insert(changes), *changes.c.keys())


def create(connection: Connection, state: State, events: Sequence[Event], now: Moment) -> Stored:
    lock_players(connection, state.people)
    create_all(connection, [(state, events)], now)
    return _written(connection, state, 0, {})


def _written(
    connection: Connection, state: State, stamp: int, ratings: dict[int, Rated], *also_changed: tuple[str, int]
) -> Stored:
    """Return a table that was just written, without loading it. It can have no rematch or review yet."""
    names = seat_names.of_tables(connection, [state]).get(state.id)
    cards, in_tournament = cards_at(connection, state), pairing_tables.load(connection, state)
    return Stored(state, cards, stamp, ratings, None, None, names, in_tournament, also_changed)


def create_all(connection: Connection, opened: Sequence[tuple[State, Sequence[Event]]], now: Moment) -> None:
    """Store new tables with their opening events. The caller must make sure that their players are not erased."""
    for state, events in opened:
        row = row_of(state, events, now)._asdict()
        about = {"id": state.id, "kind": state.kind, "opened_at": now.wall_ms}
        _CREATE.run(connection, row | about | seating_columns(state))
        _APPEND.run(connection, row)


_RESEAT = Prepared(update(tables).where(_THIS), *_SEATING)
_START = Prepared(update(tables).where(_THIS), "started_at")


def is_move(before: State, after: State) -> bool:
    """Whether the table is running before and after, with the same people, so that `write_play` writes all of it."""
    return before.status == after.status == "playing" and before.people == after.people


def row_of(state: State, events: Sequence[Event], now: Moment, command: str | None = None) -> Row:
    """Encode a change, and the state that it leads to, for storing."""
    computer_due = now.club_ms + _COMPUTER_HEAD_START_MS if state.awaits_computer else None
    snapshot, change = codec.encode(state), codec.encode(events)
    return Row(state.id, state.seq, FORMAT, snapshot, state.deadline, computer_due, now.wall_ms, change, command)


def write_play(
    connection: Connection, after: State, events: Sequence[Event], now: Moment, command: str | None = None
) -> None:
    """Write the snapshot and its events if `seq` is unchanged. Otherwise raise Conflict, with nothing written."""
    if not advance(connection, [row_of(after, events, now, command)]):
        raise Conflict


def commit(
    connection: Connection,
    before: State,
    after: State,
    events: Sequence[Event],
    now: Moment,
    command: str | None = None,
) -> Stored | None:
    """Write one change, with the tokens and ratings that it moves, or raise Conflict.

    Returns the table if its people, status or terms have changed, and None if only its state has.
    """
    if is_move(before, after) or (before.people, seating_columns(before)) == (after.people, seating_columns(after)):
        write_play(connection, after, events, now, command)
        return None
    earlier = _rematched_by(connection, after) if before.status != after.status else ()
    stamps = touch(connection, [after.id, *earlier])  # other nodes must load the new cards and ratings
    lock_players(connection, after.people - before.people)
    starts = before.status == "waiting" and after.status == "playing"
    write_play(connection, after, events, now, command)
    _RESEAT.run(connection, {"table_id": after.id, **seating_columns(after)})
    if starts:
        _START.run(connection, {"table_id": after.id, "started_at": now.wall_ms})
        settlement.hold_stakes(connection, after.refereed(), now.wall_ms)
    ratings = {}
    if after.status == "finished" and after.kind != "free":
        ratings = settlement.settle(connection, after.refereed(), all_events(connection, after.id), now.wall_ms)
    return _written(connection, after, stamps.pop(after.id), ratings, *stamps.items())


_REMATCHED = Prepared(select(tables.c.id).where(tables.c.rematch == bindparam("table_id")))


def _rematched_by(connection: Connection, state: State) -> tuple[str, ...]:
    """Return the id of the table, if any, whose rematch this is. That table's view shows this one's status."""
    return tuple(earlier for (earlier,) in _REMATCHED.rows(connection, {"table_id": state.id}))


def seating_columns(state: State) -> dict[str, Any]:
    row = {"status": state.status, "white": state.players.white, "orange": state.players.orange}
    row |= {"arranged": bool(state.pairing and state.pairing.arranged)}
    return row | {name: getattr(state.terms, name) for name in _COPIED_TERMS}


_TOUCH = Prepared(update(tables).where(_THIS).values(stamp=tables.c.stamp + 1).returning(tables.c.stamp))
_LINK = Prepared(update(tables).where(_THIS), "rematch", "rematch_by")


def touch(connection: Connection, table_ids: Collection[str]) -> dict[str, int]:
    """Raise these tables' stamps, which count the changes that `seq` does not, and return them. It locks their rows."""
    # One at a time and in order, or two nodes could deadlock.
    return {id_: stamp for id_ in sorted(table_ids) for (stamp,) in _TOUCH.rows(connection, {"table_id": id_})}


def link_rematch(connection: Connection, table_id: str, rematch: str, player: int) -> None:
    _LINK.run(connection, {"table_id": table_id, "rematch": rematch, "rematch_by": player})

"""Pure functions that decide which changes of a table call for a notice, and when a notice is out of date."""

from collections.abc import Iterator, Sequence

from barpoint.rules.seats import SEATS, Seat, other
from barpoint.store.db.codec import Event
from barpoint.store.jobs import NoteChange, NoticeKind, WarnOfTime
from barpoint.table import events as e
from barpoint.table.state import AcceptOrDeny, Decision, State, Table, seat_of
from barpoint.table.timers import low_time_at


def jobs_after(before: State | None, after: State) -> Iterator[NoteChange]:
    """Yield a job if a table's change may add or clear a notice. A move at a live table does neither."""
    slow = after.terms.slow
    if not slow and (after.terms.one_login or (before and before.status == after.status == "playing")):
        return
    if after.kind == "free":
        return
    before, after = before.refereed() if before else None, after.refereed()
    due = tuple((player, kind) for player, kind in _due(before, after) if player and player > 0)
    if due or (before and (slow or _seating(before) != _seating(after))):
        yield NoteChange(after.id, after.seq, due)


def _due(before: Table | None, after: Table) -> Iterator[tuple[int | None, NoticeKind]]:
    if before and after.terms.slow:
        lost_seat = None if after.seats.orange else before.players.orange
        yield before.awaited or lost_seat, "missed"
    if after.status == "finished":
        yield from ((after.players[seat], "finished") for seat in SEATS)
    elif after.status == "cancelled":
        if after.terms.invited:
            yield after.players.white, "declined"
            yield after.players.white, "expired"
    elif isinstance(after.phase, Decision):
        if after.terms.slow:
            yield after.awaited, "your_turn"
    elif after.seats.orange is None:
        # A challenge stands again once its player has lost the seat by not confirming.
        if before is None or before.seats.orange:
            yield after.terms.invited, "challenge"
    elif before and after.players.orange != before.players.orange:
        yield after.players.white, "paired"


def _seating(table: Table) -> object:
    """Return the parts of a live table whose change can clear a notice, for comparing before and after.

    Outside a tournament, the second player's confirming clears none. In one, its players' pages show every such change.
    """
    if table.pairing:
        return table.status, table.seats, table.deadline
    return table.status in ("waiting", "playing"), table.players, table.occupant("white").seed


def is_justified(kind: NoticeKind, seat: Seat | None, events: Sequence[Event]) -> bool:
    """Whether a change's events justify a notice of this kind. The table alone does not say what changed it."""
    match kind:
        case "declined" | "expired":
            return e.Cancelled(kind) in events
        case "missed":
            return _is_timeout(events)
        case "your_turn":
            return _actor(events) != seat
    return True


def _is_timeout(events: Sequence[Event]) -> bool:
    return isinstance(events[0], e.Missed) or getattr(events[0], "timed_out", False)


def _actor(events: Sequence[Event]) -> Seat | None:
    """Return the seat whose command made this change, or None if the server made it."""
    if _is_timeout(events):
        return None
    first = events[0]
    return "orange" if isinstance(first, e.Joined) else getattr(first, "seat", None)


def is_current(kind: NoticeKind, player: int, seq: int, table: Table) -> bool:
    """Whether a notice from the change `seq` is still news: its player has not acted, nor has the chance passed."""
    seat = seat_of(table.players, player)
    match kind:
        case "challenge":
            return table.status == "waiting" and seat is None
        case "unplayable":
            return table.status == "waiting" and table.seats.orange is None
        case "matched":
            return table.status in ("waiting", "playing") and seat is not None
        case "paired" | "match_ready":
            unconfirmed = seat is not None and table.occupant(seat).seed is None
            return table.status == "waiting" and table.seats.orange is not None and (unconfirmed or table.seq == seq)
        case "opponent_waiting":
            return table.status == "waiting" and seat is not None and table.occupant(other(seat)).seed is not None
        case "time_come":
            return table.status == "waiting"
        case "your_turn" | "time_low":
            return table.seq == seq
    return True


def time_warning(table: Table) -> WarnOfTime | None:
    due = low_time_at(table)
    return None if due is None or table.awaits_computer else WarnOfTime(table.id, table.seq, due=due)


def decision_key(table: Table) -> str:
    """Return a key that identifies the awaited decision. It stays the same when an offer is made and denied."""
    if isinstance(table.phase, AcceptOrDeny):
        return f"{table.id} {table.seq}"
    return f"{table.id} {table.rolls} {type(table.phase).__name__}"

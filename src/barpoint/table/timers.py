"""How long each decision may take."""

from collections.abc import Iterable

from barpoint.rules.seats import Seat
from barpoint.table import events as e
from barpoint.table.state import AcceptOrDeny, Decision, Table, Terms

DAY_MS = 24 * 3_600_000
WAITING_MS = DAY_MS
SLOW_WAITING_MS = 14 * DAY_MS
CONFIRM_MS = 600_000
AWAY_MS = 20_000
ARRANGED_READY_MS = 600_000
IDLE_MS = 7 * DAY_MS
GIVE_UP_MS = 20_000
MISSES_TO_FORFEIT = 3

_MAX_ANIMATION_MS = 8000


def is_timed(table: Table, seat: Seat) -> bool:
    """Whether a seat plays against a timer. The computer never does: its slowness would be the server's fault."""
    terms = table.terms
    return terms.timed and not (terms.computer and seat == "orange")


def time_allowed(table: Table, seat: Seat) -> int:
    terms = table.terms
    if not is_timed(table, seat):
        return IDLE_MS
    if terms.clock:
        return terms.clock.delay_seconds * 1000 + table.reserve[seat]
    return terms.turn_days * DAY_MS if terms.turn_days else (terms.turn_seconds or 0) * 1000


def time_to_wait(terms: Terms) -> int:
    """How long a new table waits for play to start, in milliseconds."""
    return SLOW_WAITING_MS if terms.slow else WAITING_MS


def offer_is_timed(terms: Terms) -> bool:
    """Whether an offer to give up must be answered in time. Only an untimed table on one device has no limit."""
    return terms.timed or not terms.one_device


def time_to_answer_offer(terms: Terms) -> int:
    if not offer_is_timed(terms):
        return IDLE_MS
    return terms.turn_days * DAY_MS if terms.turn_days else GIVE_UP_MS


def runs_on(terms: Terms, offer: AcceptOrDeny) -> bool:
    """Whether the time of the decision that an offer interrupted keeps running."""
    return offer.offerer_is_due and not terms.slow


def low_time_at(table: Table) -> int | None:
    """When the player whom a slow table awaits has a quarter of their time left."""
    phase, days = table.phase, table.terms.turn_days
    if days and isinstance(phase, Decision) and is_timed(table, phase.seat):
        return phase.deadline - days * DAY_MS // 4
    return None


def time_to_show(events: Iterable[e.Event]) -> int:
    """Return the milliseconds that a page needs to animate these events before its player can act."""
    total = 0
    for event in events:
        match event:
            case e.Moved(_, steps):
                total += 200 * len(steps) or 1500
            case e.Rolled():
                total += 400
            case e.OpeningThrown() | e.Beavered():
                total += 1200
            case e.GameEnded() | e.GameDrawn():
                total += 4000
    return min(total, _MAX_ANIMATION_MS)

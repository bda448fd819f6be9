"""A table before play starts: opening it, joining, confirming, leaving and timing out."""

from barpoint.errors import Forbidden, Invalid, NotNow
from barpoint.messages import tr
from barpoint.rules.seats import SEATS, Seat, other
from barpoint.rules.situation import Situation
from barpoint.table import events as e
from barpoint.table.commands import Join, Ready
from barpoint.table.referee import Referee
from barpoint.table.stakes import can_cover, check_cover, host_cannot_cover, limit_for
from barpoint.table.state import Table, Terms, Waiting, computer_player, seat_of
from barpoint.table.timers import ARRANGED_READY_MS, AWAY_MS, CONFIRM_MS, time_to_wait

COMPUTER_SEED = "computer"
DEVICE_SEED = "device"


def open_table(
    player: int, wager: int, balance: int, terms: Terms, now: int, start: Situation | None = None
) -> list[e.Event]:
    if terms.one_login and (wager or terms.rated):
        detail = (
            tr("Against the computer nothing is staked or rated.")
            if terms.computer
            else tr("On one device nothing is staked or rated.")
        )
        raise Invalid("nothing_at_stake", detail, field="wager" if wager else "rated")
    if (wager or terms.rated) and not terms.timed:
        raise Invalid("timer_needed", tr("A table with tokens or rating at stake needs a timer."), field="turn_seconds")
    check_cover(wager, balance)
    events: list[e.Event] = [e.Opened(player, wager, terms, now + time_to_wait(terms), start=start)]
    if terms.computer:
        events += [e.Joined(computer_player(terms.computer), 0, 0, 0), e.Readied("orange", COMPUTER_SEED)]
    elif terms.one_device:
        events += [e.Joined(player, 0, 0, 0), e.Readied("orange", DEVICE_SEED)]
    return events


def join(table: Table, player: int, command: Join, now: int) -> list[e.Event]:
    if seat_of(table.players, player):
        raise NotNow("already_seated", tr("You already have a seat at this table."))
    if table.status == "cancelled":
        raise NotNow("table_cancelled", tr("This table was cancelled."))
    if table.terms.one_device:
        raise NotNow("seat_taken", tr("Two people are playing this on one device, so it has no seat to take."))
    if table.seats.orange:
        raise NotNow("seat_taken", tr("Someone else has just taken this seat."))
    if table.terms.invited not in (None, player):
        raise Forbidden("not_invited", tr("This seat is kept for another player."))
    named = table.wager if command.wager is None else command.wager
    wager = min(named, table.wager)
    check_cover(wager, command.balances.orange)
    if not can_cover(wager, command.balances.white):
        raise host_cannot_cover(wager)
    confirm_by = now + CONFIRM_MS if table.terms.slow else None
    return [e.Joined(player, named, wager, limit_for(table.terms, wager, command.balances), confirm_by)]


def ready(referee: Referee, seat: Seat, command: Ready) -> None:
    """Record a player's confirmation, and start the game if the opponent has confirmed too."""
    # A confirmation may have lapsed before its timeout was processed.
    referee.record(*lapsed(referee.table, referee.now))
    table = referee.table
    if table.seats.orange is None and not table.terms.slow:
        raise NotNow("seat_empty", tr("Wait until the other seat is taken."))
    if table.occupant(seat).seed:
        raise NotNow("already_ready", tr("You have already confirmed."))
    if table.pairing and table.pairing.arranged:
        # The opponent may come days later, when a page that was left open no longer shows that anyone is there.
        referee.record(e.Readied(seat, command.seed, lapses=True, until=referee.now + ARRANGED_READY_MS))
    else:
        referee.record(e.Readied(seat, command.seed, command.lapses and not (table.terms.slow or table.pairing)))
    if (opponent := table.seats[other(seat)]) and opponent.seed:
        if table.start:
            referee.start_from(table.start)
        else:
            referee.start_game()


def time_out(table: Table, waiting: Waiting, now: int) -> list[e.Event]:
    """Return the events due at a waiting table: it expires, the newcomer is unseated, or confirmations lapse."""
    if waiting.deadline <= now:
        return [e.Cancelled("expired")]
    if table.confirm_by is not None and table.confirm_by <= now:
        return [e.Left(timed_out=True)]
    return lapsed(table, now)


def lapsed(table: Table, now: int) -> list[e.Event]:
    """Return an event for each confirmation whose player has been away too long."""
    return [e.Lapsed(seat) for seat, deadline in table.lapsing.items() if deadline <= now]


def must_stay(table: Table) -> list[Seat]:
    """Return the seats whose confirmation lapses if their player leaves the page."""
    if table.status != "waiting":
        return []
    return [seat for seat in SEATS if (occupant := table.seats[seat]) and occupant.lapses]


def note_presence(table: Table, present: frozenset[int], now: int) -> list[e.Event]:
    """Return the events for confirmed players who have gone away or come back."""
    events: list[e.Event] = []
    for seat in must_stay(table):
        occupant = table.occupant(seat)
        if occupant.lapses_at is None:
            if occupant.player not in present:
                events.append(e.WentAway(seat, now + AWAY_MS))
        elif occupant.player in present:
            events.append(e.CameBack(seat) if now < occupant.lapses_at else e.Lapsed(seat))
    return events


def leave(table: Table, seat: Seat) -> e.Event:
    if table.pairing:
        raise NotNow(
            "tournament_table", tr("You cannot leave a tournament's table. Withdraw from the tournament instead.")
        )
    if seat == "white":
        return e.Cancelled("withdrawn")
    return e.Cancelled("declined") if table.terms.invited else e.Left()

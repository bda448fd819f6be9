"""From opening a table to its first throw."""

from barpoint.rules.seats import Seat, other
from barpoint.table import events as e
from barpoint.table.commands import Join
from barpoint.table.referee import Referee
from barpoint.table.refusal import Forbidden, Invalid, NotNow
from barpoint.table.stakes import check_cover, limit_for
from barpoint.table.state import Table, Terms, computer_player, seat_of
from barpoint.table.timers import WAITING_MS

COMPUTER_SEED = "computer"


def open_table(player: int, wager: int, balance: int, terms: Terms, now: int) -> list[e.Event]:
    if terms.computer and (wager or terms.rated):
        field = "wager" if wager else "rated"
        raise Invalid("nothing_at_stake", "Against the computer nothing is staked or rated.", field=field)
    if (wager or terms.rated) and not (terms.turn_seconds or terms.clock):
        raise Invalid("timer_needed", "A table with tokens or rating at stake needs a timer.", field="turn_seconds")
    check_cover(wager, balance)
    events: list[e.Event] = [e.Opened(player, wager, terms, now + WAITING_MS)]
    if terms.computer:
        events += [e.Joined(computer_player(terms.computer), 0, 0, 0), e.Readied("orange", COMPUTER_SEED)]
    return events


def join(table: Table, player: int, command: Join) -> list[e.Event]:
    if seat_of(table.players, player):
        raise NotNow("already_seated", "You already have a seat at this table.")
    if table.status == "cancelled":
        raise NotNow("table_cancelled", "This table was cancelled.")
    if table.seats.orange:
        raise NotNow("seat_taken", "Someone else has just taken this seat.")
    if table.terms.invited not in (None, player):
        raise Forbidden("not_invited", "This seat is kept for another player.")
    named = table.wager if command.wager is None else command.wager
    wager = min(named, table.wager)
    check_cover(wager, command.balances.orange)
    try:
        check_cover(wager, command.balances.white)
    except NotNow:
        raise NotNow("cannot_cover", f"The host can no longer cover a wager of {wager}.", field="wager") from None
    return [e.Joined(player, named, wager, limit_for(table.terms, wager, command.balances))]


def ready(referee: Referee, seat: Seat, seed: str) -> None:
    table = referee.table
    if table.seats.orange is None:
        raise NotNow("seat_empty", "Wait until the other seat is taken.")
    if table.sitter(seat).seed:
        raise NotNow("already_ready", "You have already confirmed.")
    referee.record(e.Readied(seat, seed))
    if table.sitter(other(seat)).seed:
        referee.start_game()


def leave(table: Table, seat: Seat) -> e.Event:
    if seat == "white":
        return e.Cancelled("withdrawn")
    return e.Cancelled("declined") if table.terms.invited else e.Left()

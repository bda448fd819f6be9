"""A tournament's table: opening it, and what its tournament may do to it."""

from msgspec.structs import replace

from barpoint.errors import NotNow
from barpoint.messages import tr
from barpoint.rules.seats import Pair, other
from barpoint.table import events as e
from barpoint.table.commands import CallOff, Direction, Extend
from barpoint.table.referee import Referee
from barpoint.table.state import Result, Table, Terms, TournamentMatch, Waiting
from barpoint.table.timers import DAY_MS

LONGEST_WAIT_MS = 28 * DAY_MS


def open_pairing(players: Pair[int], terms: Terms, pairing: TournamentMatch, deadline: int) -> list[e.Event]:
    """Return the events that open a table for a tournament's pairing.

    It is cancelled at the deadline unless both players have confirmed.
    """
    return [e.Opened(players.white, 0, terms, deadline, pairing), e.Joined(players.orange, 0, 0, 0)]


def direct(table: Table, command: Direction, now: int) -> list[e.Event]:
    """Return the events by which a tournament cancels a table, extends its time to show up, or rules on its result."""
    assert table.pairing is not None
    assert table.status in ("waiting", "playing")
    if isinstance(command, CallOff):
        return [e.Cancelled("called_off")]
    if isinstance(command, Extend):
        if not isinstance(table.phase, Waiting):
            raise NotNow("already_started", tr("The game has already started."))
        deadline = max(table.phase.deadline, now) + command.ms
        return [e.TimerSet(deadline if table.pairing.arranged else min(deadline, now + LONGEST_WAIT_MS))]
    if isinstance(table.phase, Waiting):
        return [e.Finished(Result(command.winner, "normal", "forfeit", 0, 0, command.reason))]
    referee = Referee(table, now)
    referee.forfeit(other(command.winner), "ruling")
    *earlier, finished = referee.events
    assert isinstance(finished, e.Finished)
    return [*earlier, e.Finished(replace(finished.result, ruling=command.reason))]

"""Whether a command is allowed, and if so what follows from it."""

from barpoint.tournament import appointments, arranging, dates, entries, results, swiss
from barpoint.tournament import events as e
from barpoint.tournament.checks import check_not_over, check_open
from barpoint.tournament.commands import (
    AppointmentCommand,
    ArrangingCommand,
    Cancel,
    CatchUp,
    Command,
    EntryCommand,
    Facts,
    PairRound,
    ResultCommand,
    Start,
)
from barpoint.tournament.life_cycle import LifeCycle
from barpoint.tournament.state import Tournament


def decide(tournament: Tournament, command: Command, facts: Facts) -> list[e.Event]:
    """Return the events that a command causes, or raise a Refusal.

    Every other command assumes that `CatchUp` was decided just before it.
    """
    cycle = LifeCycle(tournament, facts)
    if isinstance(command, ResultCommand):
        results.decide(cycle, command)
    elif isinstance(command, EntryCommand):
        entries.decide(cycle, command)
    elif isinstance(command, ArrangingCommand):
        arranging.decide(cycle, command)
    elif isinstance(command, AppointmentCommand):
        appointments.decide(cycle, command)
    match command:
        case CatchUp():
            cycle.catch_up()
        case Start():
            check_open(tournament)
            cycle.start()
        case Cancel(by_moderator):
            check_not_over(tournament)
            cycle.cancel("moderator" if by_moderator else "director")
        case PairRound(seq, pairs) if seq == tournament.seq and swiss.is_due(tournament):
            event = swiss.next_round(tournament, pairs or ())
            cycle.record(event) if event else cycle.finish()
    cycle.make_due_pairings()
    cycle.record(dates.dated(cycle.tournament, facts.now))
    return cycle.events

"""Whether a command is allowed, and if so what follows from it."""

from collections.abc import Mapping

from barpoint.errors import Invalid, NotFound, NotNow, Refusal
from barpoint.messages import tr, trn
from barpoint.rules.seats import Pair, Seat, other
from barpoint.table.state import Table
from barpoint.tournament import events as e
from barpoint.tournament import swiss
from barpoint.tournament.commands import Cancel, CatchUp, Command, Enter, Facts, PairRound, SetResult, Start, Withdraw
from barpoint.tournament.formats import rules_of
from barpoint.tournament.life_cycle import LifeCycle
from barpoint.tournament.state import How, Outcome, Pairing, Tournament


def decide(tournament: Tournament, command: Command, facts: Facts) -> list[e.Event]:
    """Return the events that a command causes, or raise a Refusal.

    Every other command assumes that `CatchUp` was decided just before it.
    """
    cycle = LifeCycle(tournament, facts)
    match command:
        case CatchUp():
            cycle.catch_up()
        case Enter(players):
            _enter(cycle, players)
        case Withdraw(entrant):
            _check_withdraw(tournament, entrant)
            cycle.withdraw(entrant)
        case Start():
            check_open(tournament)
            cycle.start()
        case Cancel():
            check_not_over(tournament)
            cycle.cancel("director")
        case SetResult():
            _set_result(cycle, command)
        case PairRound(seq, pairs) if seq == tournament.seq and swiss.is_due(tournament):
            event = swiss.next_round(tournament, pairs or ())
            cycle.record(event) if event else cycle.finish()
    cycle.carry_on()
    return cycle.events


def check_not_over(tournament: Tournament) -> None:
    if tournament.over:
        raise _over(tournament)


def check_open(tournament: Tournament) -> None:
    check_not_over(tournament)
    if tournament.status != "open":
        raise NotNow("already_started", tr("The tournament has already started."))


def pairing_in(tournament: Tournament, pairing: int) -> Pairing:
    if pairing not in tournament.pairings:
        raise NotFound("not_found", tr("There is no such pairing."))
    return tournament.pairings[pairing]


def result_refusal(tournament: Tournament, pairing: Pairing, tables: Mapping[int, Table]) -> Refusal | None:
    """Why this pairing's result cannot be entered or corrected now, if it cannot."""

    def has_begun(later: Pairing) -> bool:
        if later.outcome:
            return not later.outcome.automatic
        return later.id in tables and tables[later.id].status != "waiting"

    if tournament.status == "cancelled":
        return _over(tournament)
    if tournament.status == "finished" and tournament.terms.fee:
        return NotNow("prizes_paid", tr("The tournament is over and its tokens are paid, so its results stand."))
    if pairing.orange is None:
        return NotNow("no_opponent", tr("This pairing has only one player, so there is nothing to decide."))
    if pairing.outcome and any(map(has_begun, rules_of(tournament).dependents(tournament, pairing))):
        return NotNow("too_late", tr("A match that depends on this result has begun, so it stands."))
    return None


def _over(tournament: Tournament) -> NotNow:
    cancelled = tournament.status == "cancelled"
    return NotNow(
        "tournament_over", tr("The tournament was cancelled.") if cancelled else tr("The tournament is over.")
    )


def _enter(cycle: LifeCycle, players: tuple[int | None, ...]) -> None:
    tournament = cycle.tournament
    check_open(tournament)
    if any(map(tournament.entrant_of, players)):
        raise NotNow("already_entered", tr("You have already entered."))
    if len(tournament.entrants) + len(players) > (most := rules_of(tournament).MOST_ENTRANTS):
        detail = trn(
            "This tournament has room for {count} entrant.", "This tournament has room for {count} entrants.", most
        )
        raise NotNow("tournament_full", detail)
    for entrant, player in enumerate(players, tournament.last_entrant + 1):
        cycle.record(e.Entered(entrant, player))


def _check_withdraw(tournament: Tournament, entrant: int) -> None:
    if entrant not in tournament.entrants:
        raise NotFound("not_found", tr("There is no such entrant."))
    check_not_over(tournament)
    if tournament.entrants[entrant].withdrawn:
        raise NotNow("already_withdrawn", tr("This entrant has already withdrawn."))


def _set_result(cycle: LifeCycle, command: SetResult) -> None:
    """Enter or correct a pairing's result, and undo the later pairings that a correction makes wrong."""
    tournament, tables = cycle.tournament, cycle.facts.tables
    pairing = pairing_in(tournament, command.pairing)
    if refusal := result_refusal(tournament, pairing, tables):
        raise refusal
    outcome = _outcome(tournament, pairing, command, tables.get(pairing.id))
    if outcome == pairing.outcome:
        return
    if tournament.status == "finished":
        cycle.record(e.Started())
    changes_the_course = pairing.outcome and not (pairing.contested and pairing.winner == command.winner)
    if changes_the_course and (void := tuple(each.id for each in rules_of(tournament).dependents(tournament, pairing))):
        cycle.record(e.Unpaired(void))
    cycle.record(e.Decided(pairing.id, outcome))
    if tournament.entrants[command.winner].missed == pairing.id:
        cycle.record(e.Reinstated(command.winner))
    cycle.withdraw_the_gone()


def _outcome(tournament: Tournament, pairing: Pairing, command: SetResult, table: Table | None) -> Outcome:
    _, winner, reason, score = command
    if winner not in pairing.entrants:
        raise Invalid("bad_winner", tr("winner: it must be one of this pairing's two entrants."), field="winner")
    seat: Seat = "white" if winner == pairing.white else "orange"
    how: How = "ruling" if tournament.terms.online or reason else "played"
    if isinstance(score, tuple):
        score = Pair(min(score), min(score)).put(seat, max(score))
    if how == "played" and score and score[seat] < score[other(seat)]:
        raise Invalid("bad_score", tr("The winner cannot have fewer points than the loser."), field="score")
    return Outcome(winner, how, score or (table.score if table and table.status == "playing" else None), reason)

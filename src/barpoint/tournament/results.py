"""Entering, reporting, correcting and clearing results."""

from msgspec.structs import replace

from barpoint.errors import Forbidden, Invalid, NotNow
from barpoint.messages import tr
from barpoint.rules.seats import Pair, Seat, other
from barpoint.table.state import Table
from barpoint.tournament import consolation, elimination, swiss
from barpoint.tournament import events as e
from barpoint.tournament.checks import no_opponent_refusal, pairing_in, reopening_refusal
from barpoint.tournament.commands import UNSEEN, ClearResult, ReportResult, ResultCommand, Score, SetResult, Tables
from barpoint.tournament.entries import bring_back, check_has_account
from barpoint.tournament.formats import rules_of
from barpoint.tournament.life_cycle import LifeCycle
from barpoint.tournament.pairing import any_begun, unpaired
from barpoint.tournament.state import How, Outcome, Pairing, Report, Tournament
from barpoint.tournament.terms import length_of


def decide(cycle: LifeCycle, command: ResultCommand) -> None:
    if command.was != UNSEEN and cycle.tournament.last_pairing >= command.pairing > 0:
        found = cycle.tournament.pairings.get(command.pairing)
        if found is None or found.winner != command.was:
            raise NotNow("result_changed", tr("This match has changed since you saw it. Look at it again."))
    pairing = pairing_in(cycle.tournament, command.pairing)
    if refusal := _fixed_refusal(cycle.tournament, pairing):
        raise refusal
    match command:
        case SetResult():
            _set(cycle, pairing, command)
        case ReportResult():
            _report(cycle, pairing, command)
        case ClearResult():
            _clear(cycle, pairing)


def result_refusal(tournament: Tournament, pairing: Pairing, tables: Tables) -> NotNow | None:
    """Return why this pairing cannot be given a winner, or another one, if it cannot."""
    if refusal := _fixed_refusal(tournament, pairing):
        return refusal
    # Other formats' later pairings stand whatever the result.
    return _too_late_refusal(tournament, pairing, tables) if tournament.terms.eliminates else None


def clear_refusal(tournament: Tournament, pairing: Pairing, tables: Tables) -> NotNow | None:
    """Return why this pairing's result cannot be cleared, if it cannot."""
    if tournament.terms.online:
        return NotNow("not_at_the_board", tr("Only a result at the board can be cleared."))
    automatic = pairing.orange and pairing.outcome and pairing.outcome.automatic
    if automatic and any(tournament.entrants[each].withdrawn for each in pairing.entrants):
        return NotNow("withdrawn", tr("This walkover came from a withdrawal. Take back the withdrawal instead."))
    return _fixed_refusal(tournament, pairing) or _too_late_refusal(tournament, pairing, tables)


def pair_again_refusal(tournament: Tournament, pairing: Pairing, tables: Tables) -> NotNow | None:
    """Return why a correction of this pairing cannot pair a Swiss round in play again, if it cannot."""
    is_swiss = tournament.terms.format == "swiss"
    if is_swiss and swiss.has_begun_after(tournament, max(pairing.round, tournament.round - 1), tables):
        return NotNow("too_late", tr("A match of the round in play has begun, so it cannot be paired again."))
    return None


def changed_by(tournament: Tournament, pairing: Pairing, tables: Tables | None = None) -> list[Pairing]:
    """Return the pairings that another winner would undo: in a Swiss, only if the round in play is paired again."""
    if not pairing.outcome:
        return []
    if tournament.terms.format == "swiss":
        latest = tournament.round
        return list(tournament.by_round["main", latest].values()) if pairing.round < latest else []
    later = [
        *rules_of(tournament).dependents(tournament, pairing),
        *consolation.displaced_by(tournament, pairing, tables or {}),
    ]
    return list({each.id: each for each in later}.values())


def _fixed_refusal(tournament: Tournament, pairing: Pairing) -> NotNow | None:
    return reopening_refusal(tournament) or (no_opponent_refusal() if pairing.orange is None else None)


def _too_late_refusal(tournament: Tournament, pairing: Pairing, tables: Tables) -> NotNow | None:
    if not pairing.outcome:
        return None
    if tournament.terms.eliminates and tournament.of_earlier_entry(pairing):
        return NotNow("too_late", tr("A player of this match has entered again since, so its result stands."))
    if tournament.terms.format == "swiss":
        begun = swiss.has_begun_after(tournament, pairing.round, tables)
    else:
        begun = any_begun(tournament, rules_of(tournament).dependents(tournament, pairing), tables)
    if begun:
        return NotNow("too_late", tr("A match that depends on this result has begun, so it stands."))
    return None


def _set(cycle: LifeCycle, pairing: Pairing, command: SetResult) -> None:
    tournament, tables = cycle.tournament, cycle.facts.tables
    outcome = _outcome(tournament, pairing, command, tables.get(pairing.id))
    same_winner = pairing.contested and pairing.winner == command.winner
    if not same_winner and (refusal := result_refusal(tournament, pairing, tables)):
        raise refusal
    if command.pair_again and (refusal := pair_again_refusal(tournament, pairing, tables)):
        raise refusal
    undone = changed_by(tournament, pairing) if command.pair_again and tournament.terms.format == "swiss" else []
    if outcome == pairing.outcome and not undone:
        return
    cycle.reopen()
    cycle.record(unpaired(undone), e.Decided(pairing.id, outcome))
    winner = tournament.entrants[command.winner]
    if winner.withdrawn and not same_winner:
        if tournament.terms.eliminates:  # or else both would be out
            check_has_account(cycle, winner.id)
            cycle.record(elimination.remove_stale(cycle.tournament))
        if winner.id not in cycle.facts.gone and (tournament.terms.eliminates or winner.forfeited(pairing)):
            bring_back(cycle, winner, e.Reinstated(winner.id))
    cycle.withdraw_the_gone()


def _report(cycle: LifeCycle, pairing: Pairing, command: ReportResult) -> None:
    """Note a player's report, or decide the match if the opponent's agrees. A score that one left out agrees."""
    tournament = cycle.tournament
    if tournament.terms.online:
        raise NotNow("not_at_the_board", tr("Players report results only at the board."))
    if command.by not in pairing.entrants:
        raise Forbidden("forbidden", tr("Only a match's own players can report its result."))
    score = _checked_score(tournament, pairing, command.winner, command.score, "played")
    if outcome := pairing.outcome:
        if outcome.winner != command.winner or score not in (None, outcome.score):
            raise NotNow("already_decided", tr("This match has a result already. Only the director can change it."))
        return None
    theirs = [each for each in pairing.reports if each.by != command.by]
    own = next((each for each in pairing.reports if each.by == command.by and each.winner == command.winner), None)
    score = score or (own.score if own and not command.erase_score else None)
    for each in theirs:
        if each.winner == command.winner and (score is None or each.score in (None, score)):
            if pairing.director_confirms:
                detail = tr("The director cleared this match's result, so the director must confirm the new one.")
                raise NotNow("director_confirms", detail)
            agreed = Outcome(each.winner, "played", score or each.score, by_picked_name=command.picked_name)
            return cycle.record(e.Decided(pairing.id, agreed))
    if (report := Report(command.by, command.winner, score)) not in pairing.reports:
        cycle.record(e.Reported(pairing.id, (*theirs, report)))


def _clear(cycle: LifeCycle, pairing: Pairing) -> None:
    tournament = cycle.tournament
    if refusal := clear_refusal(tournament, pairing, cycle.facts.tables):
        raise refusal
    if pairing.outcome:
        cycle.reopen()
        cycle.record(unpaired(rules_of(tournament).dependents(tournament, pairing)))
        cycle.clear(pairing)
    elif pairing.reports:
        cycle.record(e.Reported(pairing.id, ()))


def _outcome(tournament: Tournament, pairing: Pairing, command: SetResult, table: Table | None) -> Outcome:
    """Return the outcome that a command gives, keeping what it leaves out of a result or report with its winner."""
    winner = command.winner
    old = pairing.outcome if pairing.contested and pairing.winner == winner else None
    reason = old.reason if old and command.reason is None else command.reason or None
    how: How = "ruling" if tournament.terms.online or reason else "played"
    score = _checked_score(tournament, pairing, winner, command.score, how)
    if old:
        kept = replace(old, how=how, score=score if score or command.erase_score else old.score, reason=reason)
        return old if kept == old else replace(kept, by_moderator=command.by_moderator)
    reported = [each.score for each in pairing.reports if each.winner == winner and each.score]
    if not score and len(reported) == 1:
        score = reported[0]
    seat = _seat_of(pairing, winner)
    if not score and table and table.status == "playing" and table.score[seat] >= table.score[other(seat)]:
        score = table.score
    return Outcome(winner, how, score, reason, by_moderator=command.by_moderator)


def _checked_score(
    tournament: Tournament, pairing: Pairing, winner: int, score: Score | None, how: How
) -> Pair[int] | None:
    """Return the score by colour, or raise Invalid if the winner or the score is not possible in this match.

    The winner may have less than the length, since time can be called.
    """
    if winner not in pairing.entrants:
        raise Invalid("bad_winner", tr("winner: it must be one of this pairing's two entrants."), field="winner")
    if score is None:
        return None
    seat, length = _seat_of(pairing, winner), length_of(tournament, pairing.bracket, pairing.round)
    if isinstance(score, tuple):
        score = Pair(min(score), min(score)).put(seat, max(score))
    won, lost = score[seat], score[other(seat)]
    # The most is a backgammon, from one point short, with the highest cube that is of any use.
    most = length - 1 + 3 * 2 ** (length - 1).bit_length()
    if won < lost:
        detail = tr("The winner cannot have fewer points than the loser.")
    elif lost >= length:
        detail = tr("In a match to {length}, the loser must have fewer points than that.", length=length)
    elif won > most:
        detail = tr("In a match to {length}, the winner cannot have more than {most}.", length=length, most=most)
    elif won == lost and how == "played":
        detail = tr("A match that was played cannot end level.")
    else:
        return score
    raise Invalid("bad_score", detail, field="score")


def _seat_of(pairing: Pairing, entrant: int) -> Seat:
    return "white" if entrant == pairing.white else "orange"

"""What a director arranges: the terms, who meets whom, the boards, and which matches have started."""

from msgspec.structs import replace

from barpoint.errors import Invalid, NotNow
from barpoint.messages import tr
from barpoint.tournament import elimination, swiss
from barpoint.tournament import events as e
from barpoint.tournament.checks import check_not_over, check_size, entrant_in, no_opponent_refusal, pairing_in
from barpoint.tournament.commands import ArrangingCommand, Edit, MarkStarted, SetBoard, Swap, Tables
from barpoint.tournament.life_cycle import LifeCycle
from barpoint.tournament.pairing import Place, has_begun, paired, unpaired
from barpoint.tournament.state import Pairing, Tournament
from barpoint.tournament.terms import check_official, check_terms, is_past, length_of

_LENGTHS = "length", "lengths", "consolation_length"


def decide(cycle: LifeCycle, command: ArrangingCommand) -> None:
    match command:
        case Edit():
            _edit(cycle, command)
        case Swap(one, another):
            _swap(cycle, one, another)
        case SetBoard(id_, board):
            _set_board(cycle, _match_at_the_board(cycle.tournament, id_), board)
        case MarkStarted(id_, started):
            if (pairing := _match_at_the_board(cycle.tournament, id_)).started != started:
                cycle.record(e.Marked(id_, pairing.board, started))


def swappable(tournament: Tournament, tables: Tables) -> list[int]:
    """Return the entrants whose match has not begun, in a format in which it matters who meets whom."""
    if tournament.status != "running" or tournament.terms.format == "round_robin":
        return []
    return sorted((elimination if tournament.terms.eliminates else swiss).swappable(tournament, tables))


def _swap(cycle: LifeCycle, one: int, another: int) -> None:
    tournament, tables = cycle.tournament, cycle.facts.tables
    check_not_over(tournament)
    if entrant_in(tournament, one) == entrant_in(tournament, another):
        raise Invalid("cannot_swap", tr("Choose two different players to swap."))
    if tournament.status == "open":
        raise NotNow("cannot_swap", tr("Players can be swapped once the draw is made."))
    if tournament.terms.format == "round_robin":
        raise NotNow("cannot_swap", tr("In a round robin everyone meets everyone, so there is nothing to swap."))
    if not {one, another} <= set(swappable(tournament, tables)):
        raise NotNow("too_late", tr("Only players who are waiting for a match that has not begun can be swapped."))
    cycle.record(*(elimination if tournament.terms.eliminates else swiss).swap(tournament, one, another, tables))


def _edit(cycle: LifeCycle, command: Edit) -> None:
    before, moved = cycle.tournament, command.starts_at != cycle.tournament.starts_at
    event = e.Edited(*command, is_past(command.starts_at, cycle.facts.now) if moved else before.backdated)
    if command == (before.name, before.terms, before.starts_at):
        return None
    check_terms(command.terms)
    after = e.apply(before, event)
    check_official(after)
    if before.status == "open":
        _check_for_those_entered(before, after)
        return cycle.record(event)
    _check_only_lengths(before, after)
    changed = [
        each
        for each in before.pairings.values()
        if length_of(before, each.bracket, each.round) != length_of(after, each.bracket, each.round)
    ]
    if any(has_begun(before, each, cycle.facts.tables) for each in changed):
        raise NotNow("round_begun", tr("A round that has begun keeps its length."), field="lengths")
    # A table's terms are fixed, so a match that waits at one is paired anew.
    seated = [each for each in changed if each.table and not each.outcome]
    cycle.record(event, unpaired(seated))
    places = (Place(each.bracket, each.round, each.position, each.white, each.orange) for each in seated)
    cycle.record(paired(cycle.tournament, places))


def _check_for_those_entered(before: Tournament, after: Tournament) -> None:
    check_size(after)
    if before.entrants and after.terms.fee > before.terms.fee:
        raise NotNow("fee_agreed", tr("The fee cannot rise once someone has entered."), field="fee")
    if after.terms.online and not all(each.player for each in before.entrants.values()):
        detail = tr("Some entrants have no account, so the tournament cannot move online.")
        raise NotNow("typed_entrants", detail, field="venue")


def _check_only_lengths(before: Tournament, after: Tournament) -> None:
    terms = replace(after.terms, season=before.terms.season)  # it may join or leave a season at any time
    if before.terms != terms:
        check_not_over(before)
    kept = replace(terms, **{name: getattr(before.terms, name) for name in _LENGTHS})
    differing = [name for name in kept.__struct_fields__ if getattr(kept, name) != getattr(before.terms, name)]
    redated = before.status == "finished" and after.backdated
    datable = before.status == "finished" and before.official and not before.terms.online
    if datable and before.starts_at != after.starts_at and not redated:
        raise NotNow("already_started", tr("Give a day and a time in the past."), field="starts_at")
    if differing or (before.starts_at != after.starts_at and not redated):
        detail = tr("After the start, only the name and the lengths of rounds that have not begun can change.")
        raise NotNow("already_started", detail, field=next(iter(differing), "starts_at"))


def _match_at_the_board(tournament: Tournament, id_: int) -> Pairing:
    pairing = pairing_in(tournament, id_)
    check_not_over(tournament)
    if tournament.terms.online:
        raise NotNow("not_at_the_board", tr("An online match has no board number, and starts by itself."))
    if pairing.orange is None:
        raise no_opponent_refusal()
    if pairing.outcome:
        raise NotNow("already_decided", tr("This match has a result already."))
    return pairing


def _set_board(cycle: LifeCycle, pairing: Pairing, board: int | None) -> None:
    """Move a match to a board. A match that was there takes its old one."""
    if board != pairing.board:
        displaced = cycle.sharing_board(pairing, board)
        cycle.record(*(e.Marked(each.id, pairing.board, each.started) for each in displaced))
        cycle.record(e.Marked(pairing.id, board, pairing.started))

"""Entering on time, late and again; withdrawing; and taking a withdrawal back."""

from barpoint.errors import NotNow
from barpoint.messages import tr
from barpoint.tournament import elimination, swiss
from barpoint.tournament import events as e
from barpoint.tournament.brackets import first_spot, pairings_from
from barpoint.tournament.checks import (
    check_not_over,
    check_size,
    entrant_in,
    over_refusal,
    reopening_refusal,
    size_refusal,
)
from barpoint.tournament.commands import Enter, EntryCommand, Invite, Reinstate, Rename, Tables, Withdraw
from barpoint.tournament.formats import rules_of
from barpoint.tournament.life_cycle import LifeCycle
from barpoint.tournament.pairing import any_begun, unpaired
from barpoint.tournament.state import PENDING, EnteredBy, Entrant, Pairing, Tournament

MOST_INVITED = 1000


def decide(cycle: LifeCycle, command: EntryCommand) -> None:
    tournament = cycle.tournament
    match command:
        case Enter():
            _enter(cycle, command)
        case Invite(players):
            _invite(cycle, players)
        case Withdraw(id_, by_themselves):
            entrant = entrant_in(tournament, id_)
            check_not_over(tournament)
            if entrant.withdrawn:
                raise NotNow("already_withdrawn", tr("This entrant has already withdrawn."))
            if by_themselves and _is_owed_fee(tournament, entrant, cycle.facts.tables):
                cycle.record(e.FeeReturned(id_))
            cycle.withdraw(id_)
        case Reinstate(id_):
            entrant = entrant_in(tournament, id_)
            if refusal := _reinstating_refusal(tournament, entrant, cycle.facts.tables):
                raise refusal
            check_has_account(cycle, id_)
            cycle.reopen()
            bring_back(cycle, entrant, e.Reinstated(id_))
        case Rename(id_):
            cycle.record(e.Renamed(entrant_in(tournament, id_).id))


def late_refusal(tournament: Tournament, tables: Tables) -> NotNow | None:
    """Return why one more player cannot enter now, if they cannot."""
    if tournament.over:
        return over_refusal(tournament)
    return size_refusal(tournament, 1) or _room_refusal(tournament, tables)


def may_reenter(tournament: Tournament, tables: Tables) -> list[int]:
    """Return the entrants who are out, and for whom there is a way back in."""
    if tournament.status != "running":
        return []
    in_play = _in_play(tournament, tables)
    with_room = elimination.with_room_to_reenter(tournament, tables) if tournament.terms.eliminates else set()
    return [
        each.id
        for each in tournament.entrants.values()
        if _is_out(each, in_play) and (each.id in with_room or _resumes(tournament, each, in_play, tables))
    ]


def those_out(tournament: Tournament, tables: Tables) -> set[int]:
    """Return the entrants who could only play on by entering again, whether or not there is room for that."""
    if tournament.status != "running":
        return set()
    in_play = _in_play(tournament, tables)
    return {each.id for each in tournament.entrants.values() if _is_out(each, in_play)}


def may_reinstate(tournament: Tournament, tables: Tables) -> list[int]:
    withdrawn = (each for each in tournament.entrants.values() if each.withdrawn)
    return [each.id for each in withdrawn if not _reinstating_refusal(tournament, each, tables)]


def check_has_account(cycle: LifeCycle, entrant: int) -> None:
    if entrant in cycle.facts.gone:
        raise NotNow("account_gone", tr("This entrant's account can no longer play, so they cannot come back."))


def bring_back(cycle: LifeCycle, entrant: Entrant, event: e.Reinstated | e.Reentered) -> None:
    """Record a withdrawn entrant's return, and take back those of their walkovers on which nothing depends."""
    tables = cycle.facts.tables
    tournament = cycle.tournament
    walkovers = [each for each in _walkovers(tournament, entrant) if not _stands(tournament, each, tables)]
    cycle.record(event)
    for pairing in walkovers:
        # A live round robin has one match a player at a time, so it fits those of past rounds into later ones.
        past = tournament.terms.format == "round_robin" and tournament.terms.live and pairing.round < tournament.round
        cycle.record(unpaired([pairing])) if past else cycle.clear(pairing)
    if tournament.terms.format == "swiss":
        cycle.record(*swiss.admit(cycle.tournament, entrant.id, tables))


def _enter(cycle: LifeCycle, command: Enter) -> None:
    tournament = cycle.tournament
    check_not_over(tournament)
    known = {each.player: each.id for each in tournament.entrants.values() if each.player}
    new = [player for player in command.players if player not in known]
    again = [*command.again, *(known[player] for player in command.players if player and player in known)]
    accounts = list(filter(None, new))
    if len(set(accounts)) < len(accounts) or len(set(again)) < len(again):
        raise NotNow("already_entered", tr("A player is in this list twice."))
    if tournament.status == "open" and again:
        raise _already_entered()
    check_size(tournament, len(new))
    for entrant in again:
        returning = entrant_in(cycle.tournament, entrant)
        _reenter(cycle, returning, command.entered_by(returning.player))
    late = tournament.status == "running"
    for entrant, player in enumerate(new, tournament.last_entrant + 1):
        cycle.record(e.Entered(entrant, player, late, command.entered_by(player)))
        if late:
            _admit(cycle, entrant)


def _invite(cycle: LifeCycle, players: tuple[int, ...]) -> None:
    tournament = cycle.tournament
    check_not_over(tournament)
    new = tuple(player for player in dict.fromkeys(players) if player not in tournament.invited)
    if len(tournament.invited) + len(new) > MOST_INVITED:
        detail = tr("At most {most:,} invitations can wait for an answer.", most=MOST_INVITED)
        raise NotNow("tournament_full", detail)
    if new:
        cycle.record(e.Invited(new))


def _is_owed_fee(tournament: Tournament, entrant: Entrant, tables: Tables) -> bool:
    """Whether someone else entered them for a fee, and they have not played since. Before the start it is anyone's."""
    if not (tournament.terms.fee and tournament.status == "running"):
        return False
    own = (each for each in tournament.undecided if entrant.id in each.entrants)
    unplayed = entrant.entered_after_matches == tournament.matches_played(entrant.id)
    return unplayed and not any_begun(tournament, own, tables)


def _reenter(cycle: LifeCycle, entrant: Entrant, by: EnteredBy) -> None:
    tournament, tables = cycle.tournament, cycle.facts.tables
    in_play = _in_play(tournament, tables)
    if not _is_out(entrant, in_play):
        raise _already_entered()
    check_has_account(cycle, entrant.id)
    if _resumes(tournament, entrant, in_play, tables):
        return bring_back(cycle, entrant, e.Reentered(entrant.id, by=by))
    draw = tournament.draws.get("consolation", ())
    if entrant.id in draw and not elimination.is_fixed(tournament, "consolation", draw.index(entrant.id), tables):
        first = first_spot(tournament, "consolation", draw.index(entrant.id))
        freed = tuple(PENDING if each == entrant.id else each for each in draw)
        cycle.record(unpaired(pairings_from(tournament, first)), e.Drawn("consolation", freed))
    cycle.record(e.Reentered(entrant.id, new_place=True, by=by))
    _admit(cycle, entrant.id)


def _admit(cycle: LifeCycle, entrant: int) -> None:
    if refusal := _room_refusal(cycle.tournament, cycle.facts.tables):
        raise refusal
    cycle.record(*rules_of(cycle.tournament).admit(cycle.tournament, entrant, cycle.facts.tables))


def _room_refusal(tournament: Tournament, tables: Tables) -> NotNow | None:
    if tournament.status == "open" or rules_of(tournament).has_room(tournament, tables):
        return None
    if tournament.terms.eliminates:
        return NotNow("no_room", tr("There is no bye left that a latecomer could take without undoing a match."))
    return NotNow("no_room", tr("This is the last round, and nobody has a bye for a latecomer to take."))


def _already_entered() -> NotNow:
    return NotNow("already_entered", tr("This player has already entered."))


def _in_play(tournament: Tournament, tables: Tables) -> set[int]:
    """Return the entrants whom the format has not put out. A consolation counts once their part in it has begun."""
    if not tournament.terms.eliminates:
        return set(tournament.entrants)
    found = elimination.still_to_pair(tournament)
    found.update(*(each.entrants for each in tournament.undecided if each.bracket != "consolation"))
    beaten = {
        entrant
        for each in tournament.pairings.values()
        if each.bracket == "consolation" and each.outcome
        for entrant in each.entrants
        if entrant != each.winner
    }
    for index, entrant in enumerate(tournament.draws.get("consolation", ())):
        if entrant and entrant not in beaten and elimination.is_fixed(tournament, "consolation", index, tables):
            found.add(entrant)
    return found


def _is_out(entrant: Entrant, in_play: set[int]) -> bool:
    return entrant.withdrawn or entrant.id not in in_play


def _resumes(tournament: Tournament, entrant: Entrant, in_play: set[int], tables: Tables) -> bool:
    """Whether a re-entry goes on from the entrant's old place, because their withdrawal has not cost it yet."""
    if not tournament.terms.eliminates:
        return True
    walkovers = [each for each in _walkovers(tournament, entrant) if each.bracket != "consolation"]
    can_undo = entrant.withdrawn and walkovers and not any(_stands(tournament, each, tables) for each in walkovers)
    return entrant.id in in_play or bool(can_undo)


def _reinstating_refusal(tournament: Tournament, entrant: Entrant, tables: Tables) -> NotNow | None:
    if not entrant.withdrawn:
        return NotNow("not_withdrawn", tr("This entrant has not withdrawn."))
    if tournament.terms.eliminates and any(_stands(tournament, p, tables) for p in _walkovers(tournament, entrant)):
        return NotNow("too_late", tr("A match that depends on this entrant's walkover has begun, so it stands."))
    return reopening_refusal(tournament)


def _walkovers(tournament: Tournament, entrant: Entrant) -> list[Pairing]:
    """Return the walkovers that an entrant lost by withdrawing, or by the absence for which they were withdrawn."""
    return [pairing for pairing in tournament.pairings.values() if entrant.gave_away(pairing)]


def _stands(tournament: Tournament, walkover: Pairing, tables: Tables) -> bool:
    """Whether it is too late to take a walkover back."""
    if tournament.terms.format == "swiss":
        return walkover.round < tournament.round
    later = rules_of(tournament).dependents(tournament, walkover)
    return tournament.of_earlier_entry(walkover) or any_begun(tournament, later, tables)

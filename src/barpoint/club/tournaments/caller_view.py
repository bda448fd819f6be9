"""The caller's own part of a tournament's view: their next step, and what they may do."""

from msgspec.structs import replace

from barpoint.club import permissions
from barpoint.club.permissions import Role
from barpoint.club.schemas.tournaments import Allowed, CallerView
from barpoint.club.tournaments import arranged
from barpoint.club.tournaments.snapshot import Snapshot
from barpoint.store.players import Player
from barpoint.tournament import arranging, entries, results
from barpoint.tournament.formats import rules_of
from barpoint.tournament.progress import situation
from barpoint.tournament.state import Pairing, Tournament


def caller_view(seen: Snapshot, player: Player | None, *, by_key: bool) -> CallerView:
    tournament = seen.tournament
    role = permissions.role_in(tournament, seen.roster, seen.moderators, player, by_key=by_key)
    step, pairings, why = situation(tournament, role.entrant) if role.entrant else (None, [], None)
    ids = [pairing.id for pairing in pairings]
    may = _as_player(seen, player, role)
    return CallerView(
        entrant=role.entrant,
        next=step,
        why=why,
        play=ids if step == "play" else [],
        waiting_for=ids if step == "wait" else [],
        to_confirm=[each.id for each in _at_the_board(tournament) if each.reports and _may_confirm(role, each)],
        to_arrange=arranged.of_entrant(tournament, seen.roster, seen.tables, role.entrant),
        may=_as_director(seen, role, may) if role.directs else may,
    )


def concerned_by(tournament: Tournament, *entrants: int) -> set[int]:
    """Return these entrants and their present opponents."""
    return {*entrants, *(opponent for each in entrants for opponent in tournament.opponents_of(each))}


def _at_the_board(tournament: Tournament) -> list[Pairing]:
    """Return the undecided pairings of a tournament that is being played at the board."""
    return [] if tournament.terms.online or tournament.over else tournament.undecided


def _recordable(seen: Snapshot) -> list[Pairing]:
    """Return the backgammon pairings that are or were played at a real board, and any other that has a record."""
    terms = seen.tournament.terms
    pairings = [] if terms.online or terms.rules.why_no("match_file") else seen.tournament.pairings.values()
    opposed = (each for each in pairings if each.orange is not None)
    return [each for each in opposed if each.contested or not each.outcome or each.id in seen.records]


def _may_confirm(role: Role, pairing: Pairing) -> bool:
    unanswered = role.entrant in pairing.entrants and all(report.by != role.entrant for report in pairing.reports)
    return (unanswered and not pairing.director_confirms) or role.may_direct(pairing.entrants)


def _has_room(tournament: Tournament) -> bool:
    return tournament.status == "open" and len(tournament.entrants) < rules_of(tournament).MOST_ENTRANTS


def _has_place(seen: Snapshot, player: Player | None, role: Role) -> bool:
    """Whether there is a place for the caller: before the start or, if they are invited, late or again."""
    tournament = seen.tournament
    if not (player and player.id in tournament.invited):
        return not role.entrant and _has_room(tournament)
    if role.entrant:
        return role.entrant in entries.may_reenter(tournament, seen.tables)
    return not entries.late_refusal(tournament, seen.tables)


def _as_player(seen: Snapshot, player: Player | None, role: Role) -> Allowed:
    tournament = seen.tournament
    own = tournament.entrants.get(role.entrant or 0)
    picking = not (own or tournament.terms.online or tournament.over or (player and player.bot))
    return Allowed(
        enter=_has_place(seen, player, role) and permissions.may_enter(tournament, player),
        withdraw=[own.id] if own and seen.roster[own.id].has_account and not (own.withdrawn or tournament.over) else [],
        hold=[id_ for id_ in tournament.remaining if not seen.roster[id_].reached_at] if picking else [],
        record=[each.id for each in _recordable(seen) if role.directs or role.entrant in each.entrants],
        report=[
            each.id
            for each in _at_the_board(tournament)
            if role.entrant in each.entrants and not role.may_direct(each.entrants)
        ],
    )


def _as_director(seen: Snapshot, role: Role, as_player: Allowed) -> Allowed:
    tournament, tables = seen.tournament, seen.tables
    running = tournament.status == "running"
    rivals = tournament.opponents_of(role.entrant) if role.entrant else set()
    barred = {each for each in rivals if not role.may_direct(concerned_by(tournament, each))}
    own = {role.entrant} if role.entrant and not role.may_direct([role.entrant]) else set()
    directed = [each for each in tournament.pairings.values() if not role.stand_ins or role.may_direct(each.entrants)]
    with_results = [] if tournament.terms.online else [each for each in directed if each.outcome or each.reports]
    return replace(
        as_player,
        direct=True,
        as_moderator=role.as_moderator,
        start=tournament.status == "open" and len(tournament.entrants) > 1,
        cancel=not tournament.over and role.may_direct(tournament.entrants),
        edit=True,
        add=_has_room(tournament) or (running and not entries.late_refusal(tournament, tables)),
        withdraw=[] if tournament.over else [each for each in tournament.remaining if each not in barred],
        reenter=[each for each in entries.may_reenter(tournament, tables) if each not in own],
        reinstate=[each for each in entries.may_reinstate(tournament, tables) if each not in own],
        swap=[each for each in arranging.swappable(tournament, tables) if each not in own and each not in barred],
        rename=[id_ for id_, listed in seen.roster.items() if listed.renamable],
        release=[id_ for id_, listed in seen.roster.items() if listed.holder],
        rule=[each.id for each in directed if not results.result_refusal(tournament, each, tables)],
        clear=[each.id for each in with_results if not results.clear_refusal(tournament, each, tables)],
        mark=[each.id for each in _at_the_board(tournament)],
    )

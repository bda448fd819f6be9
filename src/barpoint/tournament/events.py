"""What happened in a tournament, and how that changes it. Stored as JSON: add fields only with defaults."""

from collections.abc import Iterable, Sequence
from functools import reduce

from msgspec import Struct
from msgspec.structs import asdict, replace

from barpoint.table.timers import DAY_MS
from barpoint.tournament.state import (
    Arrangement,
    Bracket,
    Cancellation,
    Draw,
    EnteredBy,
    Entrant,
    Outcome,
    Pairing,
    Report,
    Tournament,
    TournamentTerms,
)

CORRECTIONS_MS = DAY_MS


class Created(Struct, frozen=True, tag="created"):
    name: str
    director: int
    terms: TournamentTerms
    created_at: int
    starts_at: int | None
    official: bool = False
    backdated: bool = False


class Edited(Struct, frozen=True, tag="edited"):
    name: str
    terms: TournamentTerms
    starts_at: int | None
    backdated: bool = False


class Entered(Struct, frozen=True, tag="entered"):
    entrant: int
    player: int | None
    late: bool = False
    by: EnteredBy = "player"


class Reentered(Struct, frozen=True, tag="reentered"):
    """An entrant who was out paid again. With `new_place` they start afresh in the first round of a bracket."""

    entrant: int
    new_place: bool = False
    by: EnteredBy = "player"


class Invited(Struct, frozen=True, tag="invited"):
    players: tuple[int, ...]


class FeeReturned(Struct, frozen=True, tag="fee_returned"):
    """An entrant whom someone else had entered withdrew before playing, and has that fee back."""

    entrant: int


class Renamed(Struct, frozen=True, tag="renamed"):
    entrant: int


class Left(Struct, frozen=True, tag="left"):
    """An entrant withdrew before the start, and so is taken off the list."""

    entrant: int


class Withdrew(Struct, frozen=True, tag="withdrew"):
    """An entrant withdrew after the start, or was withdrawn for not showing up to the pairing `missed`."""

    entrant: int
    missed: int | None = None


class Reinstated(Struct, frozen=True, tag="reinstated"):
    entrant: int


class Started(Struct, frozen=True, tag="started"):
    """The tournament started, or was reopened by a corrected result."""


class Drawn(Struct, frozen=True, tag="drawn"):
    """A bracket's draw was made or changed. An empty one removes the bracket."""

    bracket: Bracket
    draw: Draw


class Paired(Struct, frozen=True, tag="paired"):
    pairings: tuple[Pairing, ...]


class Seated(Struct, frozen=True, tag="seated"):
    """Tables were opened for these pairings."""

    tables: dict[int, str]


class Decided(Struct, frozen=True, tag="decided"):
    pairing: int
    outcome: Outcome


class Cleared(Struct, frozen=True, tag="cleared"):
    """A pairing's result was taken back, so its match is due again."""

    pairing: int


class Reported(Struct, frozen=True, tag="reported"):
    pairing: int
    reports: tuple[Report, ...]


class Marked(Struct, frozen=True, tag="marked"):
    """A match at the board was given another board, or was marked as started or not."""

    pairing: int
    board: int | None
    started: bool


class Dated(Struct, frozen=True, tag="dated"):
    """These arranged matches were given the date by which they must be played."""

    pairings: tuple[int, ...]
    play_by: int


class Arranged(Struct, frozen=True, tag="arranged"):
    """A match's times were changed by its entrant `by`, or else by the director or the passing of time."""

    pairing: int
    arrangement: Arrangement
    by: int | None = None


class Unpaired(Struct, frozen=True, tag="unpaired"):
    """These pairings were removed, because something that they depended on changed."""

    pairings: tuple[int, ...]
    keeps_draw: bool = False
    """False only as 0.2.0 stored it, when a consolation's draw went with its last pairing."""


class Finished(Struct, frozen=True, tag="finished"):
    at: int
    prizes: dict[int, int]
    unplaced: tuple[int, ...] | None = None


class Closed(Struct, frozen=True, tag="closed"):
    """The day in which a rated tournament at the board can be corrected has passed."""


class Cancelled(Struct, frozen=True, tag="cancelled"):
    at: int
    why: Cancellation


Entry = Entered | Reentered | Renamed | Left | Withdrew | FeeReturned | Reinstated
Progress = Drawn | Paired | Dated | Seated | Unpaired
OfPairing = Decided | Cleared | Reported | Marked | Arranged
Event = Created | Edited | Invited | Started | Finished | Closed | Cancelled | Entry | Progress | OfPairing


def first_state(tournament_id: str, events: Sequence[Event]) -> Tournament:
    (created,) = events
    return Tournament(id=tournament_id, **asdict(created))


def next_state(tournament: Tournament, events: Iterable[Event]) -> Tournament:
    """Return the tournament after one change's events."""
    after = reduce(apply, events, tournament)
    return _with_undecided(replace(after, seq=tournament.seq + 1), vars(after).get("undecided_by_id"))


def apply(tournament: Tournament, event: Event) -> Tournament:
    if isinstance(event, OfPairing):
        return _apply_to_pairing(tournament, event)
    if isinstance(event, Entry):
        return _apply_entry(tournament, event)
    if isinstance(event, Progress):
        return _apply_progress(tournament, event)
    match event:
        case Edited():
            return replace(tournament, **asdict(event))
        case Invited(players):
            return replace(tournament, invited=(*tournament.invited, *players))
        case Started():
            return replace(tournament, status="running", ended_at=None, prizes={}, unplaced=None)
        case Finished(at, prizes, unplaced):
            if tournament.terms.rated_at_the_board and not tournament.corrections_until:
                tournament = replace(tournament, corrections_until=at + CORRECTIONS_MS)
            if tournament.official and not tournament.first_ended_at:
                tournament = replace(tournament, first_ended_at=at)
            return replace(tournament, status="finished", ended_at=at, prizes=prizes, unplaced=unplaced)
        case Closed():
            return replace(tournament, closed=True)
        case Cancelled(at, why):
            return replace(tournament, status="cancelled", ended_at=at, cancelled=why)
        case Created():
            raise ValueError("a tournament is created only once")


def _apply_entry(tournament: Tournament, event: Entry) -> Tournament:
    entrants, id_ = dict(tournament.entrants), event.entrant
    match event:
        case Entered(_, player, late, by):
            entrants[id_] = Entrant(id_, player, late=late, entered_after_matches=None if by == "player" else 0)
        case Reentered(_, new_place, by):
            old = entrants[id_]
            after = tournament.last_pairing if new_place else old.reentered_after
            entrants[id_] = replace(
                old,
                withdrawn=False,
                missed=None,
                entries=old.fees + 1,
                reentered_after=after,
                entered_after_matches=None if by == "player" else tournament.matches_played(id_),
                fee_returned=False,
            )
        case Left():
            del entrants[id_]
        case Withdrew(_, missed):
            entrants[id_] = replace(entrants[id_], withdrawn=True, missed=missed)
        case FeeReturned():
            entrants[id_] = replace(entrants[id_], fee_returned=True)
        case Reinstated():
            entrants[id_] = replace(entrants[id_], withdrawn=False, missed=None, fee_returned=False)
    if tournament.invited and isinstance(event, Entered | Reentered):
        tournament = replace(tournament, invited=tuple(n for n in tournament.invited if n != entrants[id_].player))
    return replace(tournament, entrants=entrants, last_entrant=max(tournament.last_entrant, id_))


def _apply_progress(tournament: Tournament, event: Progress) -> Tournament:
    pairings, draws = dict(tournament.pairings), dict(tournament.draws)
    match event:
        case Drawn(bracket, ()):
            del draws[bracket]
        case Drawn(bracket, draw):
            draws[bracket] = draw
        case Paired(new):
            pairings |= {pairing.id: pairing for pairing in new}
        case Dated(ids, play_by):
            pairings |= {id_: replace(pairings[id_], arrangement=Arrangement(play_by)) for id_ in ids}
            tournament = replace(tournament, play_by=tournament.play_by or play_by)
        case Seated(tables):
            pairings |= {id_: replace(pairings[id_], table=table) for id_, table in tables.items()}
        case Unpaired(ids, keeps_draw):
            removed = {pairings.pop(id_).bracket for id_ in ids}
            if not keeps_draw and "consolation" in removed - {pairing.bracket for pairing in pairings.values()}:
                del draws["consolation"]
    last = max(tournament.last_pairing, max(pairings, default=0))
    return replace(tournament, pairings=pairings, draws=draws, last_pairing=last)


def _apply_to_pairing(tournament: Tournament, event: OfPairing) -> Tournament:
    pairing = tournament.pairings[event.pairing]
    match event:
        case Decided(_, outcome):
            pairing = replace(pairing, outcome=outcome, reports=())
        case Cleared():
            doubted = pairing.director_confirms or bool(pairing.outcome and pairing.outcome.by_picked_name)
            pairing = replace(pairing, outcome=None, table=None, director_confirms=doubted, arrangement=None)
        case Reported(_, reports):
            pairing = replace(pairing, reports=reports)
        case Arranged(_, arrangement):
            pairing = replace(pairing, arrangement=arrangement)
        case Marked(_, board, started):
            pairing = replace(pairing, board=board, started=started)
    pairings = tournament.pairings.copy()
    pairings[pairing.id] = pairing
    undecided = None
    if pairing.outcome and "undecided_by_id" in vars(tournament):
        undecided = tournament.undecided_by_id.copy()
        undecided.pop(pairing.id, None)
    return _with_undecided(replace(tournament, pairings=pairings), undecided)


def _with_undecided(tournament: Tournament, undecided: dict[int, Pairing] | None) -> Tournament:
    """Hand a new state its undecided pairings, if they are known, so that a result need not go through them all."""
    if undecided is not None:
        vars(tournament)["undecided_by_id"] = undecided
    return tournament

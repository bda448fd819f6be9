"""What happened in a tournament, and how that changes it. Stored as JSON: add fields only with defaults."""

from collections.abc import Iterable, Sequence
from functools import reduce

from msgspec import Struct
from msgspec.structs import asdict, replace

from barpoint.tournament.state import (
    Bracket,
    Cancellation,
    Draw,
    Entrant,
    Outcome,
    Pairing,
    Tournament,
    TournamentTerms,
)


class Created(Struct, frozen=True, tag="created"):
    name: str
    director: int
    terms: TournamentTerms
    created_at: int
    starts_at: int | None


class Entered(Struct, frozen=True, tag="entered"):
    entrant: int
    player: int | None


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


class Unpaired(Struct, frozen=True, tag="unpaired"):
    """These pairings were removed, because a result that they depended on was corrected."""

    pairings: tuple[int, ...]


class Finished(Struct, frozen=True, tag="finished"):
    at: int
    prizes: dict[int, int]


class Cancelled(Struct, frozen=True, tag="cancelled"):
    at: int
    why: Cancellation


Entry = Entered | Left | Withdrew | Reinstated
Progress = Drawn | Paired | Seated | Decided | Unpaired
Event = Created | Started | Finished | Cancelled | Entry | Progress


def first_state(tournament_id: str, events: Sequence[Event]) -> Tournament:
    (created,) = events
    return Tournament(id=tournament_id, **asdict(created))


def next_state(tournament: Tournament, events: Iterable[Event]) -> Tournament:
    """Return the tournament after one change's events."""
    return replace(reduce(apply, events, tournament), seq=tournament.seq + 1)


def apply(tournament: Tournament, event: Event) -> Tournament:
    if isinstance(event, Entry):
        return _apply_entry(tournament, event)
    if isinstance(event, Progress):
        return _apply_progress(tournament, event)
    match event:
        case Started():
            return replace(tournament, status="running", ended_at=None, prizes={})
        case Finished(at, prizes):
            return replace(tournament, status="finished", ended_at=at, prizes=prizes)
        case Cancelled(at, why):
            return replace(tournament, status="cancelled", ended_at=at, cancelled=why)
        case Created():
            raise ValueError("a tournament is created only once")


def _apply_entry(tournament: Tournament, event: Entry) -> Tournament:
    entrants, id_ = dict(tournament.entrants), event.entrant
    match event:
        case Entered(_, player):
            entrants[id_] = Entrant(id_, player)
        case Left():
            del entrants[id_]
        case Withdrew(_, missed):
            entrants[id_] = replace(entrants[id_], withdrawn=True, missed=missed)
        case Reinstated():
            entrants[id_] = replace(entrants[id_], withdrawn=False, missed=None)
    return replace(tournament, entrants=entrants, last_entrant=max(tournament.last_entrant, id_))


def _apply_progress(tournament: Tournament, event: Progress) -> Tournament:
    pairings, draws = dict(tournament.pairings), dict(tournament.draws)
    match event:
        case Drawn(bracket, draw):
            draws[bracket] = draw
        case Paired(new):
            pairings |= {pairing.id: pairing for pairing in new}
        case Seated(tables):
            pairings |= {id_: replace(pairings[id_], table=table) for id_, table in tables.items()}
        case Decided(id_, outcome):
            pairings[id_] = replace(pairings[id_], outcome=outcome)
        case Unpaired(ids):
            if "consolation" in [pairings.pop(id_).bracket for id_ in ids] and not any(
                pairing.bracket == "consolation" for pairing in pairings.values()
            ):
                del draws["consolation"]
    last = max(tournament.last_pairing, max(pairings, default=0))
    return replace(tournament, pairings=pairings, draws=draws, last_pairing=last)

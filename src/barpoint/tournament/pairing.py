"""What the formats share: the draw, numbering pairings, and what each must provide."""

from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count
from math import inf
from typing import NamedTuple, Protocol

from barpoint.tournament.commands import Facts, Pairs, Tables
from barpoint.tournament.events import Event, Paired, Unpaired
from barpoint.tournament.state import Bracket, Outcome, Pairing, Tournament


class RankKey(NamedTuple):
    """An entrant's sort key in the standings, the greatest first."""

    main: int
    tie_break: int | None = None


class Place(NamedTuple):
    """A pairing that has not been given its id yet."""

    bracket: Bracket
    round: int
    position: int
    white: int
    orange: int | None


class FormatRules(Protocol):
    """The functions that each format's module provides."""

    MOST_ENTRANTS: int

    def rounds(self, tournament: Tournament, /) -> int: ...

    def advance(self, tournament: Tournament, facts: Facts, /) -> Event | None:
        """Return the next change to the draw or the pairings that is due, or None if there is none yet."""

    def is_complete(self, tournament: Tournament, /) -> bool: ...

    def rank_keys(self, tournament: Tournament, /) -> dict[int, RankKey]: ...

    def dependents(self, tournament: Tournament, pairing: Pairing, /) -> Iterator[Pairing]:
        """Yield the later pairings that could be different if this one had another result."""

    def awaited(self, tournament: Tournament, entrant: int, /) -> list[Pairing] | None:
        """Return the pairings that must end before a waiting entrant plays again; None if they never will."""

    def still_to_pair(self, tournament: Tournament, /) -> set[int]:
        """Return the entrants, withdrawn or not, who are due a match for the ranks that is not paired yet."""

    def has_room(self, tournament: Tournament, tables: Tables, /) -> bool:
        """Whether a latecomer would get a match."""

    def admit(self, tournament: Tournament, entrant: int, tables: Tables, /) -> list[Event]:
        """Return the events that give a latecomer a place at once. `advance` does the rest."""


def shuffled(entrants: Iterable[int], seed: bytes) -> list[int]:
    return sorted(entrants, key=lambda entrant: sha256(b"%d %b" % (entrant, seed)).digest())


def drawn(tournament: Tournament, facts: Facts) -> list[int]:
    """Return the remaining entrants at random, or in a seeded draw by rating, with the unrated last."""
    entrants = shuffled(tournament.remaining, facts.seed)
    if tournament.terms.draw == "rating":
        entrants.sort(key=lambda entrant: -facts.ratings.get(entrant, -inf))
    return entrants


def has_begun(tournament: Tournament, pairing: Pairing, tables: Tables) -> bool:
    """Whether it is too late to undo a pairing. A bye or a withdrawal's walkover has not begun."""
    if pairing.started or tournament.of_earlier_entry(pairing):
        return True
    if pairing.outcome:
        return not pairing.outcome.automatic
    return pairing.id in tables and tables[pairing.id].status != "waiting"


def any_begun(tournament: Tournament, pairings: Iterable[Pairing], tables: Tables) -> bool:
    return any(has_begun(tournament, pairing, tables) for pairing in pairings)


def paired(tournament: Tournament, places: Iterable[Place]) -> Paired | None:
    """Number the places as pairings, give them boards, decide their byes, and return the event, if there are any.

    Past the first round of a bracket for the title, an entrant with no opponent gets a walkover from `LifeCycle`.
    """
    terms, boards = tournament.terms, free_boards(tournament)

    def pairing(id_: int, place: Place) -> Pairing:
        if place.orange is not None:
            if terms.online or terms.play_by_days:
                return Pairing(id_, *place)
            # A round robin opens all its rounds at once, and each uses the same boards.
            return Pairing(id_, *place, board=place.position + 1 if terms.format == "round_robin" else next(boards))
        walkover = terms.eliminates and (place.bracket == "final" or (place.bracket == "main" and place.round > 1))
        return Pairing(id_, *place, outcome=None if walkover else Outcome(place.white, "bye", automatic=True))

    pairings = tuple(pairing(id_, place) for id_, place in enumerate(places, tournament.last_pairing + 1))
    return Paired(pairings) if pairings else None


def unpaired(pairings: Iterable[Pairing]) -> Unpaired | None:
    ids = tuple(pairing.id for pairing in pairings)
    return Unpaired(ids, keeps_draw=True) if ids else None


def free_boards(tournament: Tournament) -> Iterator[int]:
    """Yield the numbers of the boards that no undecided match has, from the lowest."""
    taken = {pairing.board for pairing in tournament.undecided}
    yield from (board for board in count(1) if board not in taken)


def places_in(number: int, pairs: Pairs) -> list[Place]:
    """Turn the pairs into places in round `number` of the main bracket."""
    return [Place("main", number, position, *pair) for position, pair in enumerate(pairs)]


def wins_of(tournament: Tournament) -> Counter[int]:
    """Count each entrant's wins. Only in a Swiss is a bye one."""
    byes_count = tournament.terms.format == "swiss"
    return Counter(
        outcome.winner
        for pairing in tournament.pairings.values()
        if (outcome := pairing.outcome) and outcome.winner and (byes_count or outcome.how != "bye")
    )

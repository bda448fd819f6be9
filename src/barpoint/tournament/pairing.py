"""What the formats share: the draw, numbering pairings, and what each must provide."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple, Protocol

from barpoint.tournament.events import Event, Paired
from barpoint.tournament.state import Bracket, Outcome, Pairing, Tournament

Pairs = Sequence[tuple[int, int | None]]
"""A round's matches, each as its white and orange entrant. Orange is None when white has no opponent."""


class Merit(NamedTuple):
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

    def advance(self, tournament: Tournament, seed: bytes, /) -> Event | None:
        """Return the next draw or pairings that are due, or None if there are none yet."""

    def is_complete(self, tournament: Tournament, /) -> bool: ...

    def merits(self, tournament: Tournament, /) -> dict[int, Merit]: ...

    def dependents(self, tournament: Tournament, pairing: Pairing, /) -> Iterator[Pairing]:
        """Yield the later pairings that could be different if this one had another result."""

    def awaited(self, tournament: Tournament, entrant: int, /) -> list[Pairing] | None:
        """Return the pairings that must end before a waiting entrant plays again; None if they never will."""


def shuffled(entrants: Iterable[int], seed: bytes) -> list[int]:
    return sorted(entrants, key=lambda entrant: sha256(b"%d %b" % (entrant, seed)).digest())


def paired(tournament: Tournament, places: Iterable[Place]) -> Paired | None:
    """Number the places as pairings, decide their byes, and return the event, or None if there are no places.

    In a knockout's later rounds an entrant with no opponent gets a walkover instead, from `LifeCycle`.
    """

    def outcome(place: Place) -> Outcome | None:
        bye = place.orange is None and (place.round == 1 or tournament.terms.format == "swiss")
        return Outcome(place.white, "bye", automatic=True) if bye else None

    numbered = enumerate(places, tournament.last_pairing + 1)
    pairings = tuple(Pairing(id_, *place, outcome=outcome(place)) for id_, place in numbered)
    return Paired(pairings) if pairings else None


def places_in(number: int, pairs: Pairs) -> list[Place]:
    """Turn the pairs into places in round `number` of the main bracket."""
    return [Place("main", number, position, *pair) for position, pair in enumerate(pairs)]


def wins_of(tournament: Tournament) -> Counter[int]:
    return Counter(winner for pairing in tournament.pairings.values() if (winner := pairing.winner))

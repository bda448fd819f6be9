"""The points that an event gives, and the table that a season's events add up to. All sums are exact."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from math import lcm
from typing import NamedTuple

from msgspec import Struct

from barpoint.season.state import Points
from barpoint.tournament.standings import standings
from barpoint.tournament.state import Tournament
from barpoint.tournament.terms import length_of


class Finish(Struct, frozen=True, gc=False):
    """How one entrant did in a finished event."""

    place: int | None
    """Their rank, or None if they withdrew or never came."""
    wins: int
    length_won: int
    """The sum of the lengths of the matches that they won."""


class Total(NamedTuple):
    rank: int
    player: int
    points: Fraction
    counted: dict[int, bool]
    """Whether each event that they entered counts, by its index and in that order."""


def finishes(tournament: Tournament) -> dict[int, Finish]:
    """Return how each entrant did, by entrant id. A walkover is a win, and a bye is none, even in a Swiss."""
    wins, length_won = Counter[int](), Counter[int]()
    for pairing in tournament.pairings.values():
        if pairing.winner and pairing.orange:
            wins[pairing.winner] += 1
            length_won[pairing.winner] += length_of(tournament, pairing.bracket, pairing.round)
    return {
        row.entrant: Finish(row.rank if row.placed else None, wins[row.entrant], length_won[row.entrant])
        for row in standings(tournament)
    }


def event_points(points: Points, field: Sequence[Finish]) -> list[Fraction]:
    """Return the points of each of an event's entrants. Those who share a rank share its places' points equally.

    >>> [str(each) for each in event_points(Points(places=(5, 3, 1)), [Finish(n, 0, 0) for n in (1, 2, 3, 3, None)])]
    ['5', '3', '1/2', '1/2', '0']
    """
    sharing = Counter(finish.place for finish in field)
    return [
        _earned(points, each.place, sharing[each.place], each.length_won if points.by_length else each.wins)
        for each in field
    ]


@lru_cache(maxsize=4096)  # fractions are slow, and a season's events repeat the same few finishes
def _earned(points: Points, place: int | None, sharing: int, won: int) -> Fraction:
    shared = points.places[place - 1 : place - 1 + sharing] if place else ()
    return _exact(points.entry) + _exact(points.win) * won + Fraction(sum(map(_exact, shared)), sharing)


def table(events: Sequence[Mapping[int, Fraction]], best: int | None) -> list[Total]:
    """Add up each event's points by player, and rank the totals. Equal totals share a rank.

    Only each player's `best` events count. Of two that gave the same, the earlier counts.
    """
    # Comparing and adding whole numbers of this unit is as exact as fractions, and many times faster.
    unit = lcm(*{points.denominator for event in events for points in event.values()})
    earned: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for index, event in enumerate(events):
        for player, points in event.items():
            earned[player][index] = points.numerator * (unit // points.denominator)
    counted = {player: dict.fromkeys(own, True) for player, own in earned.items()}
    sums: dict[int, int] = {}
    for player, own in earned.items():
        for index in sorted(own, key=own.__getitem__, reverse=True)[best:] if best else ():
            counted[player][index] = False
            del own[index]
        sums[player] = sum(own.values())
    totals: list[Total] = []
    for units, level in groupby(sorted(sums, key=sums.__getitem__, reverse=True), sums.__getitem__):
        rank, total = len(totals) + 1, Fraction(units, unit)
        totals += [Total(rank, player, total, counted[player]) for player in level]
    return totals


def as_number(points: Fraction) -> float:
    """Return the nearest float, as `float` does at twice the cost."""
    return points.numerator / points.denominator


def _exact(number: float) -> Fraction:
    """Return a number as it was written, so that 0.1 is a tenth."""
    return Fraction(str(number))

"""Everyone meets everyone once: round by round when live, and otherwise all at once, as a league.

See `pairing.FormatRules` for the functions.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count

from barpoint.tournament.commands import Facts, Tables
from barpoint.tournament.events import Drawn, Event
from barpoint.tournament.pairing import Place, RankKey, drawn, paired, wins_of
from barpoint.tournament.state import Draw, Pairing, Tournament, cached_on_state

MOST_ENTRANTS = 32


def rounds(tournament: Tournament) -> int:
    if "main" in tournament.draws:
        return max([tournament.round, *(place.round for place in _to_come(tournament))])
    size = len(tournament.entrants)
    return max(1, size - 1 + size % 2)


def advance(tournament: Tournament, facts: Facts) -> Event | None:
    if "main" not in tournament.draws:
        return Drawn("main", _evened(drawn(tournament, facts)))
    if not tournament.terms.live:
        return paired(tournament, _to_come(tournament))
    if tournament.undecided:
        return None
    return paired(tournament, (place for place in _to_come(tournament) if place.round == tournament.round + 1))


def is_complete(tournament: Tournament) -> bool:
    return not tournament.undecided


def rank_keys(tournament: Tournament) -> dict[int, RankKey]:
    """Rank by wins, and then by wins against those who have as many."""
    wins = wins_of(tournament)
    among_tied = Counter(
        pairing.winner
        for pairing in tournament.pairings.values()
        if len({wins[entrant] for entrant in pairing.entrants}) == 1
    )
    return {entrant: RankKey(wins[entrant], among_tied[entrant]) for entrant in tournament.entrants}


def dependents(tournament: Tournament, pairing: Pairing) -> Iterator[Pairing]:
    return iter(())


def awaited(tournament: Tournament, entrant: int) -> list[Pairing] | None:
    return tournament.undecided if entrant in still_to_pair(tournament) else None


def still_to_pair(tournament: Tournament) -> set[int]:
    return {each for place in _to_come(tournament) for each in (place.white, place.orange) if each}


def has_room(tournament: Tournament, tables: Tables) -> bool:
    return True


def admit(tournament: Tournament, entrant: int, tables: Tables) -> list[Event]:
    """Add a latecomer to the draw: in the place of the gap, if there is one, so that they fill the others' rests."""
    draw = tournament.draws["main"]
    if entrant in draw:
        return []
    return [Drawn("main", (entrant, *draw[1:]) if draw[0] is None else (None, *draw, entrant))]


def _evened(entrants: list[int]) -> Draw:
    return (None, *entrants) if len(entrants) % 2 else tuple(entrants)


@cached_on_state
def _to_come(tournament: Tournament) -> list[Place]:
    """Place each match that is not paired yet in the first round in which both its players are free.

    When live, that is a round after the one in play.
    """
    draw, size = tournament.draws.get("main", ()), len(tournament.entrants)
    if len(tournament.pairings) == size * (size - 1) // 2:
        return []
    met = {frozenset(pairing.entrants) for pairing in tournament.pairings.values()}
    busy: defaultdict[int, set[int]] = defaultdict(set)
    for pairing in tournament.pairings.values():
        busy[pairing.round].update(pairing.entrants)
    first, places = tournament.round + 1 if tournament.terms.live else 1, []
    for pair in (pair for number in range(1, len(draw)) for pair in _pairs(draw, number)):
        if frozenset(pair) not in met:
            free = next(number for number in count(first) if busy[number].isdisjoint(pair))
            places.append(Place("main", free, len(busy[free]) // 2, *pair))
            busy[free].update(pair)
    return places


def _pairs(draw: Draw, number: int) -> list[tuple[int, int]]:
    """Return the pairs of round `number`, by the circle method.

    The first entrant stays put and the rest move on one place each round. Whoever meets None sits out.
    """
    circle = (draw[0], *draw[number:], *draw[1:number])
    facing = ((circle[n], circle[-1 - n]) for n in range(len(draw) // 2))
    return [(one, another) if number % 2 else (another, one) for one, another in facing if one and another]

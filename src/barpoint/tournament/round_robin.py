"""Everyone meets everyone once: round by round when live, and otherwise all at once, as a league."""

from collections import Counter
from collections.abc import Iterator

from barpoint.tournament.events import Drawn, Event
from barpoint.tournament.pairing import Merit, Pairs, paired, places_in, shuffled, wins_of
from barpoint.tournament.state import Draw, Pairing, Tournament

MOST_ENTRANTS = 32


def rounds(tournament: Tournament) -> int:
    count = len(tournament.entrants)
    return max(1, count - 1 + count % 2)


def advance(tournament: Tournament, seed: bytes) -> Event | None:
    if "main" not in tournament.draws:
        drawn = shuffled(tournament.remaining, seed)
        return Drawn("main", (None, *drawn) if len(drawn) % 2 else tuple(drawn))
    if tournament.undecided:
        return None
    to_come = range(tournament.round + 1, rounds(tournament) + 1)
    due = to_come[:1] if tournament.terms.live else to_come
    return paired(tournament, (place for n in due for place in places_in(n, _pairs(tournament.draws["main"], n))))


def is_complete(tournament: Tournament) -> bool:
    return not tournament.undecided


def merits(tournament: Tournament) -> dict[int, Merit]:
    """Rank by wins, and then by wins against those who have as many."""
    wins = wins_of(tournament)
    among_tied = Counter(
        pairing.winner
        for pairing in tournament.pairings.values()
        if len({wins[entrant] for entrant in pairing.entrants}) == 1
    )
    return {entrant: Merit(wins[entrant], among_tied[entrant]) for entrant in tournament.entrants}


def dependents(tournament: Tournament, pairing: Pairing) -> Iterator[Pairing]:
    return iter(())


def awaited(tournament: Tournament, entrant: int) -> list[Pairing] | None:
    to_come = range(tournament.round + 1, rounds(tournament) + 1)
    plays_again = any(entrant in pair for n in to_come for pair in _pairs(tournament.draws["main"], n))
    return tournament.undecided if plays_again else None


def _pairs(draw: Draw, number: int) -> Pairs:
    """Return the pairs of round `number`, by the circle method.

    The first entrant stays put and the rest move on one place each round. Whoever meets None sits out.
    """
    circle = (draw[0], *draw[number:], *draw[1:number])
    facing = ((circle[n], circle[-1 - n]) for n in range(len(draw) // 2))
    return [(one, another) if number % 2 else (another, one) for one, another in facing if one and another]

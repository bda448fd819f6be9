"""The chance to win a match from a score: by a published table with the cube, and by calculation without it."""

from functools import cache
from pathlib import Path

from barpoint.rules.seats import Seat, other
from barpoint.rules.situation import Situation
from barpoint.rules.variant import GameName

WIN_SHARES: dict[GameName, tuple[float, ...]] = {
    "standard": (0.738, 0.252, 0.01),
    "hypergammon": (0.416, 0.547, 0.037),
    "tavla": (0.738, 0.262),
    "plakoto": (0.585, 0.415),
    "fevga": (0.85, 0.15),
    "long_nardy": (0.8, 0.2),
}
"""The shares of cubeless games that end in 1, 2 and 3 points, from `benchmarks/nets.py`."""


def chance_after(situation: Situation, seat: Seat, points: int) -> float:
    """Return `seat`'s chance to win the match once it has won so many points in this game, or lost them if negative."""
    away, opposing = (situation.length - situation.score[each] for each in (seat, other(seat)))
    after_crawford = min(away, opposing) == 1
    away, opposing = away - max(points, 0), opposing + min(points, 0)
    if situation.max_cube == 1 or min(away, opposing) <= 0:
        return _without_cube(away, opposing, WIN_SHARES[situation.variant])
    *table, trailers = _table()
    if after_crawford:
        return 1 - trailers[opposing - 1] if away == 1 else trailers[away - 1]
    return table[away - 1][opposing - 1]


@cache
def _without_cube(away: int, opposing: int, shares: tuple[float, ...]) -> float:
    """Return the chance to win a cubeless match between equal players, before a game.

    >>> _without_cube(2, 1, (0.6, 0.4))
    0.35
    """
    if min(away, opposing) <= 0:
        return float(away <= 0)
    return sum(
        share * (_without_cube(away - points, opposing, shares) + _without_cube(away, opposing - points, shares)) / 2
        for points, share in enumerate(shares, start=1)
    )


@cache
def _table() -> list[list[float]]:
    lines = Path(__file__).with_name("match_equities.txt").read_text(encoding="utf-8").splitlines()
    return [[float(figure) for figure in line.split()] for line in lines if not line.startswith("#")]

"""The rating formula."""

from math import sqrt
from typing import NamedTuple

from barpoint.rules.scoring import POINTS, Kind

FIRST_RATING = 1500.0


class Standing(NamedTuple):
    rating: float
    experience: int


NEWCOMER = Standing(FIRST_RATING, 0)


def rating_changes(winner: Standing, loser: Standing, length: int, kind: Kind) -> tuple[float, float]:
    """The winner's gain and the loser's (negative) change. `length` is 0 for a single game.

    >>> rating_changes(Standing(1500, 0), Standing(1500, 0), 0, "gammon")
    (20.0, -20.0)
    """
    root = sqrt(length or 1)
    upset = 1 - 1 / (1 + 10 ** (-(winner.rating - loser.rating) * root / 2000))
    base = 4 * root * (1 if length else POINTS[kind]) * upset
    return base * _newcomer_multiplier(winner), -base * _newcomer_multiplier(loser)


def _newcomer_multiplier(player: Standing) -> float:
    """Return the multiplier that makes a new player's rating move faster: from 5 down to 1, with experience."""
    return max(1, 5 - player.experience / 100)

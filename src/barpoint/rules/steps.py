"""The rule for one step.

Sets of points are bit masks (bit p is the mover's point p), because a step graph is built for every turn on the
server and this is its inner loop.
"""

from functools import cache
from itertools import compress

from barpoint.rules.position import BAR, Position, Side

ON_BAR = 1 << BAR
OUTSIDE_HOME = 1 << 7
"""A mask below this has every checker at home."""
NEAR_HALF = (1 << 13) - 1
FAR_HALF = ~NEAR_HALF
"""Whole masks seldom come twice, but their halves are few enough to remember."""

_OWN_BITS = (0, *(1 << point for point in range(1, BAR + 1)))
_OPPOSING_BITS = (0, *(1 << (BAR - point) for point in range(1, BAR)), 0)


def occupied(side: Side) -> int:
    return sum(compress(_OWN_BITS, side))


def blocked(position: Position) -> int:
    """The points that the opponent holds with two checkers or more."""
    return sum([bit for bit, count in zip(_OPPOSING_BITS, position.opponent, strict=True) if count > 1])


def sources(own: int, blocks: int, die: int) -> int:
    """The points from which `die` can be played, whatever may follow."""
    if own >= ON_BAR:
        return 0 if blocks >> (BAR - die) & 1 else ON_BAR
    movable = own & ~(blocks << die) & -(2 << die)
    if 0 < own < OUTSIDE_HOME:
        movable |= own & (1 << die) if own >> die else 1 << (own.bit_length() - 1)
    return movable


def points_in(mask: int) -> tuple[int, ...]:
    """Farthest from home first."""
    return _points_in(mask & FAR_HALF) + _points_in(mask & NEAR_HALF)


@cache
def _points_in(half: int) -> tuple[int, ...]:
    return tuple(point for point in range(BAR, 0, -1) if half >> point & 1)

"""Which single steps are legal: one checker moved by one die.

Sets of points are bit masks (bit p is the mover's point p), because a step graph is built for every turn on the
server and this is its inner loop.
"""

from collections.abc import Callable
from itertools import compress
from typing import TypeVar

from barpoint.rules.position import BAR, OFF, PINNED, Position, Side

T = TypeVar("T")

ON_BAR = 1 << BAR
OUTSIDE_HOME = 1 << 7
"""The bit of the first point outside home. A smaller mask has every checker at home."""

_OWN_BITS = (0, *(1 << point for point in range(1, BAR + 1)))
_OPPOSING_BITS = (0, *(1 << (BAR - point) for point in range(1, BAR)), 0)
_ONLY_ONES = bytes(count == 1 for count in range(256))
_FIRST_HALF = 0b1111_1111_1111_0


def span(low: int, high: int) -> int:
    """Return the mask of the points from `low` to `high`."""
    return (2 << high) - (1 << low)


def half_turn(mask: int) -> int:
    """Convert a mask between the two sides' point numbers, when both go the same way round."""
    return mask >> 12 & _FIRST_HALF | (mask & _FIRST_HALF) << 12


def occupied(side: Side) -> int:
    """Return the mask of the points, and the bar, on which a side has checkers."""
    return sum(compress(_OWN_BITS, side))


def free(side: Side) -> int:
    """Return the mask of the points, and the bar, on which a side has checkers that are not pinned."""
    return occupied(tuple(count > 0 for count in side) if PINNED in side else side)


def opposing(opponent: Side) -> int:
    """Return the mask of the points on which the opponent has checkers, when the two paths are opposite."""
    return sum(compress(_OPPOSING_BITS, opponent))


def opposing_stacks(opponent: Side) -> int:
    """Do what `opposing` does, for the points with two checkers or more."""
    return opposing(tuple(count > 1 for count in opponent))


def closed_by_pins(position: Position) -> int:
    """Return the mask of the points with two opposing checkers or more, or with one that pins the mover's."""
    return opposing_stacks(position.opponent) | occupied(position.mover) ^ free(position.mover)


def blocked(position: Position) -> int:
    """Return the mask of the points that the opponent holds with two checkers or more."""
    return sum(compress(_OPPOSING_BITS, bytes(position.opponent).replace(b"\1", b"\0")))  # without the blots


def blots(position: Position) -> int:
    """Return the mask of the points on which the opponent has a lone checker."""
    return sum(compress(_OPPOSING_BITS, bytes(position.opponent).translate(_ONLY_ONES)))


def sources(own: int, blocks: int, die: int) -> int:
    """Return the mask of the points from which `die` can be played, without regard to the other die."""
    if own >= ON_BAR:
        return 0 if blocks >> (BAR - die) & 1 else ON_BAR
    movable = own & ~(blocks << die) & -(2 << die)
    if 0 < own < OUTSIDE_HOME:
        movable |= own & (1 << die) if own >> die else 1 << (own.bit_length() - 1)
    return movable


def across(point: int, same_way: bool) -> int:
    """Return the other side's number for one side's point, from 1 to 24."""
    return (point + 11) % 24 + 1 if same_way else BAR - point


def make_step(counts: list[int], at: int, source: int, target: int, same_way: bool, has_bar: bool) -> None:
    """Move one checker in `counts`, which holds the mover's side from index `at` on, and then the opponent's.

    It has no branches, so that arrays of `at`, `source` and `target` make a step on each of many boards at once.
    """
    opponent = at + BAR + 1
    left, reached = opponent + across(source, same_way), opponent + across(target, same_way)
    counts[at + source] -= 1
    counts[at + target] += 1
    counts[left] += (1 - PINNED) * ((counts[at + source] == 0) & (counts[left] == PINNED))
    lone = (target > OFF) & (counts[reached] == 1)
    counts[reached] -= lone * (1 if has_bar else 1 - PINNED)
    counts[opponent + BAR] += lone & has_bar


def mask_decoder(item: Callable[[int], T]) -> Callable[[int], tuple[T, ...]]:
    """Build a fast function that turns a mask into a tuple of `item(point)`, farthest from home first.

    It looks up nine bits at a time. Whole masks seldom come twice, so a cache of them would not do.
    """

    def table(lowest: int) -> list[tuple[T, ...]]:
        rows: list[tuple[T, ...]] = [()]
        for point in range(lowest, lowest + 9):
            head = (item(point),)
            rows += [head + row for row in rows]
        return rows

    far, middle, near = table(18), table(9), table(0)
    return lambda mask: far[mask >> 18] + middle[mask >> 9 & 511] + near[mask & 511]


points_in = mask_decoder(int)

"""Plays as players write them."""

from collections import Counter
from collections.abc import Iterable

from barpoint.rules.dice import Dice
from barpoint.rules.position import BAR, OFF, Position, Step, pinned_points
from barpoint.rules.variant import Variant
from barpoint.rules.variants import STANDARD

_Stop = tuple[int, bool]
"""A point on a checker's route, and whether it hit there."""


def point_name(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point, str(point))


def step_name(source: int, target: int) -> str:
    return f"{point_name(source)}/{point_name(target)}"


def notation(position: Position, dice: Dice, steps: Iterable[Step], variant: Variant = STANDARD) -> str:
    """Write a play in standard notation: one checker's steps are joined, hits and pins starred, repeats counted.

    >>> from barpoint.rules.position import OPENING
    >>> notation(OPENING, (6, 5), [(24, 18), (18, 13)])
    '24/13'
    >>> notation(OPENING, (3, 3), [(8, 5), (6, 3), (8, 5), (6, 3)])
    '8/5(2) 6/3(2)'
    """
    routes: list[list[_Stop]] = []
    before = position
    for source, target in steps:
        route = next((route for route in routes if route[-1][0] == source), None)
        if route is None:
            routes.append(route := [(source, False)])
        route.append((target, variant.hits(position, target)))
        position = variant.after(position, [(source, target)])
    pins = {variant.across(point) for point in pinned_points(position.opponent) if before.opponent[point] == 1}
    shown = [_shown_stops(route, dice) for route in routes]
    repeats = Counter(tuple(point for point, _ in route) for route in shown)
    words = []
    for points in sorted(repeats, reverse=True):
        hits = {point for route in shown if tuple(p for p, _ in route) == points for point, hit in route if hit}
        word = "/".join(
            point_name(point) + "*" * (point in hits or (point == points[-1] and point in pins)) for point in points
        )
        words.append(word if repeats[points] == 1 else f"{word}({repeats[points]})")
    return " ".join(words)


def _shown_stops(route: list[_Stop], dice: Dice) -> list[_Stop]:
    """Return the points of one checker's route that notation shows: its ends, and any hit on the way."""
    if route[-1][0] == OFF and route[0][0] <= max(dice):
        # Joined up, 4/3/off would read as a bear-off with one die.
        return route
    return [route[0], *(stop for stop in route[1:-1] if stop[1]), route[-1]]

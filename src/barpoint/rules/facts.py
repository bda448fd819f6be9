"""What can be counted on a board: shots, points, primes and the race. Point numbers are the mover's."""

from barpoint.rules.dice import ALL_ROLLS, Dice, dice_to_play
from barpoint.rules.graph import step_graph
from barpoint.rules.play_search import packed_plays, unpacked
from barpoint.rules.position import BAR, OFF, PINNED, Position, Side, counts, pips, rearmost
from barpoint.rules.scoring import has_won
from barpoint.rules.turn import OPPOSING_POINTS
from barpoint.rules.variant import Variant
from barpoint.rules.variants import STANDARD

HOME = range(1, 7)
FAR_HOME = range(19, BAR)
"""The opponent's home board."""


def hitting_rolls(position: Position) -> dict[Dice, set[int]]:
    """Map each roll with which the mover can legally hit to the points where it can."""
    targets = {point for point in range(1, rearmost(position.mover)) if position.hits(point)}
    if not targets:
        return {}
    landings = {dice: {edge[1] for node in step_graph(position, dice) for edge in node.steps} for dice in ALL_ROLLS}
    return {dice: points & targets for dice, points in landings.items() if points & targets}


def pinning_rolls(position: Position, variant: Variant) -> dict[Dice, set[int]]:
    """Map each roll with which the mover can end a play on a new pin to the points where it can."""
    lone = {variant.across(point) for point in range(1, BAR) if position.opponent[point] == 1}
    targets = {point for point in lone if position.mover[point] != PINNED}
    found: dict[Dice, set[int]] = {}
    for dice in ALL_ROLLS if targets else ():
        for steps in map(unpacked, packed_plays(position, dice, variant)):
            sources, landings = zip(*steps, strict=True)
            if pinned := {point for point in targets if landings.count(point) > sources.count(point)}:
                found.setdefault(dice, set()).update(pinned)
    return found


def blocked_throws(position: Position, variant: Variant) -> int:
    """Count the throws, of 36, that the mover could not play in full."""

    def is_blocked(dice: Dice) -> bool:
        plays = packed_plays(position, dice, variant)
        steps = unpacked(plays[0]) if plays else ()
        return len(steps) < len(dice_to_play(dice)) and not has_won(variant.after(position, steps).mover)

    return sum(ways_to_roll(dice) for dice in ALL_ROLLS if is_blocked(dice))


def ways_to_roll(dice: Dice) -> int:
    return 1 if dice[0] == dice[1] else 2


def points_held(side: Side) -> set[int]:
    return {point for point in range(1, BAR) if side[point] > 1}


def home_points(side: Side) -> int:
    return sum(side[point] > 1 for point in HOME)


def exposed_blots(position: Position) -> list[int]:
    """List the mover's lone checkers that an opposing checker has still to pass."""
    return [point for point in range(BAR - rearmost(position.opponent) + 1, BAR) if position.mover[point] == 1]


def anchor(side: Side) -> int | None:
    """Return the most advanced point that a side holds in the opponent's home board."""
    return next((point for point in FAR_HOME if side[point] > 1), None)


def back_checkers(side: Side) -> int:
    """Count a side's checkers on the bar and in the opponent's home board."""
    return sum(side[FAR_HOME.start :])


def prime(position: Position, variant: Variant = STANDARD) -> int:
    """Return the length of the mover's longest row of points that an opposing checker has still to pass."""
    closed, _ = OPPOSING_POINTS[variant.lone_checker](position.flipped())
    row, length = closed & (1 << rearmost(counts(position.opponent))) - 1, 0
    while row:
        row, length = row & row >> 1, length + 1
    return length


def race_lead(position: Position) -> int:
    """Return by how many pips the mover leads; negative when behind."""
    return pips(position.opponent) - pips(position.mover)


def deep_checkers(side: Side) -> int:
    """Count the checkers on a side's 1-point and 2-point, which can hardly be used again."""
    return side[1] + side[2]


def outside_home(side: Side) -> int:
    return sum(side[HOME.stop :])


def crossovers(side: Side) -> int:
    """Count the times that a side's checkers must cross into another quarter of the board before all are home."""
    return sum((point - 1) // 6 * count for point, count in enumerate(side) if point != OFF)


def pips_to_home(side: Side) -> int:
    """Count the pips that would bring every checker to the 6-point."""
    return sum((point - 6) * count for point, count in enumerate(side) if point > 6)


def gaps(side: Side) -> int:
    """Count the empty home points below a side's rearmost checker."""
    return sum(not side[point] for point in HOME if point < rearmost(side))


def builders(side: Side, target: int) -> int:
    """Count the points, within one die of `target`, that have a checker to spare: a blot, or a third one."""
    return sum(side[point] not in (0, 2) for point in range(target + 1, target + 7))

"""A game's rules as they stand for one turn."""

from barpoint.rules import steps
from barpoint.rules.dice import Dice, dice_to_play
from barpoint.rules.position import Position, Side
from barpoint.rules.variant import PlayRule, StepRule, Variant


class TurnRules:
    """What stays the same while a roll is played: the closed points, and the game's rules that can come into it."""

    def __init__(self, position: Position, dice: Dice, variant: Variant) -> None:
        self.dice = dice_to_play(dice)
        self.own = steps.free(position.mover)
        """The mask of the mover's points at the start, without those where the checker is pinned."""
        self.closed, self.lone = _opposing_points(position, variant)
        self.step_rules: list[tuple[StepRule, int]] = [
            (rule, prepared) for rule in variant.step_rules if (prepared := rule.prepare(position, dice))
        ]
        self.play_rules: list[tuple[PlayRule, int]] = [
            (rule, points) for rule in variant.play_rules if self._could_hold(points := rule.points(position))
        ]

    def sources(self, side: Side, own: int, die: int) -> int:
        """Return the mask of the points from which `die` can be played, without regard to the rest of the play."""
        movable = steps.sources(own, self.closed, die)
        for rule, prepared in self.step_rules:
            movable &= ~rule.forbids(prepared, side, own, die)
        return movable

    def _could_hold(self, points: int) -> bool:
        """Whether a play could end on all these points, by a quick test that may say yes wrongly."""
        reach = self.own
        for die in self.dice:
            reach |= reach >> die & ~self.closed
        return bool(points) and not points & ~reach and (points & ~self.own).bit_count() <= len(self.dice)


def _opposing_points(position: Position, variant: Variant) -> tuple[int, int]:
    """Return the masks of the points that are closed to the mover, and of the open ones with one opposing checker."""
    if variant.lone_checker == "pinned":
        closed = steps.closed_by_pins(position)
        return closed, steps.opposing(position.opponent) & ~closed
    if variant.lone_checker == "closes":
        return steps.half_turn(steps.occupied(position.opponent)), 0
    return steps.blocked(position), steps.blots(position)

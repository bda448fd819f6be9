"""A game's rules as they stand for one turn."""

from collections.abc import Sequence

from barpoint.rules.dice import Dice, dice_to_play
from barpoint.rules.position import Position
from barpoint.rules.steps import blocked, blots, closed_by_pins, free, half_turn, occupied, opposing, sources
from barpoint.rules.variant import PlayRule, StepRule, Variant

STRUCK_OUT = -1
"""The rank of a play that a rule forbids."""


def rank_of(pips: int, own: int, play_rules: Sequence[tuple[int, bool]]) -> int:
    """Rank a way to end a turn, on the points in `own`. The legal plays are those of the highest rank.

    It is twice the pips of the dice used, and one more if the play keeps the rules that hold only where possible. Each
    of `play_rules` is a `PlayRule`'s points this turn, and its `if_possible`.
    """
    rank = 2 * pips + 1
    for points, if_possible in play_rules:
        if points and own & points == points:
            if not if_possible:
                return STRUCK_OUT
            rank = 2 * pips
    return rank


class TurnRules:
    """What stays the same while a roll is played: the closed points, and the game's rules that can come into it."""

    def __init__(self, position: Position, dice: Dice, variant: Variant) -> None:
        self.dice = dice_to_play(dice)
        self.own = free(position.mover)
        """The mask of the mover's points at the start, without those where the checker is pinned."""
        self.closed, self.lone = OPPOSING_POINTS[variant.lone_checker](position)
        self.step_rules: list[tuple[StepRule, int]] = [
            (rule, prepared) for rule in variant.step_rules if (prepared := rule.prepare(position, dice))
        ]
        self.play_rules: list[tuple[PlayRule, int]] = [
            (rule, points) for rule in variant.play_rules if self._could_hold(points := rule.points(position))
        ]
        self.walls = [(points, rule.if_possible) for rule, points in self.play_rules]
        """The play rules, as `rank_of` takes them."""

    def sources(self, side: Sequence[int], own: int, die: int) -> int:
        """Return the mask of the points from which `die` can be played, without regard to the rest of the play."""
        movable = sources(own, self.closed, die)
        for rule, prepared in self.step_rules:
            movable &= ~rule.forbids(prepared, side, own, die)
        return movable

    def _could_hold(self, points: int) -> bool:
        """Whether a play could end on all these points, by a quick test that may say yes wrongly."""
        reach = self.own
        for die in self.dice:
            reach |= reach >> die & ~self.closed
        return bool(points) and not points & ~reach and (points & ~self.own).bit_count() <= len(self.dice)


def _where_hit(position: Position) -> tuple[int, int]:
    return blocked(position), blots(position)


def _where_pinned(position: Position) -> tuple[int, int]:
    closed = closed_by_pins(position)
    return closed, opposing(position.opponent) & ~closed


def _where_one_closes(position: Position) -> tuple[int, int]:
    return half_turn(occupied(position.opponent)), 0


OPPOSING_POINTS = {"hit": _where_hit, "pinned": _where_pinned, "closes": _where_one_closes}
"""By a lone checker's fate, a function that gives two masks: the closed points, and the open ones with a checker."""

"""Fevga: both sides go the same way round, one checker closes a point, and the first must run before others start."""

from collections.abc import Sequence

from barpoint.messages import tr
from barpoint.rules.dice import Dice
from barpoint.rules.position import CHECKERS, HEAD, OFF, Position, both_sides
from barpoint.rules.steps import half_turn, occupied, sources, span
from barpoint.rules.variant import PlayRule, StepRule, Variant

_PAST_THEIR_START = span(1, 11)
_OWN_QUARTER = span(19, 24)
_BEFORE_THEIR_START = span(6, 11)


def has_yet_to_pass(position: Position, _dice: Dice) -> int:
    """Whether no checker of the mover's has passed the opponent's start."""
    return not (position.mover[OFF] or occupied(position.mover) & _PAST_THEIR_START)


def held_for_the_runner(_yet_to_pass: int, side: Sequence[int], own: int, _die: int) -> int:
    """Return the mask of the start, if one checker has left it and none has passed the opponent's."""
    return 0 if side[HEAD] == CHECKERS or side[OFF] or own & _PAST_THEIR_START else 1 << HEAD


def own_quarter(_position: Position) -> int:
    return _OWN_QUARTER


def opposing_quarter(position: Position) -> int:
    return _BEFORE_THEIR_START if position.opponent[HEAD] else 0


def opposing_landings(position: Position) -> int:
    """Return the mask of every point on which a step of the opponent's could land, or 0 if they can bear off."""
    theirs, landings = occupied(position.opponent), 0
    for die in range(1, 7):
        movable = sources(theirs, 0, die) & ~held_for_the_runner(1, position.opponent, theirs, die)
        if movable & (2 << die) - 1:
            return 0
        landings |= movable >> die
    return half_turn(landings)


FEVGA = Variant(
    name="fevga",
    game="fevga",
    title=tr("Fevga"),
    start=both_sides({HEAD: 15}),
    pool="tavli",
    same_way=True,
    lone_checker="closes",
    step_rules=(
        StepRule(
            "runner",
            tr("Your first checker, the runner, must pass your opponent's start before another may leave."),
            has_yet_to_pass,
            held_for_the_runner,
        ),
    ),
    play_rules=(
        PlayRule(
            "own_quarter_wall", tr("You may not leave a wall on all six points of your first quarter."), own_quarter
        ),
        PlayRule(
            "opposing_quarter_wall",
            tr(
                "You may not leave a wall on the six points in front of your opponent's start while a checker is there."
            ),
            opposing_quarter,
        ),
        PlayRule(
            "no_step_left",
            tr("Your wall would leave your opponent no move at all, so you must open a point."),
            opposing_landings,
            if_possible=True,
        ),
    ),
    kinds=("normal", "gammon"),
    throws_afresh=True,
    winner_starts=True,
    cube="none",
)

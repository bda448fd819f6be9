"""Plakoto: a lone checker is pinned where it stands, and is not hit."""

from collections.abc import Sequence

from barpoint.messages import tr
from barpoint.rules.dice import Dice
from barpoint.rules.position import HEAD, PINNED, Position, both_sides
from barpoint.rules.scoring import Ending
from barpoint.rules.steps import closed_by_pins, free, sources
from barpoint.rules.variant import StepRule, Variant


def is_pinned(position: Position, _dice: Dice) -> int:
    return PINNED in position.mover


def bearing_off(_pinned: int, _side: Sequence[int], _own: int, die: int) -> int:
    """Return the mask of the points from which `die` would bear a checker off."""
    return (2 << die) - 1


def has_a_step(position: Position) -> bool:
    """Whether the mover has a step for any die."""
    own, closed, pinned = free(position.mover), closed_by_pins(position), PINNED in position.mover
    for die in range(1, 7):
        movable = sources(own, closed, die)
        if movable >> (die + 1) if pinned else movable:
            return True
    return False


def early_ending(position: Position) -> Ending | None:
    """End the game for a pinned mother, which is a side's last checker on its 24, or when nobody can move."""
    mine, theirs = position.mover[HEAD], position.opponent[HEAD]
    if mine == PINNED and theirs == PINNED:
        return Ending(None, "normal", "mother")
    if theirs == PINNED and not mine:
        return Ending("mover", "gammon", "mother")
    if mine == PINNED and not theirs:
        return Ending("opponent", "gammon", "mother")
    if has_a_step(position) or has_a_step(position.flipped()):
        return None
    return Ending(None, "normal", "deadlock")


PLAKOTO = Variant(
    name="plakoto",
    game="plakoto",
    title=tr("Plakoto"),
    start=both_sides({HEAD: 15}),
    pool="tavli",
    lone_checker="pinned",
    step_rules=(
        StepRule(
            "pinned_bear_off", tr("You cannot bear off while one of your checkers is pinned."), is_pinned, bearing_off
        ),
    ),
    early_ending=early_ending,
    kinds=("normal", "gammon"),
    throws_afresh=True,
    winner_starts=True,
    cube="none",
)

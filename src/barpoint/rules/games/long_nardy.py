"""Long nardy: both sides go the same way round, one checker closes a point, and one leaves the head in a turn."""

from collections.abc import Sequence

from barpoint.messages import tr
from barpoint.rules.dice import Dice
from barpoint.rules.position import BAR, CHECKERS, HEAD, OFF, Position, both_sides
from barpoint.rules.steps import half_turn, occupied
from barpoint.rules.variant import StepRule, Variant


def staying_on_the_head(position: Position, dice: Dice) -> int:
    """Return how many checkers must stay on the head this turn."""
    there = position.mover[HEAD]
    two_may_leave = there == CHECKERS and dice[0] == dice[1] and dice[0] in (3, 4, 6)
    return max(0, there - (2 if two_may_leave else 1))


def head_is_shut(staying: int, side: Sequence[int], _own: int, _die: int) -> int:
    return 1 << HEAD if side[HEAD] <= staying else 0


def has_wall(points: int) -> bool:
    """Whether six of the mover's points are neighbours on the opponent's path."""
    path = half_turn(points)
    threes = path & path >> 1 & path >> 2
    return threes & threes >> 3 != 0


def ahead_of_the_opponent(position: Position, dice: Dice) -> int:
    """Return the mask of the points that no opposing checker has reached, or 0 if this roll can make no wall there."""
    if position.opponent[OFF]:
        return 0
    theirs, reach = occupied(position.opponent), occupied(position.mover)
    ahead = half_turn((theirs & -theirs) - 1)
    for _ in range(2 if dice[0] == dice[1] else 1):
        reach |= reach >> dice[0]
        reach |= reach >> dice[1]
    return ahead if has_wall(reach & ahead) else 0


def making_a_wall(ahead: int, side: Sequence[int], own: int, die: int) -> int:
    """Return the mask of the points from which `die` would leave a wall with every opposing checker behind it."""
    walling = 0
    if has_wall((own | own >> die) & ahead):
        for source in range(1, BAR):
            if side[source]:
                staying = own if side[source] > 1 else own ^ 1 << source
                walling |= has_wall((staying | 1 << source >> die) & ahead) << source
    return walling


LONG_NARDY = Variant(
    name="long_nardy",
    game="long_nardy",
    title=tr("Long nardy"),
    start=both_sides({HEAD: 15}),
    pool="long_nardy",
    same_way=True,
    lone_checker="closes",
    step_rules=(
        StepRule("head", tr("No more checkers may leave the head in this turn."), staying_on_the_head, head_is_shut),
        StepRule(
            "wall",
            tr("You may not make a wall of six points with all your opponent's checkers behind it."),
            ahead_of_the_opponent,
            making_a_wall,
        ),
    ),
    kinds=("normal", "gammon"),
    cube="off",
)

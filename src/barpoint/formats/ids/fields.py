"""The limits and checks that all kinds of ID share."""

from barpoint.formats.errors import BadId
from barpoint.messages import tr
from barpoint.rules.dice import Dice
from barpoint.rules.position import Position
from barpoint.rules.scoring import has_won
from barpoint.rules.situation import MAX_CUBE, Situation
from barpoint.rules.variants import STANDARD, Variant

MOST_POINTS = 2**15 - 1
DEFAULT_MAX_CUBE = 1024
"""The cube's limit for an ID that names none. It is what eXtreme Gammon assumes."""


def checked_dice(first: int, second: int) -> Dice | None:
    if first == second == 0:
        return None
    if not (1 <= first <= 6 and 1 <= second <= 6):
        raise BadId(tr("No dice show {first} and {second}.", first=first, second=second))
    return max(first, second), min(first, second)


def checked_cube(cube: int) -> int:
    if cube < 1 or cube.bit_count() != 1:
        raise BadId(tr("No cube shows {cube}.", cube=cube))
    return cube


def checked_position(position: Position, rules: Variant = STANDARD) -> Position:
    if flaw := rules.flaw(position):
        raise BadId(tr("That position is impossible: {flaw}.", flaw=flaw))
    if all(map(has_won, position)):
        raise BadId(tr("That position is impossible: the board is empty."))
    return position


def checked_situation(situation: Situation) -> Situation:
    leader = max(situation.score.white, situation.score.orange)
    if situation.cube > MAX_CUBE:
        raise BadId(tr("The cube goes no higher than {most}.", most=MAX_CUBE))
    if max(leader, situation.length) > MOST_POINTS:
        raise BadId(tr("Scores and lengths go no higher than {most}.", most=MOST_POINTS))
    if 0 < situation.length <= leader:
        raise BadId(
            tr("A match to {length} is over once a player has {leader}.", length=situation.length, leader=leader)
        )
    if situation.crawford and leader != situation.length - 1:
        raise BadId(tr("It cannot be the Crawford game, because nobody is one point from winning."))
    return situation


def cube_power(cube: int) -> int:
    return cube.bit_length() - 1

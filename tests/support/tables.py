"""Tables put into a chosen state, with chosen dice to come."""

import itertools

from msgspec.structs import replace

from barpoint.rules.dice import roll
from barpoint.rules.position import side_of
from barpoint.rules.seats import Pair
from barpoint.table.state import DoubleOrRoll, Moving


def arranged(table, *, white=None, orange=None, turn="white", dice=None, then=(), score=None, **game):
    """`turn` must move `dice`, or without them double or roll. Each side is {point: count} in its own numbers.

    `then` lists up to three rolls to come. They are real: the table's count of rolls skips to where they fall.
    """
    board, checkers = table.game.board, table.rules.checkers
    board = Pair(
        side_of(white, checkers) if white else board.white, side_of(orange, checkers) if orange else board.orange
    )
    seeds = table.seats.white.seed, table.seats.orange.seed
    rolls = next(
        n
        for n in itertools.count(table.rolls)
        if all(roll(table.secret, *seeds, n + ahead) == wanted for ahead, wanted in enumerate(then))
    )
    phase = Moving(turn, dice, table.deadline) if dice else DoubleOrRoll(turn, table.deadline)
    game = replace(table.game, board=board, **game)
    return replace(table, game=game, phase=phase, rolls=rolls, score=Pair(*score) if score else table.score)

"""The `Evaluator` that runs on Barpoint's own nets, for every game and on every machine."""

from collections.abc import Sequence

import numpy as np

from barpoint.engine.game_plan import game_plan
from barpoint.engine.own.boards import Floats, boards_of, flipped, positions_of, results_of
from barpoint.engine.own.tree import Tree
from barpoint.engine.stakes import after_take, equity_of_take
from barpoint.engine.value import MoveFilter, PositionType, Value
from barpoint.rules.dice import ALL_ROLLS, Dice
from barpoint.rules.position import Position
from barpoint.rules.seats import other
from barpoint.rules.situation import Situation

RACE_ERROR = 0.002
_MOST_POSITIONS = 60_000
"""About how many positions a move's deepest search may value. It is counted in positions, and not in seconds, so that
every machine makes the same play."""
_ROLL_COST = 3
"""What looking at one roll costs beyond its plays, in positions."""


def before_roll(situation: Situation, plies: int) -> Value:
    tree = Tree(situation)
    level = tree.after(boards_of([situation.position.flipped()]))
    return _values(*tree.before_roll(level, situation.turn, plies))[0]


def after_plays(situation: Situation, afters: Sequence[Position], plies: int) -> list[Value]:
    tree = Tree(situation)
    values = _values(*tree.before_roll(tree.after(boards_of(afters)), other(situation.turn), plies))
    return [value.flipped() for value in values]


def best_plays(situation: Situation, rolls: Sequence[Dice]) -> list[tuple[Position, Value]]:
    tree = Tree(situation)
    level = tree.best_plays(boards_of([situation.position]), situation.turn, tuple(rolls))
    values = _values(*tree.before_roll(level, other(situation.turn), 1))
    return [(after, value.flipped()) for after, value in zip(positions_of(flipped(level.boards)), values, strict=True)]


def cube_values(situation: Situation, plies: int) -> tuple[Value, float]:
    tree = Tree(situation)
    equities, chances = tree.rolling(tree.after(boards_of([situation.position.flipped()])), situation.turn, plies)
    if double := tree.cubes[0][situation.turn].double:
        taken = float(equities[0, double.taken])
    else:
        # A record may hold a double that its rules did not allow, or that could gain nothing.
        taken = before_roll(after_take(situation), plies).equity
    return _values(equities, chances)[0], equity_of_take(situation, taken)


def move_filters(situation: Situation, search: str) -> Sequence[MoveFilter]:
    if search == "narrow":
        return MoveFilter(2, 6, 0.08), MoveFilter(1, 1, 0)
    # A play's third ply is about 21 times the plays that the mover has now, over all rolls.
    plays = len(results_of(situation.rules, boards_of([situation.position])).boards)
    most = _MOST_POSITIONS // (len(ALL_ROLLS) * (plays + _ROLL_COST * len(ALL_ROLLS)))
    return MoveFilter(6, 16, 0.12), MoveFilter(1, min(max(most, 1), 5), 0.04)


def position_type(situation: Situation) -> PositionType:
    return game_plan(situation.position, situation.rules)


def play_out(situation: Situation, trials: int, seed: int) -> None:
    """Leave every rollout to `trials.play_out`."""


def _values(equities: Floats, chances: Floats) -> list[Value]:
    """Return the values with the situation's own cube."""
    wins, losses = np.cumsum(chances[:, :3], axis=1), np.cumsum(chances[:, :3:-1], axis=1)
    return [Value(*row) for row in np.column_stack([equities[:, 0], wins[:, ::-1], losses[:, ::-1]]).tolist()]

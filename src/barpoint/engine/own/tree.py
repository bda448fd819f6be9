"""Searching many positions at once: every roll and its best play, ply by ply, and then the cube on the way back."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from barpoint.engine.own.boards import ROLL_CHANCES, SIDE, Boards, Floats, Indices, Results, flipped, results_of
from barpoint.engine.own.cube import CubeModel, efficiency
from barpoint.engine.own.net import shipped_net
from barpoint.engine.race_table import with_doubles
from barpoint.engine.stakes import Stakes, cube_of, cubes_from, stakes_with
from barpoint.rules.dice import ALL_ROLLS, Dice
from barpoint.rules.seats import Pair, Seat, other
from barpoint.rules.situation import Situation
from barpoint.rules.variant import GameName


class Level(NamedTuple):
    """Positions before a roll, with the net's chances for the side on roll."""

    boards: Boards
    chances: Floats
    over: NDArray[np.bool_]

    def rows(self, index: Indices | NDArray[np.bool_]) -> "Level":
        return Level(self.boards[index], self.chances[index], self.over[index])


class Tree:
    """Searches with one situation's game, cube and score. Plays are chosen for that cube, whatever doubles follow."""

    def __init__(self, situation: Situation) -> None:
        self._game, self._variant = situation.variant, situation.rules
        self.cubes = _stakes(cube_of(situation))

    def after(self, afters: Boards) -> Level:
        """Return the positions that these plays leave."""
        return _after(self._game, afters)

    def best_plays(self, boards: Boards, seat: Seat, rolls: tuple[Dice, ...] = ALL_ROLLS) -> Level:
        """Return the position after `seat`'s best play of each roll on each board."""
        results, level = _all_plays(self._game, boards.tobytes(), rolls)
        # Among equal equities, as when only the win counts and it is certain, prefer more points.
        tie_break = 1e-4 * (level.chances[:, :2].sum(axis=1) - level.chances[:, 4:].sum(axis=1))
        return level.rows(results.best(-self._estimates(level, other(seat), 1)[:, 0] - tie_break))

    def rolling(self, level: Level, seat: Seat, plies: int) -> tuple[Floats, Floats]:
        """Return `seat`'s equities if it rolls without doubling, with a column for each cube, and its chances."""
        equities, chances = self._estimates(level, seat, len(self.cubes)), level.chances.copy()
        if plies > 1 and (live := ~level.over).any():
            replies = self.before_roll(self.best_plays(level.boards[live], seat), other(seat), plies - 1)
            opposing_equities, opposing_chances = (
                ROLL_CHANCES @ each.reshape(-1, len(ALL_ROLLS), each.shape[1]) for each in replies
            )
            equities[live], chances[live] = -opposing_equities, opposing_chances[:, ::-1]
        return equities, chances

    def before_roll(self, level: Level, seat: Seat, plies: int) -> tuple[Floats, Floats]:
        """Do what `rolling` does, for a seat that may double first."""
        equities, chances = self.rolling(level, seat, plies)
        doubling = with_doubles(equities, [cube[seat] for cube in self.cubes])
        return np.where(level.over[:, None], equities, doubling), chances

    def _estimates(self, level: Level, seat: Seat, cubes: int) -> Floats:
        """Return the equities without a search, for the first few cubes."""
        model = CubeModel(self.cubes, seat, level.chances)
        dead = np.column_stack([model.dead(cube) for cube in range(cubes)])
        if len(self.cubes) == 1:
            return dead
        live = np.column_stack([model.live(cube) for cube in range(cubes)])
        return dead + (efficiency(self._variant, level.boards) * ~level.over)[:, None] * (live - dead)


@lru_cache(64)
def _stakes(cube: Situation) -> list[Pair[Stakes]]:
    return stakes_with(cubes_from(cube))


def _after(game: GameName, afters: Boards) -> Level:
    chances, over = shipped_net(game).after_play(afters)
    return Level(flipped(afters), chances[:, ::-1], over)


@lru_cache(4)  # luck, the cube and a rollout's two games all ask about the same rolls
def _all_plays(game: GameName, boards: bytes, rolls: tuple[Dice, ...]) -> tuple[Results, Level]:
    net = shipped_net(game)
    results = results_of(net.variant, np.frombuffer(boards, np.int8).reshape(-1, 2 * SIDE), rolls)
    return results, _after(game, results.boards)

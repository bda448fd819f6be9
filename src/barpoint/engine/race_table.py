"""Solving a short race exactly: the equity of every pair of positions that the two sides can reach, with each cube.

This module needs numpy, which is slow to load, so import it only in a worker.
"""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from barpoint.engine.stakes import Stakes
from barpoint.rules.dice import ALL_ROLLS, Dice, dice_to_play
from barpoint.rules.position import OFF, Side, pips
from barpoint.rules.scoring import has_won, kind_of_loss
from barpoint.rules.seats import SEATS, Pair, Seat
from barpoint.rules.steps import occupied, points_in, sources

_Equities = NDArray[np.float32]
"""Equities indexed by one side's position, then the cube, then the other side's position."""

_ROLL_CHANCES = np.array([len(set(dice)) / 36 for dice in ALL_ROLLS], dtype=np.float32)


class RaceTable:
    """The exact equities of every pair of positions that can follow `starts`, for each cube and either turn."""

    def __init__(self, starts: Pair[Sequence[Side]], cubes: Sequence[Pair[Stakes]]) -> None:
        self._sides = Pair(_Positions(starts.white), _Positions(starts.orange))
        white, orange = self._sides.white, self._sides.orange
        whites, oranges = ([cube[seat] for cube in cubes] for seat in SEATS)
        shape = len(white.sides), len(cubes), len(orange.sides)
        white_rolls, orange_rolls = np.empty(shape, np.float32), np.empty(shape, np.float32)
        white_lost, orange_rolls[0] = _losses(white.sides, oranges), _losses(orange.sides, whites).T
        white_rolls[0] = 1
        orange_choices = _Choices(orange.plays)
        # Every play lowers the pip count, so positions with the same count depend only on those already solved.
        for level in white.levels()[1:]:
            white_rolls[level] = with_doubles(_Choices(white.plays[level]).average(orange_rolls), whites)
            white_rolls[level, :, 0] = white_lost[level]
            replies = orange_choices.average(np.ascontiguousarray(white_rolls[level].T))
            orange_rolls[level] = with_doubles(replies, oranges).T
        self._equities = Pair(white_rolls, orange_rolls)

    def holds(self, seat: Seat, side: Side) -> bool:
        return side in self._sides[seat].index

    def equity(self, board: Pair[Side], turn: Seat, cube: int) -> float:
        """Return the equity of the player on roll, who may still double. `cube` is an index into the cubes."""
        white, orange = (self._sides[seat].index[board[seat]] for seat in SEATS)
        return float(self._equities[turn][white, cube, orange])

    def plays(self, seat: Seat, side: Side) -> dict[Dice, list[Side]]:
        positions = self._sides[seat]
        plays = positions.plays[positions.index[side]]
        return {dice: [positions.sides[after] for after in play] for dice, play in zip(ALL_ROLLS, plays, strict=True)}


def quickest_plays(start: Side) -> dict[Side, dict[Dice, Side]]:
    """For each position that a side can reach, the play of each roll that bears off in the fewest rolls on average."""
    positions = _Positions([start])
    rolls_left, quickest = [0.0], {}
    for side, plays in zip(positions.sides[1:], positions.plays[1:], strict=True):
        best = [min(afters, key=rolls_left.__getitem__) for afters in plays]
        rolls_left.append(1 + float(_ROLL_CHANCES @ [rolls_left[after] for after in best]))
        quickest[side] = {dice: positions.sides[after] for dice, after in zip(ALL_ROLLS, best, strict=True)}
    return quickest


class _Positions:
    """Every position that one side can reach, by rising pip count, so that the first has every checker off."""

    def __init__(self, starts: Sequence[Side]) -> None:
        steps: dict[Side, list[list[Side]]] = {}
        waiting = set(starts)
        while waiting:
            side = waiting.pop()
            steps[side] = [_after_die(side, die) for die in range(1, 7)]
            waiting.update(after for results in steps[side] for after in results if after not in steps)
        self.sides = sorted(steps, key=pips)
        self.index = {side: index for index, side in enumerate(self.sides)}
        by_die = {
            die: [[self.index[after] for after in steps[side][die - 1]] for side in self.sides] for die in range(1, 7)
        }

        def results(start: int, dice: Sequence[int]) -> set[int]:
            reached = {start}
            for die in dice:
                onward = by_die[die]
                reached = {after for before in reached for after in onward[before]}
            return reached

        orders = [{dice_to_play(dice), dice_to_play(dice)[::-1]} for dice in ALL_ROLLS]
        self.plays = [
            [tuple({after for order in roll for after in results(start, order)}) for roll in orders]
            for start in range(len(self.sides))
        ]
        """For each position and roll, the positions that it can be played to."""

    def levels(self) -> list[slice]:
        """The runs of positions with one pip count."""
        runs = (list(run) for _, run in groupby(self.sides, key=pips))
        return [slice(self.index[run[0]], self.index[run[-1]] + 1) for run in runs]


def _after_die(side: Side, die: int) -> list[Side]:
    if has_won(side):
        return [side]
    results = []
    for point in points_in(sources(occupied(side), 0, die)):
        after = list(side)
        after[point] -= 1
        after[max(point - die, OFF)] += 1
        results.append(tuple(after))
    return results


class _Choices:
    """Some positions' plays, laid out so that numpy can choose for every roll of each at once."""

    def __init__(self, plays: Sequence[Sequence[tuple[int, ...]]]) -> None:
        rolls = [roll for position in plays for roll in position]
        order = np.argsort([-len(roll) for roll in rolls])
        self._unsorted = np.argsort(order).reshape(len(plays), len(ALL_ROLLS))
        # Each roll's first play, then the second of those that have two, and so on.
        self._columns = []
        longest_first = [rolls[index] for index in order]
        for place in range(len(longest_first[0])):
            while len(longest_first[-1]) <= place:
                longest_first.pop()
            self._columns.append(np.array([roll[place] for roll in longest_first]))

    def average(self, opponents: _Equities) -> _Equities:
        """Return the equities of rolling and making the best play, given the opponent's equities after a play."""
        least = opponents[self._columns[0]]
        for column in self._columns[1:]:
            so_far = least[: len(column)]
            np.minimum(so_far, opponents[column], out=so_far)
        average: _Equities = np.einsum("r,prcq->pcq", -_ROLL_CHANCES, least[self._unsorted])
        return average


def _losses(sides: Sequence[Side], winner: Sequence[Stakes]) -> NDArray[np.float32]:
    """Return the equity of having lost, by the loser's final position and the cube."""
    return np.array([[-stakes.wins[kind] for stakes in winner] for kind in map(kind_of_loss, sides)], np.float32)


def with_doubles(rolling: _Equities, cubes: Sequence[Stakes]) -> _Equities:
    """Return the equities when the player may double first, given those of simply rolling."""
    best = rolling.copy()
    for index, (_, double) in enumerate(cubes):
        if double:
            take = double.scale * rolling[:, double.taken] + double.shift
            answered = np.minimum(take, 1)
            if double.beavered is not None:
                answered = np.minimum(answered, 4 * rolling[:, double.beavered])
            best[:, index] = np.maximum(rolling[:, index], answered)
    return best

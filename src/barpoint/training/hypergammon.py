"""Solving hypergammon without a cube exactly, by value iteration over its eight million positions.

Every roll's results are listed once and kept, which takes about 5 GB of memory.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from math import comb
from typing import Any

import numpy as np

from barpoint.engine.own.boards import FINAL_CHANCES, RESULT_POINTS, ROLL_CHANCES, SIDE, Boards, Floats, Indices
from barpoint.rules.dice import ALL_ROLLS
from barpoint.rules.position import BAR, OFF
from barpoint.rules.variant import Variant
from barpoint.training.compiler import kernel
from barpoint.training.referee import referee, workspace

SWEEPS = 49
"""After so many, a sweep changes no equity by more than 0.00001."""
_ROLLS = np.array(ALL_ROLLS)
_CHOOSE = np.array([[comb(number, chosen) for chosen in range(4)] for number in range(SIDE + 3)])


@kernel
def _number(side: Any) -> int:
    """Return a side's place among all sides with as many checkers."""
    number = placed = 0
    for point in range(SIDE):
        for _ in range(side[point]):
            placed += 1
            number += _CHOOSE[point + placed - 1, placed]
    return number


@kernel
def _look_up(table: Floats, boards: Boards, chances: Floats) -> None:
    for index in range(len(boards)):
        found = table[_number(boards[index, :SIDE]), _number(boards[index, SIDE:])]
        for result in range(6):
            chances[index, result] = found[result]


def exact_chances(table: Floats, boards: Boards) -> Floats:
    """Return the chances of the side on roll, from a solved table."""
    chances = np.empty((len(boards), 6), np.float32)
    _look_up(table, boards, chances)
    return chances


class Solver:
    def __init__(self, variant: Variant) -> None:
        """Take hypergammon, or the same game with fewer checkers."""
        placings = combinations_with_replacement(range(SIDE), variant.checkers)
        self._sides = np.array(
            sorted((np.bincount(each, minlength=SIDE).astype(np.int8) for each in placings), key=_number)
        )
        self._variant, size = variant, len(self._sides)
        self.table = np.zeros((size, size, 6), np.float32)
        """The chances of the side on roll, by its number and its opponent's."""
        self._equities = np.zeros((size, size), np.float32)
        self._choices: list[tuple[int, Indices, Any, Any]] = []
        result, won = referee(variant).result, _number(np.array([variant.checkers] + [0] * BAR))
        for loser, side in enumerate(self._sides):
            self.table[loser, won] = FINAL_CHANCES[result(np.concatenate([self._sides[won], side]))][::-1]
        self._equities[:] = self.table @ RESULT_POINTS

    def list_plays(self) -> Iterator[float]:
        """List every position's plays, and yield the share that is done."""
        lister, sides = _lister(self._variant), self._sides
        (found, afters), results = workspace(), np.empty(len(sides) * len(_ROLLS) * 20, np.int32)
        order = np.argsort(sides @ np.arange(SIDE), kind="stable")[1:]
        for done, opponent in enumerate(order):
            movers = order[~(sides[order, 1:BAR] * sides[opponent, BAR - 1 : OFF : -1]).any(axis=1)]
            boards = np.hstack([sides[movers], np.tile(sides[opponent], (len(movers), 1))])
            counts = np.empty((len(movers), len(_ROLLS)), np.uint8)
            total = lister(boards, len(sides), found, afters, counts, results)
            self._choices.append((opponent, movers, counts, results[:total].copy()))
            yield (done + 1) / len(order)

    def sweep(self) -> float:
        """Value every position again, and return the largest change."""
        flat = self.table.reshape(-1, 6), self._equities.reshape(-1)
        return max(_sweep(*flat, len(self._sides), *choices) for choices in self._choices)


def _lister(variant: Variant) -> Any:
    play = referee(variant).play

    @kernel
    def list_results(boards: Boards, size: int, found: Indices, afters: Boards, counts: Any, results: Any) -> int:
        total = 0
        for index in range(len(boards)):
            for roll in range(len(_ROLLS)):
                counts[index, roll] = play(boards[index], _ROLLS[roll, 0], _ROLLS[roll, 1], found, afters)
                for after in range(counts[index, roll]):
                    results[total] = _number(afters[after, SIDE:]) * size + _number(afters[after, :SIDE])
                    total += 1
        return total

    return list_results


@kernel
def _sweep(
    table: Floats, equities: Floats, size: int, opponent: int, movers: Indices, counts: Any, results: Any
) -> float:
    start, largest = 0, 0.0
    for index in range(len(movers)):
        position, equity = movers[index] * size + opponent, 0.0
        sums = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
        for roll in range(len(_ROLLS)):
            best = results[start]
            least = equities[best]
            for choice in range(start + 1, start + counts[index, roll]):
                other = results[choice]
                best, least = (other if equities[other] < least else best), min(least, equities[other])
            start += counts[index, roll]
            chance, row = ROLL_CHANCES[roll], table[best]
            equity -= chance * least
            a, b, c, d, e, f = sums
            sums = (
                a + chance * row[5],
                b + chance * row[4],
                c + chance * row[3],
                d + chance * row[2],
                e + chance * row[1],
                f + chance * row[0],
            )
        largest = max(largest, abs(equity - equities[position]))
        equities[position] = equity
        for result in range(6):
            table[position, result] = sums[result]
    return largest

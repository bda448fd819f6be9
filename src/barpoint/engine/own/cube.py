"""The cube's worth where a search ends, by Janowski's model, for money, at any score and under any limit.

A position's equity lies between that with a dead cube and that with a live one, which is always turned at the moment
when the opponent could take or pass. With a live cube the equity is a straight line in the chance to win, between the
two players' cash points.
"""

from collections.abc import Sequence

import numpy as np

from barpoint.engine.own.boards import SIDE, Boards, Floats
from barpoint.engine.stakes import Stakes
from barpoint.engine.value import PASS
from barpoint.rules.scoring import KINDS
from barpoint.rules.seats import Pair, Seat, other
from barpoint.rules.variant import Variant

_REDOUBLES = 4
"""How many doubles ahead a cash point looks. Each counts a quarter as much as the last."""
_TINY = 1e-6
_CONTACT, _SHORT_RACE, _LONG_RACE, _FEW_CHECKERS = 0.68, 0.6, 0.7, 0.6
"""Cube efficiencies: how near a real cube's worth comes to a live one's. It is less where one roll changes more."""


def efficiency(variant: Variant, boards: Boards) -> Floats:
    sides, points = np.abs(boards).reshape(-1, 2, SIDE), np.arange(SIDE)
    if variant.checkers <= 3:
        return np.full(len(boards), _FEW_CHECKERS, np.float32)
    in_contact = variant.in_contact(*((sides > 0) * points).max(axis=2).T)
    in_race = np.interp(sides[:, 0] @ points, [40, 120], [_SHORT_RACE, _LONG_RACE])
    return np.where(in_contact, _CONTACT, in_race).astype(np.float32)


class CubeModel:
    """Equities of many positions, from the chances of `seat`, which is on roll in them."""

    def __init__(self, cubes: Sequence[Pair[Stakes]], seat: Seat, chances: Floats) -> None:
        self._cubes, self._seat = cubes, seat
        self._results = {seat: chances[:, 2::-1], other(seat): chances[:, 3:]}
        self._wins: dict[Seat, Floats] = {each: results.sum(axis=1) for each, results in self._results.items()}

    def dead(self, cube: int) -> Floats:
        """Return the equities if the game is played out with the cube of this number."""
        return self._gain(cube, self._seat) - self._gain(cube, other(self._seat))

    def live(self, cube: int) -> Floats:
        """Return the equities if the cube is perfectly efficient."""
        seat, win = self._seat, self._wins[self._seat]
        won, lost = self._mean_win(cube, seat), self._mean_win(cube, other(seat))
        high, at_high = self._cash_point(cube, seat, _REDOUBLES)
        opposing, at_opposing = self._cash_point(cube, other(seat), _REDOUBLES)
        low, at_low = 1 - opposing, -at_opposing
        below, above = _line(win, 0, -lost, low, at_low), _line(win, high, at_high, 1, won)
        return np.where(win < low, below, np.where(win > high, above, _line(win, low, at_low, high, at_high)))

    def _gain(self, cube: int, seat: Seat) -> Floats:
        worths: Floats = np.array([self._cubes[cube][seat].wins[kind] for kind in KINDS], np.float32)
        gain: Floats = self._results[seat] @ worths
        return gain

    def _mean_win(self, cube: int, seat: Seat) -> Floats:
        return (self._gain(cube, seat) + _TINY) / (self._wins[seat] + _TINY)

    def _cash_point(self, cube: int, seat: Seat, redoubles: int) -> tuple[Floats, Floats]:
        """Return the chance to win at which `seat` ends the game, by a double or else on the board, and its equity."""
        double, ones = self._cubes[cube][seat].double, np.ones_like(self._wins[seat])
        if double is None or not redoubles:
            return ones, self._mean_win(cube, seat)
        opposing, at_opposing = self._cash_point(double.taken, other(seat), redoubles - 1)
        break_even = (PASS - double.shift) / double.scale
        point = _line(break_even, -at_opposing, 1 - opposing, self._mean_win(double.taken, seat), 1)
        return point.clip(0, 1), ones * PASS


def _line(x: Floats | float, x0: Floats | float, y0: Floats, x1: Floats | float, y1: Floats | float) -> Floats:
    """Return the height at `x` of the line through two points, of which the first is on the left."""
    return np.asarray(y0 + (y1 - y0) * (x - x0) / np.maximum(x1 - x0, _TINY), np.float32)

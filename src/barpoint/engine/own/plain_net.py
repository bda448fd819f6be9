"""A small net that sees only the raw board: 100 sigmoid units, as in TD-Gammon and Palamedes.

It values the board that a play leaves, for the side that played. Its outputs are a win, a gammon won and a gammon lost.
"""

from typing import Any, NamedTuple

import numpy as np

from barpoint.engine.own.boards import Boards, Floats, chances_from
from barpoint.rules.position import CHECKERS, PINNED

CODES = np.array(
    [[n > 0, n > 1, n > 2, max(n - 3, 0) / 2, n == PINNED] for n in range(PINNED, CHECKERS + 1)], np.float32
)
"""The inputs for one point, by its count less PINNED."""
_HALF, _LIMIT, _NINE, _TWENTY_SEVEN = map(np.float32, (0.5, 3, 9, 27))


class PlainNet(NamedTuple):
    first: Floats
    """A row for each input, and last the biases."""
    second: Floats
    """A row for each output, with its bias last."""

    def after_play(self, afters: Boards) -> Floats:
        """Return a row of chances for each board."""
        inputs = CODES.take(afters - PINNED, axis=0).reshape(len(afters), -1)
        units = sigmoid(inputs @ self.first[:-1] + self.first[-1])
        win, gammon, lost_gammon = 1 / (1 + np.exp(-(self.second[:, :-1] @ units.T + self.second[:, -1:])))
        return chances_from(win, gammon, 0 * win, lost_gammon, 0 * win)


def sigmoid(total: Any) -> Any:
    """Return the logistic function, by a Padé approximant that a processor computes for many units at once."""
    half = np.minimum(np.maximum(total * _HALF, -_LIMIT), _LIMIT)
    square = half * half
    return _HALF + _HALF * half * (_TWENTY_SEVEN + square) / (_TWENTY_SEVEN + _NINE * square)

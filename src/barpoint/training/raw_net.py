"""A `PlainNet` that learns, compiled to value a play in a fraction of a microsecond.

Trained by TD(0) it is the baseline that the shipped nets are measured against. While those train, it learns to imitate
them, and spares them the plays that are plainly bad.
"""

from typing import Any, NamedTuple

import numpy as np

from barpoint.engine.own.boards import FINAL_CHANCES, SIDE, Boards, Floats
from barpoint.engine.own.plain_net import CODES, sigmoid
from barpoint.rules.position import PINNED
from barpoint.training.compiler import compiled, kernel

UNITS = 100
_INPUTS = CODES.shape[1]
OUTPUTS = np.array([[1, 1, 1, 0, 0, 0], [1, 1, 0, 0, 0, 0], [0, 0, 0, 0, 1, 1]], np.float32).T
"""From a row of chances to the outputs: a win, a gammon won and a gammon lost."""
FINAL_OUTPUTS = FINAL_CHANCES @ OUTPUTS
_ONE = np.float32(1)
_sigmoid = compiled(sigmoid)


class RawNet(NamedTuple):
    first: Floats
    second: Floats
    scratch: Floats
    """The units' sums before a play, their sums or values after it, and their errors; then the outputs."""

    @classmethod
    def untrained(cls, chance: np.random.Generator) -> "RawNet":
        first, second = (
            chance.uniform(-0.1, 0.1, shape) for shape in ((2 * SIDE * _INPUTS + 1, UNITS), (3, UNITS + 1))
        )
        return cls.of(first, second)

    @classmethod
    def of(cls, first: Any, second: Any) -> "RawNet":
        return cls(first.astype(np.float32), second.astype(np.float32), np.zeros((4, UNITS), np.float32))


@kernel
def look_at(net: RawNet, board: Boards) -> None:
    """Sum the units' inputs for a board, so that `equity` need only add what a play changes."""
    sums = net.scratch[0]
    for unit in range(UNITS):
        sums[unit] = net.first[-1, unit]
    for cell in range(2 * SIDE):
        if board[cell]:
            for index in range(_INPUTS):
                code = CODES[board[cell] - PINNED, index]
                if code != 0:
                    row = net.first[cell * _INPUTS + index]
                    for unit in range(UNITS):
                        sums[unit] += code * row[unit]


@kernel
def equity(net: RawNet, board: Boards, after: Boards) -> Any:
    """Return the equity after a play from the board last looked at, and leave the outputs in `scratch[3]`."""
    before, sums, outputs = net.scratch[0], net.scratch[1], net.scratch[3]
    for unit in range(UNITS):
        sums[unit] = before[unit]
    changed: Any = 0
    for cell in range(2 * SIDE):
        changed |= np.int64(after[cell] != board[cell]) << cell
    while changed:
        cell = changed.bit_length() - 1
        changed ^= 1 << cell
        for index in range(_INPUTS):
            change = CODES[after[cell] - PINNED, index] - CODES[board[cell] - PINNED, index]
            if change != 0:
                row = net.first[cell * _INPUTS + index]
                for unit in range(UNITS):
                    sums[unit] += change * row[unit]
    win, gammon, lost = net.second[0, UNITS], net.second[1, UNITS], net.second[2, UNITS]
    for unit in range(UNITS):
        sums[unit] = _sigmoid(sums[unit])
    for unit in range(UNITS):
        win += net.second[0, unit] * sums[unit]
        gammon += net.second[1, unit] * sums[unit]
        lost += net.second[2, unit] * sums[unit]
    for index, total in enumerate((win, gammon, lost)):
        outputs[index] = _ONE / (_ONE + np.exp(-total))
    return 2 * outputs[0] - 1 + outputs[1] - outputs[2]


@kernel
def learn(net: RawNet, after: Boards, target: Floats, rate: Any) -> None:
    """Move the outputs for a board towards `target`, by one step down the squared error."""
    look_at(net, after)
    equity(net, after, after)
    values, errors, outputs = net.scratch[1], net.scratch[2], net.scratch[3]
    for unit in range(UNITS):
        errors[unit] = 0
    for index in range(3):
        error = np.float32(rate) * (target[index] - outputs[index]) * outputs[index] * (_ONE - outputs[index])
        weights = net.second[index]
        for unit in range(UNITS):
            errors[unit] += error * weights[unit] * values[unit] * (_ONE - values[unit])
            weights[unit] += error * values[unit]
        weights[UNITS] += error
    for unit in range(UNITS):
        net.first[-1, unit] += errors[unit]
    for cell in range(2 * SIDE):
        if after[cell]:
            for index in range(_INPUTS):
                code = CODES[after[cell] - PINNED, index]
                if code != 0:
                    row = net.first[cell * _INPUTS + index]
                    for unit in range(UNITS):
                        row[unit] += code * errors[unit]

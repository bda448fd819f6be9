"""A second net, which guesses how lucky each roll would be.

Most of what a turn seems to teach is only its dice. The guesses are made to average zero over the rolls, so taking them
out of a target adds no bias, however poor they are, and leaves far less noise.
"""

import numpy as np

from barpoint.engine.own.boards import ROLL_CHANCES, Boards, Floats, Indices
from barpoint.engine.own.inputs import input_count, inputs_of
from barpoint.engine.own.net import BATCH, layer_outputs
from barpoint.rules.dice import ALL_ROLLS
from barpoint.rules.variant import Variant
from barpoint.training.adam import MINIBATCH, Adam

_UNITS = (160, 96)
_ROLL_NUMBERS = np.array([[ALL_ROLLS.index((max(a, b), min(a, b))) for a in range(1, 7)] for b in range(1, 7)])


class LuckNet:
    def __init__(self, variant: Variant, chance: np.random.Generator) -> None:
        self._variant = variant
        self.adam = Adam([input_count(variant), *_UNITS, len(ALL_ROLLS) * 6], chance)

    def luck(self, boards: Boards, before: Floats, dice: Indices, after: Floats, rate: float) -> Floats:
        """Guess what each board's roll adds to the chances `before` it, and only then learn from those `after` it."""
        rolls, luck = _ROLL_NUMBERS[dice[:, 0] - 1, dice[:, 1] - 1], np.empty_like(after)
        columns = np.arange(MINIBATCH)
        for batch in range(0, len(boards), BATCH):
            inputs = inputs_of(self._variant, boards[batch : batch + BATCH])
            for start in range(0, inputs.shape[1], MINIBATCH):
                part = slice(batch + start, batch + start + MINIBATCH)
                *outputs, shifts = layer_outputs(self.adam.latest, inputs[:, start : start + MINIBATCH])
                by_roll = np.exp(shifts.reshape(len(ALL_ROLLS), 6, -1).clip(-12, 12)) * (before[part].T + 1e-9)
                by_roll /= by_roll.sum(axis=1, keepdims=True)
                thrown = by_roll[rolls[part], :, columns]
                luck[part] = thrown - np.tensordot(ROLL_CHANCES, by_roll, 1).T
                error = np.zeros_like(by_roll)
                error[rolls[part], :, columns] = (thrown - after[part]) * (before[part] > 1e-6)
                error[rolls[part], :, columns] -= thrown * error[rolls[part], :, columns].sum(axis=1, keepdims=True)
                self.adam.step(outputs, error.reshape(len(shifts), -1), rate)
        return luck

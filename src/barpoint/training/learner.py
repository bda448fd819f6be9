"""Fitting a net to given chances, by their cross-entropy."""

import numpy as np

from barpoint.engine.own.boards import Boards, Floats, only_possible
from barpoint.engine.own.inputs import input_count, inputs_of
from barpoint.engine.own.net import BATCH, Net
from barpoint.rules.variant import Variant
from barpoint.training.adam import MINIBATCH, Adam


class Learner:
    def __init__(self, variant: Variant, units: tuple[int, ...], chance: np.random.Generator) -> None:
        self.adam = Adam([input_count(variant), *units, 6], chance)
        self._latest = Net(variant, self.adam.latest, {})
        self.net = Net(variant, self.adam.averaged, {})

    def fit(self, boards: Boards, chances: Floats, rate: float, chance: np.random.Generator) -> None:
        """Go once through boards and the chances of the side on roll, in a random order."""
        # The net rules out impossible gammons, so its weights would grow without end to match a teacher's.
        chances = only_possible(boards, chances)
        order = chance.permutation(len(boards))
        for batch in order[: len(order) // BATCH * BATCH].reshape(-1, BATCH):
            inputs, targets = inputs_of(self.net.variant, boards[batch]), chances[batch].T
            for start in range(0, BATCH, MINIBATCH):
                part = slice(start, start + MINIBATCH)
                *outputs, found = self._latest.activations(boards[batch[part]], inputs[:, part])
                self.adam.step(outputs, found - targets[:, part], rate)

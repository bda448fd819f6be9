"""Fitting a net to given chances, by their cross-entropy."""

import numpy as np

from barpoint.engine.own.boards import SIDE, Boards, Floats
from barpoint.engine.own.inputs import input_count, inputs_of
from barpoint.engine.own.net import BATCH, Net
from barpoint.rules.position import OFF
from barpoint.rules.variant import Variant
from barpoint.training.adam import MINIBATCH, Adam


class Learner:
    def __init__(self, variant: Variant, units: tuple[int, ...], chance: np.random.Generator) -> None:
        self.adam = Adam([input_count(variant), *units, 6], chance)
        self._latest = Net(variant, self.adam.latest, {})
        self.net = Net(variant, self.adam.averaged, {})

    def fit(self, boards: Boards, chances: Floats, rate: float, chance: np.random.Generator) -> None:
        """Go once through boards and the chances of the side on roll, in a random order."""
        chances = _only_possible(boards, chances)
        order = chance.permutation(len(boards))
        for batch in order[: len(order) // BATCH * BATCH].reshape(-1, BATCH):
            inputs, targets = inputs_of(self.net.variant, boards[batch]), chances[batch].T
            for start in range(0, BATCH, MINIBATCH):
                part = slice(start, start + MINIBATCH)
                *outputs, found = self._latest.activations(boards[batch[part]], inputs[:, part])
                self.adam.step(outputs, found - targets[:, part], rate)


def _only_possible(boards: Boards, chances: Floats) -> Floats:
    """Count a teacher's gammons against a side that has borne off as single games.

    The net rules them out, so its weights would grow without end in trying to match them.
    """
    chances = chances.copy()
    for loser, results in ((SIDE, chances), (0, chances[:, ::-1])):
        saved = boards[:, loser + OFF] > 0
        results[saved, 2] += results[saved, :2].sum(axis=1)
        results[saved, :2] = 0
    return chances

"""Layers of rectified units that learn by Adam."""

from itertools import pairwise
from typing import Any

import numpy as np

from barpoint.engine.own.boards import Floats
from barpoint.engine.own.net import Layers
from barpoint.training.compiler import kernel

MINIBATCH = 256
_FIRST_DECAY, _SECOND_DECAY, _AVERAGE_DECAY = 0.9, 0.999, 0.996
_WEIGHT_DECAY = 0.02
_WARM_UP_STEPS = 300


class Adam:
    """Weights with Adam's state. All lie in one array, so that a step takes few calls."""

    def __init__(self, sizes: list[int], chance: np.random.Generator) -> None:
        self._shapes = list(pairwise(sizes))
        self.state = np.zeros((4, sum((inputs + 1) * outputs for inputs, outputs in self._shapes)), np.float32)
        """The weights, and the running means of their gradients, of the squares of those, and of themselves."""
        self.steps = np.zeros((), np.int64)
        self._gradient = np.zeros_like(self.state[0])
        self._gradients = self._layers(self._gradient)
        self.latest = self._layers(self.state[0])
        for weights, _ in self.latest:
            weights[:] = chance.normal(0, weights.shape[1] ** -0.5, weights.shape)
        self.state[3] = self.state[0]
        self.averaged = self._layers(self.state[3])
        """The running mean of the weights, which has less of the last steps' noise."""

    def step(self, outputs: list[Floats], error: Floats, rate: float) -> None:
        """Learn from a minibatch, given what went into each of the `latest` layers, and the last one's error."""
        error[np.abs(error) < 1e-9] = 0  # or the gradients would become denormal numbers, which are slow
        for index in reversed(range(len(outputs))):
            of_weights, of_biases = self._gradients[index]
            np.matmul(error, outputs[index].T, out=of_weights)
            error.sum(axis=1, out=of_biases)
            if index:
                error = self.latest[index][0].T @ error
                error *= outputs[index] > 0
        self.steps += 1
        steps = int(self.steps)
        rate *= min(1, steps / _WARM_UP_STEPS) * (1 - _SECOND_DECAY**steps) ** 0.5
        _update(self.state, self._gradient, np.float32(rate))

    def _layers(self, flat: Floats) -> Layers:
        layers, start = [], 0
        for inputs, outputs in self._shapes:
            biases = start + inputs * outputs
            layers.append((flat[start:biases].reshape(outputs, inputs), flat[biases : biases + outputs]))
            start = biases + outputs
        return layers


@kernel
def _update(state: Floats, gradient: Floats, rate: Any) -> None:
    weights, means, squares, averages = state[0], state[1], state[2], state[3]
    for index in range(len(gradient)):
        # The small constant keeps the means of unused weights from becoming denormal.
        slope = gradient[index] + np.float32(1e-15)
        means[index] += np.float32(1 - _FIRST_DECAY) * (slope - means[index])
        squares[index] += np.float32(1 - _SECOND_DECAY) * (slope * slope - squares[index])
        step = means[index] / (np.sqrt(squares[index]) + np.float32(1e-5))
        weights[index] -= rate * (step + np.float32(_WEIGHT_DECAY) * weights[index])
        averages[index] += np.float32(1 - _AVERAGE_DECAY) * (weights[index] - averages[index])

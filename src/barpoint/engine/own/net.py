"""A neural net that gives a position's chances, and its file."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from barpoint.engine.own.boards import FINAL_CHANCES, SIDE, Boards, Floats, endings, flipped, only_possible
from barpoint.engine.own.inputs import inputs_of
from barpoint.engine.own.plain_net import PlainNet
from barpoint.rules.position import OFF
from barpoint.rules.variants import VARIANTS, GameName, Variant

Layers = list[tuple[Floats, Floats]]
"""Each layer's weights and biases."""

NETS = Path(__file__).with_name("nets")
BATCH = 2048
"""How many positions go through the net together: few enough to stay in the processor's cache."""
PLAIN_SHARE = 0.35
_IMPOSSIBLE = -60


class Net:
    """Layers of rectified units, and a softmax over the six results."""

    def __init__(self, variant: Variant, layers: Layers, about: dict[str, Any], plain: PlainNet | None = None) -> None:
        self.variant = variant
        self.layers = layers
        self.about = about
        """How it was made."""
        self.plain = plain
        """A second opinion, for a net that taught itself.

        Such a net has hardly seen bad plays, and of dozens it overrates one or another. A net that cannot see fine
        points makes other mistakes, so their mean plays better than either.
        """

    @classmethod
    def load(cls, path: Path, variant: Variant) -> "Net":
        """Read a net's file, which holds only numbers and text."""
        with np.load(path, allow_pickle=False) as file:
            layers = [
                (file[f"weights{index}"].astype(np.float32), file[f"biases{index}"].astype(np.float32))
                for index in range(sum(name.startswith("weights") for name in file.files))
            ]
            plain = PlainNet(*(file[name] for name in PlainNet._fields)) if "first" in file else None
            return cls(variant, layers, json.loads(str(file["about"])), plain)

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {"about": json.dumps(self.about), **(self.plain._asdict() if self.plain else {})}
        for index, (weights, biases) in enumerate(self.layers):
            arrays |= {f"weights{index}": weights.astype(np.float16), f"biases{index}": biases}
        with path.open("wb") as file:
            np.savez_compressed(file, **arrays)

    def before_roll(self, boards: Boards) -> Floats:
        """Return a row of chances for the side on roll on each board."""
        return np.vstack([self._chances(boards[start : start + BATCH]) for start in range(0, len(boards), BATCH)])

    def _chances(self, boards: Boards) -> Floats:
        chances = self.activations(boards, inputs_of(self.variant, boards))[-1].T
        if self.plain:
            chances += PLAIN_SHARE * (only_possible(boards, self.plain.after_play(flipped(boards))[:, ::-1]) - chances)
        return chances

    def after_play(self, afters: Boards) -> tuple[Floats, NDArray[np.bool_]]:
        """Return the chances of the side that has just played, and on which boards the game is over."""
        chances = self.before_roll(flipped(afters))[:, ::-1]
        over = np.zeros(len(afters), bool)
        for row, result in endings(self.variant, afters).items():
            chances[row], over[row] = FINAL_CHANCES[result], True
        return chances, over

    def activations(self, boards: Boards, inputs: Floats) -> list[Floats]:
        """Return the inputs, each layer's output and last the chances, with a column for each board."""
        outputs = layer_outputs(self.layers, inputs)
        logits = outputs[-1]
        logits[:2, boards[:, SIDE + OFF] > 0] = logits[4:, boards[:, OFF] > 0] = -np.inf
        if "backgammon" not in self.variant.kinds:
            # Tavla has backgammon's net, whose backgammons are gammons there.
            logits[[1, 4]] = np.logaddexp(logits[[1, 4]], logits[[0, 5]])
            logits[[0, 5]] = -np.inf
        logits -= logits.max(axis=0)
        # Smaller chances would be denormal numbers, with which arithmetic is slow.
        logits[logits < _IMPOSSIBLE] = -np.inf
        np.exp(logits, out=logits)
        logits /= logits.sum(axis=0)
        return outputs


def layer_outputs(layers: Layers, inputs: Floats) -> list[Floats]:
    """Return the inputs and each layer's output. All but the last layer are rectified."""
    outputs = [inputs]
    for weights, biases in layers:
        output = weights @ outputs[-1]
        output += biases[:, None]
        outputs.append(output if len(outputs) == len(layers) else np.maximum(output, 0, out=output))
    return outputs


def net_name(variant: Variant) -> GameName:
    """Return the game whose net serves this one. Tavla differs from backgammon only in what a win is worth."""
    return "standard" if variant.game == "tavla" else variant.game


@cache
def shipped_net(game: GameName) -> Net:
    return Net.load(NETS / f"{net_name(VARIANTS[game])}.npz", VARIANTS[game])

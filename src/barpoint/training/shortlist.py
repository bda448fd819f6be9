"""Choosing the few plays of a roll that are worth a full net's time."""

from functools import cache
from typing import Any

import numpy as np

from barpoint.engine.own.boards import SIDE, Boards, Floats, Indices, Results, chances_from, flipped
from barpoint.rules.variant import Variant
from barpoint.training.baseline import play_scorer
from barpoint.training.compiler import kernel
from barpoint.training.raw_net import OUTPUTS, RawNet, equity, learn, look_at
from barpoint.training.referee import copy_board, referee, workspace


def shortlist(
    variant: Variant, net: RawNet, boards: Boards, dice: Indices, widths: Indices, wild: Floats
) -> tuple[Results, Indices]:
    """Play one roll on each board, and return the plays that `net` likes best, with the referee's result of each.

    Each board gets at most its number of `widths`. Where its number of `wild`, from 0 to 1, is not 0, that picks one
    more play from the rest, so that the nets also meet bad ones.
    """
    found, afters = workspace()
    kept = np.empty((widths.sum() + len(boards), 2 * SIDE), np.int8)
    starts, ends, scores = np.empty(len(boards), np.int64), np.empty(len(kept), np.int64), np.empty(len(afters), "f")
    count = _chooser(variant)(net, boards, dice, widths, wild, found, afters, scores, kept, starts, ends)
    return Results(kept[:count], starts), ends[:count]


@cache
def _chooser(variant: Variant) -> Any:
    score, result = play_scorer(variant), referee(variant).result

    @kernel
    def choose(net: RawNet, boards: Boards, dice: Indices, widths: Indices, wild: Floats, *arrays: Any) -> int:
        found, afters, scores, kept, starts, ends = arrays
        total = 0
        for game in range(len(boards)):
            starts[game] = total
            count = score(net, boards[game], dice[game, 0], dice[game, 1], found, afters, scores)
            for place in range(min(count, widths[game] + (wild[game] > 0))):
                index = np.argmax(scores[:count]) if place < widths[game] else int(wild[game] * count) % count
                if scores[index] > -9:
                    scores[index] = -9
                    copy_board(afters[index], kept[total])
                    ends[total] = result(afters[index])
                    total += 1
        return total

    return choose


def raw_chances(net: RawNet, boards: Boards) -> Floats:
    """Return the chances of the side on roll, as `net` sees them."""
    outputs = np.empty((len(boards), 3), np.float32)
    _outputs(net, flipped(boards), outputs)
    win, gammon, lost_gammon = outputs.T
    return chances_from(1 - win, lost_gammon, 0 * win, gammon, 0 * win)


@kernel
def _outputs(net: RawNet, afters: Boards, outputs: Floats) -> None:
    for index in range(len(afters)):
        look_at(net, afters[index])
        equity(net, afters[index], afters[index])
        for output in range(3):
            outputs[index, output] = net.scratch[3, output]


def imitate(net: RawNet, afters: Boards, chances: Floats, rate: float) -> None:
    """Teach `net` another's chances for the side that has played."""
    _imitate(net, afters, chances @ OUTPUTS, rate)


@kernel
def _imitate(net: RawNet, afters: Boards, targets: Floats, rate: float) -> None:
    for index in range(len(afters)):
        learn(net, afters[index], targets[index], rate)

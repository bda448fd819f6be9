"""The baseline: a `RawNet` that learns by TD(0) from its games against itself, one play at a time."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from barpoint.engine.own.boards import FINAL_CHANCES, RESULT_POINTS, SIDE, Boards, Floats, Indices, boards_of
from barpoint.rules.position import HEAD, OFF, PINNED, Position
from barpoint.rules.variant import Variant
from barpoint.training.compiler import kernel
from barpoint.training.raw_net import FINAL_OUTPUTS, RawNet, equity, learn, look_at
from barpoint.training.referee import GOES_ON, copy_board, referee, workspace

FIRST_RATE, LAST_RATE = 0.3, 0.02
_MOST_TURNS = 500
_FINAL_EQUITIES = FINAL_CHANCES @ RESULT_POINTS


@cache
def play_scorer(variant: Variant) -> Callable[[RawNet, Boards, int, int, Indices, Boards, Floats], int]:
    """Return a compiled function that does what `Referee.play` does, and writes the net's equity of each play."""
    (play, result), checkers = referee(variant), variant.checkers

    @kernel
    def score(net: RawNet, board: Boards, first: int, second: int, found: Any, afters: Boards, scores: Floats) -> int:
        count = play(board, first, second, found, afters)
        look_at(net, board)
        for index in range(count):
            after = afters[index]
            may_end = after[OFF] == checkers or after[HEAD] == PINNED or after[SIDE + HEAD] == PINNED
            ended = result(after) if may_end else GOES_ON
            scores[index] = equity(net, board, after) if ended == GOES_ON else _FINAL_EQUITIES[ended]
        return count

    return score


@cache
def _game_player(variant: Variant) -> Any:
    score, result = play_scorer(variant), referee(variant).result

    @kernel
    def play_games(net: RawNet, start: Boards, dice: Any, rate: float, found: Any, afters: Any, spare: Any) -> None:
        board, previous, scores, target = spare
        for game in range(len(dice)):
            copy_board(start, board)
            for turn in range(_MOST_TURNS):
                throw = dice[game, turn]
                count = score(net, board, throw // 6 + 1, throw % 6 + 1, found, afters, scores)
                after = afters[np.argmax(scores[:count])]
                ended = result(after)
                equity(net, board, after)
                outputs = net.scratch[3] if ended == GOES_ON else FINAL_OUTPUTS[ended]
                target[0], target[1], target[2] = 1 - outputs[0], outputs[2], outputs[1]
                if turn:
                    learn(net, previous, target, rate)
                if ended != GOES_ON:
                    break
                for cell in range(2 * SIDE):
                    previous[cell] = board[(cell + SIDE) % (2 * SIDE)] = after[cell]

    return play_games


def train_on_games(net: RawNet, variant: Variant, games: int, share_done: float, chance: np.random.Generator) -> None:
    """Play some games and learn from them. The rate falls as `share_done` goes from 0 to 1."""
    found, afters = workspace()
    start = boards_of([Position.of(variant.start, "white")])[0]
    dice = chance.integers(36, size=(games, _MOST_TURNS), dtype=np.int8)
    spare = start.copy(), start.copy(), np.zeros(len(afters), np.float32), np.zeros(3, np.float32)
    rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** share_done
    _game_player(variant)(net, start, dice, rate, found, afters, spare)

"""Many positions at once, as arrays: the results of their rolls, and which of them end the game.

A board is a row of 52 counts, the mover's side and then the opponent's. A row of chances has six: to win a backgammon,
a gammon and a single game, and to lose a single game, a gammon and a backgammon. Reversed, it is the opponent's.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from barpoint.rules.dice import ALL_ROLLS, Dice
from barpoint.rules.play_search import STEP_BITS, first_step, packed_plays
from barpoint.rules.position import BAR, HEAD, OFF, PINNED, Position
from barpoint.rules.scoring import POINTS, Ending
from barpoint.rules.steps import make_step
from barpoint.rules.variant import Variant

Boards = NDArray[np.int8]
Floats = NDArray[np.float32]
Indices = NDArray[np.int64]

SIDE = BAR + 1
RESULT_POINTS = np.array([3, 2, 1, -1, -2, -3], np.float32)
ROLL_CHANCES = np.array([len(set(dice)) / 36 for dice in ALL_ROLLS], np.float32)

DRAWN = 6
FINAL_CHANCES = np.vstack([np.eye(6), [0, 0, 0.5, 0.5, 0, 0]]).astype(np.float32)
"""The chances for each `result_of`. A drawn game counts as half a win and half a loss."""


class Results(NamedTuple):
    """The boards that some rolls can leave, still from the mover's view. A roll with no move leaves its own board."""

    boards: Boards
    starts: Indices
    """Where each roll's boards begin."""

    def owners(self) -> Indices:
        """Return the number of the roll that each board belongs to."""
        return np.repeat(np.arange(len(self.starts)), np.diff(self.starts, append=len(self.boards)))

    def best(self, scores: Floats) -> Indices:
        """Return the index of each roll's board with the highest score."""
        highest = np.flatnonzero(scores == np.maximum.reduceat(scores, self.starts)[self.owners()])
        return highest[np.searchsorted(highest, self.starts)]


def boards_of(positions: Iterable[Position]) -> Boards:
    return np.array(list(positions), np.int8).reshape(-1, 2 * SIDE)


def positions_of(boards: Boards) -> list[Position]:
    return [Position(tuple(row[:SIDE]), tuple(row[SIDE:])) for row in boards.tolist()]


def flipped(boards: Boards) -> Boards:
    return boards.reshape(-1, 2, SIDE)[:, ::-1].reshape(-1, 2 * SIDE)


def results_of(variant: Variant, boards: Boards, rolls: Iterable[Dice] = ALL_ROLLS) -> Results:
    """Play each of the rolls on each board, in every legal way."""
    found = [packed_plays(position, dice, variant) or [0] for position in positions_of(boards) for dice in rolls]
    lengths = np.array([len(plays) for plays in found])
    afters = np.repeat(boards, lengths.reshape(len(boards), -1).sum(axis=1), axis=0)
    # The rules' functions are written for numbers and lists, and take arrays as well.
    counts: Any = afters.reshape(-1)
    at: Any = np.arange(0, afters.size, 2 * SIDE)
    plays: Any = np.fromiter(chain.from_iterable(found), np.int64, len(afters))
    while (moving := plays > 0).any():
        at, plays = at[moving], plays[moving]
        make_step(counts, at, *first_step(plays), variant.same_way, variant.has_bar)
        plays >>= STEP_BITS
    return Results(afters, np.cumsum(lengths) - lengths)


def chances_from(
    win: Floats, gammon: Floats, backgammon: Floats, lost_gammon: Floats, lost_backgammon: Floats
) -> Floats:
    """Return rows of chances from those of a `Value`, each of which includes the higher results."""
    steps = np.stack([0 * win, backgammon, gammon, win, 1 - lost_gammon, 1 - lost_backgammon, 0 * win + 1])
    steps[:3], steps[4:] = np.minimum(steps[:3], win), np.maximum(steps[4:], win)
    return np.diff(np.maximum.accumulate(steps.clip(0, 1)), axis=0).T


def only_possible(boards: Boards, chances: Floats) -> Floats:
    """Return the chances of the side on roll, with gammons against a side that has borne off as single games."""
    chances = chances.copy()
    for loser, results in ((SIDE, chances), (0, chances[:, ::-1])):
        saved = boards[:, loser + OFF] > 0
        results[saved, 2] += results[saved, :2].sum(axis=1)
        results[saved, :2] = 0
    return chances


def result_of(ending: Ending) -> int:
    """Return the mover's row in FINAL_CHANCES."""
    if ending.winner is None:
        return DRAWN
    return 3 - POINTS[ending.kind] if ending.winner == "mover" else 2 + POINTS[ending.kind]


def endings(variant: Variant, afters: Boards) -> dict[int, int]:
    """Map the index of each board on which the mover's play has ended the game to its `result_of`.

    The referee is asked only where a side is borne off or a starting point is pinned. A deadlock is left to the net.
    """
    likely = (afters[:, OFF] == variant.checkers) | (afters[:, HEAD] == PINNED) | (afters[:, SIDE + HEAD] == PINNED)
    rows = np.flatnonzero(likely)
    found = zip(rows.tolist(), map(variant.ending, positions_of(afters[rows])), strict=True)
    return {row: result_of(ending) for row, ending in found if ending}

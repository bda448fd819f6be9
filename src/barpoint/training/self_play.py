"""Playing many games side by side, to give a net positions to learn from."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from barpoint.engine.own.boards import FINAL_CHANCES, RESULT_POINTS, Boards, Floats, Indices, boards_of, flipped
from barpoint.rules.position import Position
from barpoint.rules.variant import Variant
from barpoint.rules.variants import VARIANTS
from barpoint.training.raw_net import RawNet
from barpoint.training.referee import GOES_ON
from barpoint.training.shortlist import imitate, shortlist

Judge = Callable[[Boards], Floats]
"""From boards, the chances of the side on roll."""

GAMES = 2048
_WIDTH, _WIDE = 4, 24
_NOISE = np.array([0.003] * 9 + [0.01] * 4 + [0.03, 0.06, 0.2], np.float32)
"""How far off each sixteenth of the games judge a play. The nets must also know where weak players end up."""
_STAGGER = 89


class Turn(NamedTuple):
    """One turn of every game."""

    boards: Boards
    dice: Indices
    best: Floats
    """The mover's chances after the best play."""
    goes_on: np.ndarray
    """Whether the game's next turn follows from a play that was as good."""
    afters: Boards
    """Every play that was judged and does not end its game."""
    chances: Floats
    """The mover's chances after each of those."""


class SelfPlay:
    def __init__(self, variant: Variant, screen: RawNet, chance: np.random.Generator) -> None:
        """Take the net that shortlists the plays. It goes on learning, from the judge."""
        self._variant = variant
        starts = [each.start for each in VARIANTS.values() if each.game == variant.game]
        # Another start, such as Nackgammon's, is one game in seven.
        starts = [variant.start] * 5 + starts
        self._starts = boards_of(Position.of(starts[game % len(starts)], "white") for game in range(GAMES))
        self.boards = self._starts.copy()
        self.screen = screen
        self.imitation_rate = 0.2
        self.finished = np.zeros((), np.int64)
        # Games that began together would stay in step, and each round would teach one stage of the game alone.
        one_play = np.ones(GAMES, np.int64), np.zeros(GAMES, np.float32)
        for turn in range(_STAGGER):
            results, ends = shortlist(variant, screen, self.boards, chance.integers(1, 7, (GAMES, 2)), *one_play)
            has_begun = (ends == GOES_ON) & (np.arange(GAMES) % _STAGGER < turn)
            self.boards[:] = np.where(has_begun[:, None], flipped(results.boards), self._starts)

    def turn(self, judge: Judge, share_wide: float, share_wild: float, chance: np.random.Generator) -> Turn:
        """Play a turn of every game. In these shares of them, the judge sees many more plays, or one at random."""
        dice = chance.integers(1, 7, (GAMES, 2))
        widths = np.where(chance.random(GAMES) < share_wide, _WIDE, _WIDTH)
        wild = chance.random(GAMES, np.float32) * (chance.random(GAMES) < share_wild)
        results, ends = shortlist(self._variant, self.screen, self.boards, dice, widths, wild)
        live = ends == GOES_ON
        chances = FINAL_CHANCES[ends]
        chances[live] = judge(flipped(results.boards[live]))[:, ::-1]
        taught = chance.integers(len(ends), size=GAMES * 2)
        if self.imitation_rate:
            imitate(self.screen, results.boards[taught], chances[taught], self.imitation_rate)

        equities = chances @ RESULT_POINTS
        noise = _NOISE[results.owners() % len(_NOISE)] * chance.standard_normal(len(ends), np.float32)
        best, made = results.best(equities), results.best(equities + noise)
        goes_on = live[made] & (equities[best] - equities[made] < 0.004)
        turn = Turn(self.boards.copy(), dice, chances[best], goes_on, results.boards[live], chances[live])
        self.boards[:] = np.where(live[made, None], flipped(results.boards[made]), self._starts)
        self.finished += int((~live[made]).sum())
        return turn


def lambda_returns(turns: list[tuple[Turn, Floats]], trace: float) -> tuple[Boards, Floats]:
    """Return the boards of turns, each given with its luck, and the targets of TD(λ), where `trace` is λ."""
    targets: list[Floats] = []
    for turn, luck in reversed(turns):
        onward = trace * turn.goes_on[:, None] * (targets[-1][:, ::-1] - turn.best) if targets else 0
        targets.append((turn.best - luck + onward).astype(np.float32))
    return np.vstack([turn.boards for turn, _ in turns]), np.vstack(targets[::-1])


def judged_plays(turns: list[Turn]) -> tuple[Boards, Floats]:
    """Return every board that was judged, with the judge's chances."""
    return flipped(np.vstack([turn.afters for turn in turns])), np.vstack([turn.chances for turn in turns])[:, ::-1]

"""Training one net, a round at a time. A round's dice follow from the seed and its number, so it can be resumed."""

from functools import partial
from typing import Any

import numpy as np

from barpoint.engine.own.boards import Floats
from barpoint.engine.own.plain_net import PlainNet
from barpoint.rules.variant import Variant
from barpoint.training.learner import Learner
from barpoint.training.luck import LuckNet
from barpoint.training.raw_net import RawNet
from barpoint.training.recipes import Recipe
from barpoint.training.self_play import Judge, SelfPlay, Turn, judged_plays, lambda_returns
from barpoint.training.shortlist import raw_chances

SETTLING_ROUNDS = 30
_TURNS = 16
_ROUNDS_FROM_BASELINE = 14
_FIRST_TRACE, _LAST_TRACE = 0.7, 0.3


class Course:
    def __init__(self, variant: Variant, recipe: Recipe, seed: int, teacher: Judge | RawNet) -> None:
        """Begin a net that learns a judge's chances.

        Given a baseline instead, it learns that one's for the first few rounds, and then from its own games by TD(λ).
        """
        chance = np.random.default_rng(seed)
        self._recipe, self._seed = recipe, seed
        self.learner = Learner(variant, recipe.units, chance)
        if isinstance(teacher, RawNet):
            self._teacher: Judge = partial(raw_chances, teacher)
            self._taught_rounds, screen = _ROUNDS_FROM_BASELINE, RawNet.of(teacher.first, teacher.second)
        else:
            self._teacher, self._taught_rounds, screen = teacher, recipe.rounds, RawNet.untrained(chance)
        self.games = SelfPlay(variant, screen, chance)
        self._luck = LuckNet(variant, chance)
        if recipe.keeps_baseline:
            self.games.imitation_rate, self.learner.net.plain = 0, PlainNet(screen.first, screen.second)

    def play_round(self, number: int) -> None:
        chance, done = np.random.default_rng([self._seed, number]), number / self._recipe.rounds
        rate = self._recipe.rate * (1 - done) ** 1.5
        if number < self._taught_rounds:
            lesson = judged_plays([self.games.turn(self._teacher, 0.04, 0.5, chance) for _ in range(_TURNS)])
        else:
            # The net learns only from plays that it makes, so it must get to make those that it wrongly likes.
            judge, share_wide = self.learner.net.before_roll, 0.08 + 0.3 * done**2
            turns = [self.games.turn(judge, share_wide, 0.1, chance) for _ in range(_TURNS)]
            trace = _FIRST_TRACE + (_LAST_TRACE - _FIRST_TRACE) * done**0.5
            lesson = lambda_returns([self._with_luck(turn, 2 * rate + 1e-4) for turn in turns], trace)
        self.learner.fit(*lesson, rate, chance)

    def settle_screen(self, number: int) -> None:
        """Play one of SETTLING_ROUNDS, in which only the screen learns, at a falling rate, before it ships."""
        chance = np.random.default_rng([self._seed, self._recipe.rounds + number])
        self.games.imitation_rate = 0.2 * (1 - number / SETTLING_ROUNDS) ** 2
        for _ in range(_TURNS):
            self.games.turn(self.learner.net.before_roll, 0.1, 0.5, chance)

    def _with_luck(self, turn: Turn, rate: float) -> tuple[Turn, Floats]:
        before = self.learner.net.before_roll(turn.boards)
        return turn, self._luck.luck(turn.boards, before, turn.dice, turn.best, rate)

    def arrays(self) -> dict[str, Any]:
        """Return the arrays that hold its whole state. They are changed in place."""
        return {
            "state": self.learner.adam.state,
            "luck": self._luck.adam.state,
            "luck_steps": self._luck.adam.steps,
            "boards": self.games.boards,
            "first": self.games.screen.first,
            "second": self.games.screen.second,
            "steps": self.learner.adam.steps,
            "finished": self.games.finished,
        }

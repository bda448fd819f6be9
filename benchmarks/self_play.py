"""The computer against itself, with seeded dice."""

import time
from collections.abc import Callable
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from barpoint.engine.computer import answer_double, choose_play, wants_double
from barpoint.formats.record import Action, Double, Drop, GameRecord, MatchRecord, Take, Turn, following, start_of
from barpoint.rules.scoring import POINTS, has_won, kind_of_loss
from barpoint.rules.seats import SEATS, Pair, other
from barpoint.rules.situation import Situation

T = TypeVar("T")


class SelfPlay:
    def __init__(self, level: int, seed: int) -> None:
        self._level = level
        self._chance = Random(seed)
        self.cpu_seconds: dict[str, list[float]] = {"choose_play": [], "wants_double": [], "answer_double": []}

    def match(self, length: int, cube: bool = True) -> MatchRecord:
        """A length of 0 gives two games for money."""
        match = MatchRecord(players=Pair("white", "orange"), length=length, games=())
        match = match if cube else replace(match, max_cube=1)
        score = Pair(0, 0)
        while max(score.white, score.orange) < length if length else len(match.games) < 2:
            crawford = length - 1 in (score.white, score.orange) and not any(game.crawford for game in match.games)
            game = self._game(match, GameRecord(score=score, actions=(), crawford=crawford))
            assert game.winner
            assert game.points
            score = score.put(game.winner, score[game.winner] + game.points)
            match = replace(match, games=(*match.games, game))
        return match

    def _game(self, match: MatchRecord, game: GameRecord) -> GameRecord:
        situation = replace(start_of(match, game), turn=self._chance.choice(SEATS))
        actions: list[Action] = []
        while True:
            seat = situation.turn
            actions.append(action := self._action(situation, opening=not actions))
            situation = following(situation, action)
            if isinstance(action, Drop):
                return replace(game, actions=tuple(actions), winner=seat, points=situation.cube)
            if has_won(situation.board[seat]):
                points = situation.cube * POINTS[kind_of_loss(situation.board[other(seat)])]
                return replace(game, actions=tuple(actions), winner=seat, points=points)

    def _action(self, situation: Situation, opening: bool) -> Action:
        seat = situation.turn
        if situation.doubled:
            return Drop(other(seat)) if self._ask(answer_double, situation) == "pass" else Take(other(seat))
        if not opening and situation.may_double() and self._ask(wants_double, situation):
            return Double(seat)
        first, second = self._chance.sample(range(1, 7), 2) if opening else self._chance.choices(range(1, 7), k=2)
        return Turn(seat, (first, second), self._ask(choose_play, replace(situation, dice=(first, second))))

    def _ask(self, question: Callable[[Situation, int, int], T], situation: Situation) -> T:
        before = time.process_time()
        answer = question(situation, self._level, self._chance.getrandbits(32))
        self.cpu_seconds[question.__name__].append(time.process_time() - before)
        return answer

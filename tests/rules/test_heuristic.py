"""The plays that the server makes in a race."""

import random

import pytest

from barpoint.rules.heuristic import plain_play
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import OFF, Position, rearmost, side_of


@pytest.mark.parametrize(
    ("mover", "dice", "after"),
    [
        ({12: 1, 11: 1, 6: 5}, (6, 5), {6: 7}),
        ({6: 2, 5: 1, 1: 2}, (6, 1), {6: 1, 5: 1, 1: 1}),
        ({23: 1, 10: 2, 7: 1, 6: 11}, (4, 2), {17: 1, 10: 2, 7: 1, 6: 11}),
    ],
)
def test_a_race_is_played_sensibly(mover, dice, after):
    assert plain_play(Position(side_of(mover), side_of({1: 2})), dice).after.mover == side_of(after)


def test_a_last_roll_saves_a_gammon_or_a_backgammon_whenever_it_can():
    rng, saved = random.Random(3), 0

    def loss(play):
        side = play.after.mover
        return 1 if side[OFF] else 2 if rearmost(side) < 19 else 3

    for _ in range(1500):
        points = [rng.randint(1, rng.choice([9, 23])) for _ in range(2)] + [rng.randint(1, 6) for _ in range(13)]
        position = Position(side_of({point: points.count(point) for point in points}), side_of({1: 2}))
        dice = rng.randint(1, 6), rng.randint(1, 6)
        losses = {loss(play) for play in legal_plays(position, dice)}
        assert loss(plain_play(position, dice)) == min(losses)
        saved += len(losses) > 1
    assert saved > 200

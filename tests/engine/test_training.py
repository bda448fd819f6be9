"""Training, at a size that takes seconds. Each game that is compiled costs a few more."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from barpoint.cli import app
from barpoint.engine.own.boards import RESULT_POINTS, boards_of, flipped, positions_of, result_of
from barpoint.engine.own.net import Net
from barpoint.formats.ids import parse_id
from barpoint.rules.dice import ALL_ROLLS
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import Position, both_sides, side_of
from barpoint.rules.variants import VARIANTS
from barpoint.training import recipes

SMALL = recipes.Recipe("itself", (16,), rounds=4, rate=0.003, baseline_games=1000)


@pytest.mark.parametrize("game", ["plakoto", "fevga", "long_nardy"])
def test_the_compiled_rules_are_the_referees(game):
    from barpoint.training.referee import GOES_ON, all_plays, referee

    rules, chance, turns = VARIANTS[game], Random(1), 0
    walls = [
        "fevga:18x2,17x2,16x2,15x2,14x2,13x2,5x3:7x15",
        "fevga:24x8,11,10,9,8,7x3:24x14,16",
        "long_nardy:24x8,11,10,9,8,7x3:24x15",
        "plakoto:6p,3x4,2x5,1x5:19,5x14",
    ]
    starts = [Position.of(rules.start, "white")] * 4 + [parse_id(text).position for text in walls if game in text] * 4
    for position in starts:
        while not rules.is_over(position):
            dice = chance.choice(ALL_ROLLS)
            afters = [play.after for play in legal_plays(position, dice, rules)] or [position]
            assert positions_of(all_plays(rules)(boards_of([position]), np.array([dice])).boards) == afters
            ending = rules.ending(after := chance.choice(afters))
            assert referee(rules).result(boards_of([after])[0]) == (result_of(ending) if ending else GOES_ON)
            position, turns = after.flipped(), turns + 1
    assert turns > 200


def test_the_solver_leaves_every_position_worth_its_average_roll(tmp_path):
    from barpoint.training import run

    rules = replace(VARIANTS["hypergammon"], start=both_sides({24: 1}))
    solved = run.solution(rules, tmp_path, lambda *_: None)

    def equity(position):
        return float(solved(boards_of([position]))[0] @ RESULT_POINTS)

    # From the 6-point, 27 throws of 36 bear off, and that is a gammon.
    assert equity(Position(side_of({6: 1}, 1), side_of({1: 1}, 1))) == pytest.approx(2 * (27 - 9) / 36)
    position = Position(side_of({20: 1}, 1), side_of({9: 1}, 1))
    plays = {dice: legal_plays(position, dice, rules) for dice in ALL_ROLLS}
    rolled = (len(set(dice)) * max(-equity(play.after.flipped()) for play in each) for dice, each in plays.items())
    assert equity(position) == pytest.approx(sum(rolled) / 36, abs=1e-4)


class Stopped(Exception):
    pass


def test_a_stopped_run_goes_on_to_the_same_net(tmp_path, monkeypatch):
    from barpoint.training import course, run, self_play
    from barpoint.training.raw_net import RawNet
    from barpoint.training.shortlist import raw_chances

    monkeypatch.setattr(self_play, "GAMES", 256)
    monkeypatch.setattr(course, "_ROUNDS_FROM_BASELINE", 1)
    monkeypatch.setattr(run, "SETTLING_ROUNDS", 1)
    monkeypatch.setattr(run, "_ROUNDS_BETWEEN_CHECKPOINTS", 2)
    monkeypatch.setitem(recipes.RECIPES, "plakoto", SMALL)

    def stop_late(stage, share):
        if stage == "Training the net" and share > 0.5:
            raise Stopped

    def train(folder, *options):
        return CliRunner().invoke(app, ["train", "Plakoto", "--folder", str(tmp_path / folder), *options])

    with pytest.raises(Stopped):
        run.train(VARIANTS["plakoto"], SMALL, 1, tmp_path / "stopped", stop_late)
    assert [train(folder).exit_code for folder in ("stopped", "whole")] == [0, 0]
    resumed, whole = (
        Net.load(tmp_path / folder / "plakoto.npz", VARIANTS["plakoto"]) for folder in ("stopped", "whole")
    )
    assert resumed.about == whole.about
    assert all((one[0] == other[0]).all() for one, other in zip(resumed.layers, whole.layers, strict=True))
    # The small net that ships is valued by numpy, and was trained by compiled code.
    boards = boards_of([parse_id("plakoto:24x10,20p,13,12,9x2:24x9,18,14,5x4").position])
    compiled = raw_chances(RawNet.of(*whole.plain), boards)
    assert resumed.plain.after_play(flipped(boards))[:, ::-1] == pytest.approx(compiled, abs=1e-5)
    refusal = train("whole", "--seed", "2")
    assert (refusal.exit_code, "Delete it, or choose another folder" in refusal.output) == (1, True)
    (tmp_path / "whole/plakoto-checkpoint.npz").write_text("junk")
    assert "plakoto-checkpoint.npz is damaged" in train("whole").output


def test_a_net_learns_what_it_is_taught_even_by_a_teacher_who_sees_impossible_gammons():
    from barpoint.training.learner import Learner

    chance = np.random.default_rng(1)
    learner = Learner(VARIANTS["standard"], (16,), chance)
    boards = boards_of([parse_id(text).position for text in ("standard:6x14:3x9", "standard:24x15:6x15")] * 2048)
    taught = np.array([[0, 0.1, 0.1, 0.6, 0.2, 0], [0, 0, 0, 0.1, 0.6, 0.3]] * 2048, np.float32)
    for _ in range(100):
        learner.fit(boards, taught, 0.01, chance)
    assert learner.net.before_roll(boards[:2]) == pytest.approx(np.array([[0, 0, 0.2, 0.8, 0, 0], taught[1]]), abs=0.02)


def test_an_unknown_game_is_refused_with_the_choices():
    refusal = CliRunner().invoke(app, ["train", "tavla"])
    assert (refusal.exit_code, "Tavla uses the standard net" in refusal.output) == (1, True)

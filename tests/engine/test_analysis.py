"""Analysis of one position."""

import msgspec
import pytest
from pytest import approx  # noqa: PT013

from barpoint.engine.analysis import Analysis, analyse
from barpoint.engine.errors import Unanalysable
from barpoint.engine.search import evaluate_cube, evaluate_cube_quickly
from barpoint.rules.seats import Pair
from barpoint.rules.situation import Situation
from tests.engine.situations import at_score, gammonish, last_roll, needs_engine, situation

pytestmark = needs_engine


def test_the_best_plays_come_with_the_given_one_however_bad():
    analysis = analyse(Situation(dice=(3, 1)), [[6, 3], [3, 2]])
    best, *_, given = analysis.plays
    assert (best.notation, best.loss, best.verdict, best.rank) == ("8/5 6/5", 0, "best", 1)
    assert best.chances.win == approx(0.552, abs=0.01)
    assert (given.notation, given.steps, given.verdict) == ("6/2", ((6, 3), (3, 2)), "blunder")
    assert given.plies == best.plies == 3
    assert given.loss == approx(best.equity - given.equity, abs=0.0002)
    assert [play.played for play in analysis.plays] == [False] * 5 + [True]
    assert [play.loss for play in analysis.plays] == sorted(play.loss for play in analysis.plays)
    assert msgspec.json.decode(msgspec.json.encode(analysis), type=Analysis) == analysis


def test_a_play_is_recognised_in_any_order():
    assert analyse(Situation(dice=(3, 1)), [(6, 5), (8, 5)]).plays[0].played


def test_a_roll_with_no_move_has_chances_but_no_plays():
    analysis = analyse(gammonish(turn="orange", dice=(6, 5)), [])
    assert analysis.plays == ()
    assert analysis.chances.lose_gammon > 0.8


@pytest.mark.parametrize("turn", ["white", "orange"])
def test_cube_equities_are_exact_on_the_last_roll(turn):
    sides = ({2: 2}, {1: 1}) if turn == "white" else ({1: 1}, {2: 2})
    cube = analyse(situation(*sides, turn=turn)).cube
    assert (cube.no_double, cube.double_take, cube.double_pass) == approx((16 / 36, 32 / 36, 1), abs=0.002)
    assert (cube.action, cube.answer, cube.chances.win) == ("double_take", "take", approx(26 / 36, abs=0.002))


@pytest.mark.parametrize(
    ("asked", "action", "answer"),
    [
        (last_roll(3, 1), "double_pass", "pass"),
        (last_roll(6, 1), "no_double", "take"),
        (last_roll(6, 1, beavers=True), "no_double", "beaver"),
        (gammonish(), "too_good", "pass"),
    ],
)
def test_the_cube_action_is_named(asked, action, answer):
    cube = analyse(asked).cube
    assert (cube.action, cube.answer) == (action, answer)


@pytest.mark.parametrize("terms", [{"max_cube": 1}, {"cube": 2, "owner": "white", "max_cube": 2}])
def test_without_a_live_cube_equity_follows_from_the_chances(terms):
    analysis = analyse(Situation(**terms))
    win, gammon, backgammon, lose_gammon, lose_backgammon = msgspec.structs.astuple(analysis.chances)
    assert analysis.cube is None
    assert analysis.equity == approx(2 * win - 1 + gammon + backgammon - lose_gammon - lose_backgammon, abs=0.001)


def test_gammons_count_for_nothing_at_double_match_point():
    analysis = analyse(gammonish(**at_score(1, 1)))
    assert analysis.equity == approx(2 * analysis.chances.win - 1, abs=0.002)


@pytest.mark.parametrize("terms", [{}, {"jacoby": True}, at_score(3, 5), at_score(9, 11, cube=2, owner="white")])
def test_the_short_cut_for_clear_no_doubles_agrees_with_the_engine(terms):
    brisk, full = evaluate_cube_quickly(Situation(**terms)), evaluate_cube(Situation(**terms), plies=2)
    assert brisk.plies == 2
    assert (brisk.no_double.equity, brisk.take) == approx((full.no_double.equity, full.take), abs=0.005)


@pytest.mark.parametrize(
    ("asked", "steps", "cause"),
    [
        (situation({}, {6: 2}), None, "the game is over"),
        (situation({6: 2}, {19: 2}), None, "both sides stand on one point"),
        (situation({6: 16}, {6: 2}), None, "more than 15"),
        (Situation(dice=(0, 3)), None, "a die shows 1 to 6"),
        (Situation(dice=(1, 3), doubled=True), None, "a double awaits"),
        (Situation(cube=0, length=5), None, "the cube shows"),
        (Situation(cube=3), None, "the cube shows"),
        (Situation(length=26, score=Pair(1, 0)), None, "25 points away"),
        (Situation(length=5, score=Pair(0, 5)), None, "already won"),
        (Situation(length=5, score=Pair(-1, 0)), None, "negative"),
        (Situation(dice=(3, 1)), [(8, 5)], "You must play the 1"),
        (Situation(), [(8, 5)], "without its dice"),
    ],
)
def test_what_the_engine_cannot_take_is_refused_with_the_cause(asked, steps, cause):
    with pytest.raises(Unanalysable, match=cause):
        analyse(asked, steps)


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        (gammonish(turn="orange", dice=(6, 5)), "no_move"),
        (last_roll(3, 1, max_cube=1), "no_cube"),
        (last_roll(3, 1, length=1), "no_cube"),
        (last_roll(3, 1, length=5, score=Pair(0, 4), crawford=True), "crawford"),
        (last_roll(3, 1, cube=2, owner="orange"), "opponents_cube"),
        (last_roll(3, 1, cube=2, owner="white", max_cube=2), "cube_limit"),
        (last_roll(3, 1, length=5, score=Pair(3, 0), cube=2, owner="white"), "dead_cube"),
        (last_roll(3, 1), None),
    ],
)
def test_an_answer_with_nothing_to_choose_says_why(asked, why):
    analysis = analyse(asked)
    assert (analysis.no_choice, bool(analysis.plays or analysis.cube)) == (why, why is None)


@pytest.mark.parametrize(
    ("terms", "in_36ths"),
    [
        ({}, {"no_double": 0, "double": 6}),
        ({"beavers": True}, {"no_double": 0, "double": 18}),
        ({"doubled": True}, {"take": 0, "pass": 48}),
        ({"doubled": True, "beavers": True}, {"take": 12, "pass": 60, "beaver": 0}),
    ],
)
def test_each_cube_choice_comes_with_its_loss(terms, in_36ths):
    # White wins with 15 rolls in 36.
    losses = analyse(last_roll(6, 1, **terms)).cube_losses
    assert {choice: 36 * loss for choice, loss in losses.items()} == approx(in_36ths, abs=0.1)

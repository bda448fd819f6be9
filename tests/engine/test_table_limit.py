"""A table's limit in tokens cuts what a gammon pays."""

import pytest
from msgspec.structs import replace

from barpoint.engine.analysis import analyse
from barpoint.engine.errors import Unanalysable
from barpoint.engine.report import is_outdated
from barpoint.engine.search import before_roll, evaluate_cube
from barpoint.rules.situation import Situation
from tests.engine.situations import at_score, gammonish, needs_engine, situation

pytestmark = needs_engine


def at_cube(cube, max_points=16):
    return {"cube": cube, "owner": "white", "max_cube": 16, "max_points": max_points}


@pytest.mark.parametrize(
    ("cube", "max_points", "paid"), [(4, 16, 2), (8, 16, 2), (8, 10, 1.25), (16, 16, 1), (16, 12, 0.75)]
)
def test_a_sure_gammon_is_worth_what_it_pays(cube, max_points, paid):
    assert before_roll(situation({1: 1}, {13: 15}, **at_cube(cube, max_points))).equity == pytest.approx(
        paid, abs=0.001
    )


def test_at_the_limit_a_play_is_judged_by_its_wins_alone():
    plays = analyse(Situation(dice=(4, 3), **at_cube(16))).plays
    assert plays[0].equity == pytest.approx(2 * plays[0].chances.win - 1, abs=0.001)
    assert plays[0].notation == analyse(Situation(dice=(4, 3), **at_score(1, 1))).plays[0].notation


def test_a_double_to_the_limit_is_taken_without_fear_of_a_gammon():
    blitz = situation({6: 3, 5: 2, 4: 2, 8: 2, 13: 4, 24: 2}, {25: 2, 13: 5, 8: 3, 6: 5}, **at_cube(8))
    cut, in_full = evaluate_cube(blitz), evaluate_cube(replace(blitz, max_points=None))
    assert cut.take == pytest.approx(2 * (2 * cut.no_double.win - 1), abs=0.02)
    assert cut.take < 1 < in_full.take


def test_without_gammons_the_last_double_is_valued_as_the_engine_values_it():
    race = situation({8: 5, 6: 5, 4: 5}, {9: 5, 7: 5, 4: 5}, **at_cube(8))
    own, engines = evaluate_cube(race), evaluate_cube(replace(race, max_points=None))
    assert (own.no_double.equity, own.take) == pytest.approx((engines.no_double.equity, engines.take), abs=0.01)


def test_far_from_the_limit_nothing_changes():
    near = gammonish(**at_cube(2))
    assert analyse(near) == analyse(replace(near, max_points=None))
    assert [is_outdated(2, replace(near, cube=cube)) for cube in (2, 4)] == [False, True]


def test_a_limit_that_the_cube_belies_is_refused():
    with pytest.raises(Unanalysable, match="no table has that limit"):
        analyse(Situation(max_points=16))

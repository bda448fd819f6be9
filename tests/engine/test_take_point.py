"""A cube decision's take points and match chances."""

import msgspec
import pytest

from barpoint.engine.analysis import CubeDecision, analyse
from barpoint.formats.ids import parse_id

LAST_ROLL = "------A-----------------a-"
"""White bears off with 27 rolls of 36, and otherwise loses."""
RACE = "---BCCD-B-A----a-abcccb---"
BLITZ = "b---BBC-B---eD---c-e----B-"


def cube(board, score="0:0:0:0"):
    return analyse(parse_id(f"XGID={board}:0:0:1:00:{score}:10")).cube


def test_with_a_dead_cube_and_no_gammons_the_take_point_for_money_is_a_quarter():
    found = cube(LAST_ROLL)
    assert (found.take_point, found.plain_take_point, found.match_chances) == (0.25, 0.25, None)


def test_at_two_away_each_the_figures_are_those_of_the_match_equity_table():
    found = cube(LAST_ROLL, "3:3:0:5")
    assert found.match_chances.double_take == 0.75
    assert found.match_chances.double_pass == pytest.approx(0.677, abs=0.002)
    assert found.take_point == found.plain_take_point == pytest.approx(0.323, abs=0.002)


def test_redoubles_lower_the_take_point_and_gammons_raise_it():
    assert 0.2 < cube(RACE).take_point < 0.23
    assert cube(BLITZ).take_point > 0.3


@pytest.mark.parametrize("score", ["0:0:0:0", "0:0:3:0", "3:5:0:7", "5:3:0:7", "2:6:0:7", "5:6:0:7"])
@pytest.mark.parametrize("board", [RACE, BLITZ, "-A---------------f-eab--a-"])
def test_a_take_is_right_exactly_when_the_taker_wins_more_than_the_take_point(board, score):
    found = cube(board, score)
    assert (1 - found.chances.win > found.take_point) == (found.answer != "pass")


def test_a_decision_stored_without_these_figures_still_opens():
    stored = msgspec.to_builtins(cube(LAST_ROLL))
    for name in ("take_point", "plain_take_point", "match_chances"):
        del stored[name]
    assert msgspec.convert(stored, CubeDecision).take_point is None

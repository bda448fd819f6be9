"""The grid of cube actions by score."""

import pytest

from barpoint.club.runtime import limits
from barpoint.club.runtime.engine_time import ANSWERS
from tests.support.clients import ok, refused, start

pytestmark = pytest.mark.sqlite_only

RACE = "XGID=-ABBA-----------------abc-"
HOLDING = "XGID=-b--BBC-C---cC---cbc-b-B--"


def grid(player, position, most, **more):
    reply = ok(player.post("/api/analysis/scores", {"id": position, "most": most, **more}))
    return {tuple(cell["away"]): cell["cube"] or cell["no_choice"] for cell in reply["cells"]}


def test_each_cell_is_the_analysis_at_its_score_whatever_the_ids_dice_and_rules(pair):
    cells = grid(pair[0], f"{HOLDING}:0:0:-1:65:0:0:3:0:0", 3)
    assert list(cells) == [(2, 2), (2, 3), (3, 2), (3, 3)]
    for (orange, white), cube in cells.items():
        position = f"{HOLDING}:0:0:-1:00:{7 - white}:{7 - orange}:0:7:10"
        assert cube == ok(pair[0].post("/api/analysis", {"id": position}))["cube"]
    assert cells[2, 3] != cells[3, 2]
    crawford = f"{HOLDING}:0:0:-1:00:4:0:1:5:10"
    assert grid(pair[1], crawford, 3, row=3) == {away: cells[away] for away in ((3, 2), (3, 3))}


def test_a_cube_that_is_dead_or_the_opponents_has_no_decision(pair):
    owned = grid(pair[0], f"{RACE}:1:1:1:00:0:0:0:0:10", 3)
    assert (owned[2, 2], owned[2, 3]) == ("dead_cube", "dead_cube")
    assert owned[3, 2]["match_chances"]["double_pass"] == pytest.approx(0.677, abs=0.005)
    assert set(grid(pair[0], f"{RACE}:1:-1:1:00:0:0:0:0:10", 25).values()) == {"opponents_cube"}


def test_bad_questions_are_refused_by_name(pair):
    def ask(**body):
        return pair[0].post("/api/analysis/scores", {"id": f"{RACE}:0:0:1:00:0:0:0:0:10", "most": 3, **body})

    for most in (1, 26, "3", 2.5, None):
        assert refused(ask(most=most), 422, "malformed")["field"] == "most"
    assert refused(ask(row=4), 422, "malformed")["field"] == "row"
    refused(ask(id="XGID=-"), 422, "bad_id")
    refused(ask(id="XGID=----------------------abc-:1:-1:1:00:0:0:0:0:10"), 422, "unanalysable")


def test_even_a_grid_that_is_kept_is_closed_during_staked_play(pair):
    question = {"id": f"{RACE}:0:0:1:00:0:0:0:0:10", "most": 2}
    ok(pair[0].post("/api/analysis/scores", question))
    start(*pair, wager=1)
    refused(pair[0].post("/api/analysis/scores", question), 409, "playing_for_stakes")


def test_a_grid_stops_when_its_askers_engine_time_is_used_up(own_club):
    club = own_club(no_rate_limits=False)
    greedy, other = club.guest(), club.guest()
    club.node.engine_time.charge(ANSWERS, greedy.id, limits.ANSWER_SECONDS_BY_PLAYER.most - 0.001)
    position = f"{RACE}:0:0:1:00:0:0:0:0:10"
    refused(greedy.post("/api/analysis/scores", {"id": position, "most": 25}), 429, "too_fast")
    assert len(grid(other, position, 3)) == 4

"""Asking why a play or a cube choice is a mistake."""

import pytest

from tests.support.clients import ok, refused, start
from tests.web.analysis.test_hinted import BEST, BLUNDER, OPENING, XGID, ask, my_turn

pytestmark = pytest.mark.sqlite_only

EVEN = {"win": 0.5, "win_gammon": 0.13, "win_backgammon": 0.01, "lose_gammon": 0.13, "lose_backgammon": 0.01}
PLAY = {"chosen": {"steps": BLUNDER, "chances": EVEN}, "best": {"steps": BEST, "chances": EVEN | {"win": 0.56}}}
CUBE = {"chosen": "double", "best": "no_double", "chances": EVEN}
WHY = "6/2 misses the chance to make your 5-point: {} holds it, so the opponent cannot land there."


def why(player, dice="31", **mistake):
    return player.post("/api/reason", {"id": XGID.format(dice), **mistake})


def test_a_reason_names_the_best_play_and_its_clue_does_not(club):
    reason = ok(why(club.guest(), play=PLAY))
    assert reason == {"fact": "point_made", "text": WHY.format("8/5 6/5"), "clue": WHY.format("the best play")}


def test_a_missed_double_is_explained_from_the_position_with_its_dice(club):
    player = club.guest()
    assert ok(why(player, cube=CUBE)) == ok(why(player, "00", cube=CUBE))
    assert "You win 50 games in 100" in ok(why(player, cube=CUBE))["text"]


def test_a_question_that_holds_no_mistake_is_refused(club):
    player = club.guest()
    refused(why(player), 422, "malformed")
    refused(why(player, play=PLAY, cube=CUBE), 422, "malformed")
    refused(why(player, play=PLAY | {"chosen": PLAY["best"]}), 422, "malformed")
    refused(why(player, cube=CUBE | {"best": "take"}), 422, "malformed")
    refused(why(player, cube=CUBE | {"chances": EVEN | {"win": 2}}), 422, "malformed")
    refused(why(player, "65", play=PLAY), 422, "illegal_play")
    refused(why(player, "00", play=PLAY), 422, "wrong_answer")


def test_reasons_are_closed_to_a_player_with_a_stake(club, pair):
    ok(why(pair[0], play=PLAY))
    start(*pair, wager=1)
    refused(why(pair[0], play=PLAY), 409, "playing_for_stakes")
    ok(why(club.guest(), play=PLAY))


def test_the_tutors_warning_has_a_reason(club):
    player = club.guest()
    table = my_turn(player, player.do(player.open(computer=1), "ready", seed="w"))
    table = club.arrange(table, white=OPENING, orange=OPENING, dice=(3, 1))
    assert ok(ask(player, table, "tutor", steps=BLUNDER))["warning"]["reason"]["text"] == WHY.format("8/5 6/5")
    table = club.arrange(table, white=OPENING, orange=OPENING, turn="white")
    assert (
        "better to wait than to double" in ok(ask(player, table, "tutor", choice="double"))["warning"]["reason"]["text"]
    )

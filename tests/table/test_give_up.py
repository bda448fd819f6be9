"""Offering the opponent a win."""

import pytest

from barpoint.rules.seats import other
from barpoint.table import events as e
from tests.table.sitting import Sitting, refusal

POSITIONS = [
    ({"white": {24: 14}}, ["normal"]),  # a checker off
    ({"white": {18: 15}, "orange": {6: 15}}, ["normal", "gammon"]),
    ({"white": {19: 1, 6: 14}, "orange": {5: 15}}, ["normal", "gammon", "backgammon"]),  # no contact, but not out
    ({"white": {6: 15}, "orange": {24: 1, 6: 14}}, ["normal", "gammon", "backgammon"]),  # home, but can be hit
]


@pytest.fixture
def sitting():
    return Sitting.playing(wager=10).arrange(dice=(6, 5), cube=2, owner="white")


@pytest.mark.parametrize("loser", ["white", "orange"])
@pytest.mark.parametrize(("kind", "points"), [("normal", 2), ("gammon", 4), ("backgammon", 6)])
def test_accepted_it_is_settled_like_a_game_lost_that_way(sitting, loser, kind, points):
    assert sitting.concede(loser, kind).result == (other(loser), kind, "give_up", points, 10 * points)


@pytest.mark.parametrize(("position", "possible"), POSITIONS)
@pytest.mark.parametrize("kind", ["normal", "gammon", "backgammon"])
def test_only_a_possible_result_can_be_offered_and_silence_accepts_only_the_highest(sitting, position, possible, kind):
    sitting.arrange(turn="orange", **position)
    if kind not in possible:
        with refusal("impossible_result"):
            sitting.do("white", "give_up", kind=kind)
        return
    assert sitting.do("white", "give_up", kind=kind).ms_left == 20_000
    answer = e.Accepted if kind == possible[-1] else e.Denied
    assert sitting.run_out().events[0] == answer("orange", timed_out=True)


def test_denied_play_goes_on_where_it_was(sitting):
    before = sitting.table
    after = sitting.do("white", "give_up", kind="normal").do("orange", "deny").table
    assert (after.phase, after.game.board, after.rolls) == (before.phase, before.game.board, before.rolls)


def test_only_the_opponent_answers_and_nothing_else_happens_meanwhile(sitting):
    sitting.do("white", "give_up", kind="normal")
    for who, name, code in [
        ("white", "accept", "not_your_turn"),
        ("white", "move", "not_your_turn"),
        ("orange", "roll", "not_now"),
        ("white", "give_up", "offer_pending"),
        ("orange", "give_up", "offer_pending"),
    ]:
        with refusal(code):
            sitting.do(who, name, kind="gammon", steps=[(24, 18), (18, 13)])


@pytest.mark.parametrize("who", ["white", "orange"])
def test_nobody_gives_up_while_a_double_is_pending(sitting, who):
    with refusal("offer_pending"):
        sitting.arrange().do("white", "double").do(who, "give_up", kind="normal")


@pytest.mark.parametrize(("offerer", "used"), [("white", 15_000), ("orange", 0)])
def test_the_offerers_time_runs_and_the_opponents_stands_still(sitting, offerer, used):
    left = sitting.wait(5000).ms_left
    sitting.do(offerer, "give_up", kind="normal").wait(15_000).do(other(offerer), "deny")
    assert sitting.ms_left == left - used


def test_an_offerer_whose_time_ran_out_meanwhile_has_missed(sitting):
    sitting.wait(sitting.ms_left - 1000).do("white", "give_up", kind="normal").run_out()
    assert sitting.events[:2] == [e.Denied("orange", timed_out=True), e.Missed("white", 1)]


def test_a_player_may_offer_each_result_once_a_turn(sitting):
    sitting.arrange()
    for who, kind in (("white", "normal"), ("white", "gammon"), ("orange", "normal")):
        sitting.do(who, "give_up", kind=kind).do(other(who), "deny")
    with refusal("already_offered"):
        sitting.do("white", "roll").do("white", "give_up", kind="normal")
    assert sitting.play().do("white", "give_up", kind="normal").awaiting == ("orange", "accept_or_deny")


def test_in_a_match_it_concedes_only_the_game():
    table = Sitting.playing(length=5).concede("white", "gammon").table
    assert (table.status, table.score.orange, table.game.number) == ("playing", 2, 2)

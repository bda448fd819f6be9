"""The turn timer, forfeits and the match clock."""

import pytest

from barpoint.table import events as e
from barpoint.table.state import Clock
from tests.table.sitting import CLOSED_HOME, Sitting, refusal

DAY = 86_400_000


def test_each_decision_gets_the_turn_time_and_a_moment_to_show_what_led_to_it():
    sitting = Sitting.playing(wager=10, turn_seconds=30).arrange(dice=(6, 5)).wait(25_000).play()
    assert sitting.ms_left == 30_000 + 2 * 200
    assert sitting.wait(25_000).do("orange", "double").ms_left == 30_000
    assert sitting.wait(25_000).do("white", "take").ms_left == 30_000 + 400


def test_nothing_happens_before_the_deadline():
    sitting = Sitting.playing()
    before = sitting.table
    assert sitting.wait(sitting.ms_left - 1).table == before
    assert sitting.wait(1).table.seq == before.seq + 1


@pytest.mark.parametrize("thrown", [True, False])
def test_a_miss_throws_if_needed_and_makes_a_legal_move(thrown):
    sitting = Sitting.playing(wager=10).arrange(dice=(3, 1))
    legal = [play.steps for play in sitting.plays()]
    if not thrown:
        sitting.arrange(then=[(3, 1)])
    *first, moved = sitting.run_out().events
    assert first == [e.Missed("white", 1)] + [e.Rolled("white", (3, 1))] * (not thrown)
    assert moved.steps in legal
    assert sitting.awaiting == ("orange", "double_or_roll")


def test_a_miss_whose_roll_cannot_be_played_passes_the_turn():
    sitting = Sitting.playing(wager=10).arrange(white={25: 1}, orange={**CLOSED_HOME, 13: 3}).run_out()
    assert (sitting.events[-1], sitting.awaiting) == (e.Moved("white", ()), ("orange", "double_or_roll"))


def test_the_move_made_for_a_miss_can_win():
    sitting = Sitting.playing().arrange(white={1: 1}, orange={6: 1}, dice=(2, 1)).run_out()
    assert sitting.result[:3] == ("white", "normal", "bear_off")


@pytest.mark.parametrize("length", [0, 7])
def test_the_third_miss_forfeits_in_a_row_or_not_and_in_a_match_the_match(length):
    sitting = Sitting.playing(wager=10, length=length).arrange(dice=(6, 5))
    sitting.run_out().run_out().play().play().run_out().run_out()
    assert (sitting.table.game.misses.white, sitting.table.game.misses.orange) == (2, 2)
    assert sitting.run_out().events[:2] == [e.Missed("white", 3), e.Forfeited("white", "misses")]
    assert sitting.result == ("orange", "normal", "forfeit", 1, 10)


def test_misses_start_again_with_each_game():
    sitting = Sitting.playing(length=7).arrange(dice=(6, 5)).run_out().play().run_out().concede("white")
    assert sitting.arrange(dice=(6, 5)).run_out().table.game.misses.white == 1


def test_an_unanswered_double_is_a_pass_and_loses_only_the_game():
    sitting = Sitting.playing(wager=10).arrange(cube=2, owner="white").do("white", "double").run_out()
    assert (sitting.events[0], sitting.result) == (e.Passed("orange", True), ("white", "normal", "pass", 2, 20))
    match = Sitting.playing(length=5).arrange().do("white", "double").run_out().table
    assert (match.status, match.score.white, match.game.number) == ("playing", 1, 2)


@pytest.mark.parametrize(
    ("winner", "loser", "kind", "points"),
    [
        ({1: 1}, {24: 14}, "normal", 1),  # the loser has a checker off
        ({3: 2}, {24: 1, 6: 14}, "backgammon", 3),  # 6 pips to get out, against 6
        ({3: 1, 4: 1}, {24: 1, 6: 14}, "gammon", 2),  # against 7
        ({6: 14}, {7: 1, 6: 14}, "gammon", 2),  # the winner has a checker off
        ({2: 15}, {16: 3, 6: 12}, "gammon", 2),  # 30 pips to come home, against 30
        ({2: 14, 3: 1}, {16: 3, 6: 12}, "normal", 1),  # against 31
    ],
)
def test_a_forfeit_is_scored_as_the_race_stands(winner, loser, kind, points):
    sitting = Sitting.playing(wager=10).arrange(white=loser, orange=winner, dice=(2, 1), cube=2, owner="white")
    sitting.arrange(dice=(2, 1), misses=sitting.table.game.misses.put("white", 2))
    assert sitting.run_out().result == ("orange", kind, "forfeit", 2 * points, 20 * points)


@pytest.mark.parametrize("stake", [{"wager": 1}, {"rated": True}])
def test_a_table_with_something_at_stake_needs_a_timer(stake):
    with refusal("timer_needed"):
        Sitting(turn_seconds=None, **stake)


def test_without_a_timer_seven_idle_days_forfeit():
    sitting = Sitting.playing(turn_seconds=None).arrange(dice=(6, 5)).wait(7 * DAY - 1)
    assert sitting.table.status == "playing"
    assert sitting.wait(8001).events[0] == e.Forfeited("white", "idle")


def test_the_computer_is_never_timed():
    sitting = Sitting.playing(computer=3, turn_seconds=10).arrange(dice=(6, 5)).play()
    assert sitting.ms_left >= 7 * DAY


def on_the_clock():
    """White must double or roll, with 12 s of delay and 100 s of reserve from now."""
    sitting = Sitting.playing(length=5, turn_seconds=None, clock=Clock(12, 100))
    sitting.arrange(turn="orange", dice=(6, 5)).play()
    return sitting.wait(sitting.ms_left - 112_000)


def reserves(sitting):
    return sitting.table.reserve.white, sitting.table.reserve.orange


def test_every_decision_has_its_free_delay_and_only_then_the_reserve_runs():
    sitting = on_the_clock().wait(12_000).do("white", "double")
    assert (reserves(sitting), sitting.ms_left) == ((100_000, 100_000), 112_000)
    sitting.wait(42_000).do("orange", "take").wait(400 + 13_000).play()
    assert reserves(sitting) == (99_000, 70_000)
    assert reserves(sitting.concede("white")) == (99_000, 70_000)


def test_an_empty_reserve_loses_the_match_even_over_a_double():
    sitting = on_the_clock().wait(111_999)
    assert sitting.table.status == "playing"
    assert (sitting.wait(1).result[:3], reserves(sitting)) == (("orange", "normal", "forfeit"), (0, 100_000))
    assert on_the_clock().do("white", "double").run_out().events[0] == e.Forfeited("orange", "clock")


@pytest.mark.parametrize(("offerer", "answerer", "left"), [("white", "orange", 55_000), ("orange", "white", 70_000)])
def test_time_spent_before_an_accepted_give_up_is_charged(offerer, answerer, left):
    sitting = on_the_clock().wait(42_000).do(offerer, "give_up", kind="normal").wait(15_000).do(answerer, "accept")
    assert reserves(sitting) == (left, 100_000)


def test_offering_to_give_up_does_not_save_an_emptying_reserve():
    sitting = on_the_clock().wait(110_000).do("white", "give_up", kind="backgammon").wait(2000)
    assert (sitting.events[0], sitting.table.status) == (e.Forfeited("white", "clock"), "finished")


def test_a_reserve_cannot_empty_while_its_owner_answers_an_offer():
    sitting = on_the_clock().wait(110_000).do("orange", "give_up", kind="normal").wait(20_000)
    assert (sitting.awaiting, sitting.ms_left) == (("white", "double_or_roll"), 2000)

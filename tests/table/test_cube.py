"""The cube, in single games and in matches, and the score that it depends on."""

import pytest

from barpoint.table import events as e
from barpoint.table.cube import cube_in_use
from tests.table.sitting import Sitting, refusal


def may_double(sitting, seat):
    """Whether the server waits for `seat` before it throws."""
    sitting.arrange(turn="orange" if seat == "white" else "white", dice=(2, 1)).play()
    return sitting.awaiting == (seat, "double_or_roll")


@pytest.mark.parametrize(
    ("options", "in_use"),
    [
        ({}, False),
        ({"rated": True}, False),
        ({"wager": 1}, True),
        ({"wager": 1, "cube": False}, False),
        ({"computer": 1}, True),
        ({"computer": 1, "cube": False}, False),
        ({"length": 2}, True),
        ({"length": 5, "cube": False}, False),
        ({"length": 1, "wager": 10}, False),
    ],
)
def test_when_the_cube_is_in_use(options, in_use):
    sitting = Sitting.playing(**options)
    assert cube_in_use(sitting.table) == may_double(sitting, "white") == in_use


def test_a_take_doubles_the_cube_and_only_the_taker_can_double_next():
    sitting = Sitting.playing(wager=10).arrange().do("white", "double")
    assert (sitting.awaiting, sitting.table.game.cube) == (("orange", "take_or_pass"), 1)
    with refusal("not_your_turn"):
        sitting.do("white", "take")
    with refusal("not_now"):
        sitting.do("orange", "double")
    game = sitting.do("orange", "take").table.game
    assert (game.cube, game.owner, sitting.awaiting) == (2, "orange", ("white", "move"))
    assert (may_double(sitting, "white"), may_double(sitting, "orange")) == (False, True)
    game = sitting.do("orange", "double").do("white", "take").table.game
    assert (game.cube, game.owner) == (4, "white")


def test_a_pass_loses_a_normal_game_at_the_value_before_the_double():
    sitting = Sitting.playing(wager=10).arrange(white={2: 1}, orange={24: 15}, cube=4, owner="white")
    assert sitting.do("white", "double").do("orange", "pass").result == ("white", "normal", "pass", 4, 40)


@pytest.mark.parametrize(("balance", "last"), [(1000, 8), (81, 8), (80, 4), (41, 4), (40, 2), (30, 2)])
def test_nobody_may_double_once_wager_times_cube_has_reached_the_limit(balance, last):
    for cube in (last, 2 * last):
        sitting = Sitting.playing(wager=10, balances=(1000, balance)).arrange(cube=cube, owner="white")
        assert may_double(sitting, "white") == (cube == last)


def test_the_game_after_a_player_first_needs_one_point_has_no_cube_and_later_games_have():
    sitting = Sitting.playing(length=5).concede("orange", "backgammon")
    assert not sitting.table.game.crawford
    assert e.GameStarted(3, crawford=True) in sitting.concede("orange").events
    assert not cube_in_use(sitting.table)
    assert not may_double(sitting, "orange")

    assert e.GameStarted(4, crawford=False) in sitting.concede("white", "backgammon").events
    assert cube_in_use(sitting.table)
    assert (may_double(sitting, "white"), may_double(sitting, "orange")) == (False, True)

    assert e.GameStarted(5, crawford=False) in sitting.concede("white").events  # both need one: no second Crawford game
    assert sitting.concede("white").result[0] == "orange"


@pytest.mark.parametrize(("score", "cube", "allowed"), [(2, 2, True), (3, 2, False), (0, 4, True), (1, 4, False)])
def test_a_player_whose_win_would_already_end_the_match_cannot_double(score, cube, allowed):
    sitting = Sitting.playing(length=5).arrange(score=(score, 3), cube=cube, owner="white")
    assert may_double(sitting, "white") == allowed


def test_the_next_game_of_a_match_starts_by_itself_with_the_cube_in_the_middle():
    sitting = Sitting.playing(length=7)
    first = sitting.table.game
    sitting.arrange(white={1: 1}, orange={6: 15}, dice=(2, 1), cube=2, owner="orange").play()
    game = sitting.table.game
    assert sitting.events[1:3] == [e.GameEnded("white", "gammon", "bear_off", 4), e.GameStarted(2, crawford=False)]
    assert (game.board, game.cube, game.owner, sitting.awaiting[1]) == (first.board, 1, None, "move")


def test_a_match_pays_its_wager_once_whatever_the_last_game_was_worth():
    sitting = Sitting.playing(length=3, wager=50).arrange(cube=4, owner="white")
    assert sitting.table.limit == 50
    assert sitting.concede("white", "gammon").result == ("orange", "gammon", "give_up", 8, 50)


@pytest.mark.parametrize("pending", [None, "double", "give_up"])
@pytest.mark.parametrize(("loser", "winner"), [("white", "orange"), ("orange", "white")])
def test_resigning_a_match_needs_no_consent(pending, loser, winner):
    sitting = Sitting.playing(length=7, wager=5).arrange()
    if pending:
        sitting.do("white", pending, kind="normal")
    assert sitting.do(loser, "resign_match").result == (winner, "normal", "forfeit", 1, 5)

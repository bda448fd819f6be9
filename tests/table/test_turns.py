"""The opening, dice that throw themselves, and how a game ends."""

import pytest

from barpoint.rules.dice import roll
from barpoint.table import events as e
from tests.table.sitting import CLOSED_HOME, Sitting, refusal, secret_throwing


@pytest.mark.parametrize(("dice", "first"), [((5, 2), "white"), ((1, 4), "orange")])
def test_a_tied_opening_is_thrown_again_and_the_higher_die_moves_with_both(dice, first):
    sitting = Sitting.playing(wager=10, secret=secret_throwing((3, 3), dice))
    assert sitting.events[1:] == [e.GameStarted(1, crawford=False), e.OpeningThrown((3, 3)), e.OpeningThrown(dice)]
    assert (sitting.awaiting, sitting.table.phase.dice, sitting.table.rolls) == ((first, "move"), dice, 2)
    with refusal("not_now"):
        sitting.do(first, "double")


def test_the_dice_throw_themselves_unless_the_player_may_double():
    sitting = Sitting.playing().arrange(dice=(6, 5), then=[(4, 2)]).play()
    assert (sitting.awaiting, sitting.events[-1]) == (("orange", "move"), e.Rolled("orange", (4, 2)))

    sitting = Sitting.playing(wager=10).arrange(dice=(6, 5), then=[(4, 2)]).play()
    assert sitting.awaiting == ("orange", "double_or_roll")
    assert sitting.do("orange", "roll").events == [e.Rolled("orange", (4, 2))]


def test_an_unplayable_roll_is_shown_and_passes_the_turn_in_the_same_change():
    sitting = Sitting.playing().arrange(
        white={**CLOSED_HOME, 24: 1}, orange={25: 1}, dice=(2, 1), then=[(6, 6), (4, 3)]
    )
    seq = sitting.table.seq
    sitting.do("white", "move", steps=[(24, 22), (22, 21)])
    assert sitting.events[1:] == [e.Rolled("orange", (6, 6)), e.Moved("orange", ()), e.Rolled("white", (4, 3))]
    assert (sitting.awaiting, sitting.table.seq) == (("white", "move"), seq + 1)


def test_a_player_who_is_closed_out_may_still_double():
    sitting = Sitting.playing(wager=10).arrange(white={**CLOSED_HOME, 24: 1}, orange={25: 1}, dice=(2, 1))
    assert sitting.do("white", "move", steps=[(24, 22), (22, 21)]).awaiting == ("orange", "double_or_roll")
    assert sitting.do("orange", "roll").awaiting == ("white", "double_or_roll")


def test_a_hit_sends_the_blot_to_the_bar():
    sitting = Sitting.playing().arrange(white={13: 1}, orange={14: 1, 5: 2}, dice=(5, 2))
    board = sitting.do("white", "move", steps=[(13, 11), (11, 6)]).table.game.board
    assert (board.white[6], board.orange[14], board.orange[25]) == (1, 0, 1)


@pytest.mark.parametrize(
    ("loser", "kind", "points"),
    [
        ({24: 14}, "normal", 1),
        ({18: 15}, "gammon", 2),
        ({19: 1, 6: 14}, "backgammon", 3),
        ({25: 1, 6: 14}, "backgammon", 3),
    ],
)
def test_bearing_off_the_last_checker_wins_result_times_cube(loser, kind, points):
    sitting = Sitting.playing(wager=10).arrange(white={2: 1}, orange=loser, dice=(6, 5), cube=2, owner="orange")
    assert sitting.do("white", "move", steps=[(2, 0)]).result == ("white", kind, "bear_off", 2 * points, 20 * points)
    assert sitting.table.deadline is None
    with refusal("not_playing"):
        sitting.do("orange", "give_up", kind="normal")


def test_rolls_are_numbered_through_all_games_of_a_table():
    sitting = Sitting.playing(length=5).play().play().concede("white").play().concede("orange").play()
    thrown = [x.dice for change in sitting.changes for x in change if isinstance(x, e.Rolled | e.OpeningThrown)]
    assert len(thrown) >= 4
    assert thrown == [roll(sitting.table.secret, "w", "o", n) for n in range(len(thrown))]


def test_a_stale_seq_is_named_before_anything_else_but_only_to_a_seated_player():
    sitting = Sitting.playing().arrange(dice=(6, 5))
    for who, code in (("white", "stale_seq"), ("orange", "stale_seq"), ("stranger", "not_your_seat")):
        with refusal(code):
            sitting.do(who, "take", seq=sitting.table.seq + 1)

import pytest

from barpoint.rules.dice import commitment, roll
from barpoint.rules.position import OPENING, side_of
from barpoint.rules.scoring import kind_of_forfeit, kind_of_loss, possible_losses
from tests.support.positions import position


@pytest.mark.parametrize(
    ("loser", "kind"),
    [
        ({24: 14}, "normal"),
        ({18: 15}, "gammon"),
        ({19: 1, 6: 14}, "backgammon"),
        ({25: 1, 6: 14}, "backgammon"),
    ],
)
def test_the_result_of_a_bear_off(loser, kind):
    assert kind_of_loss(side_of(loser)) == kind


@pytest.mark.parametrize(
    ("winner", "loser", "kind"),
    [
        ({24: 2, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 3, 6: 5}, "normal"),
        ({1: 1}, {24: 14}, "normal"),
        ({6: 14}, {6: 15}, "gammon"),
        ({2: 15}, {16: 3, 6: 12}, "gammon"),
        ({2: 15}, {16: 2, 15: 1, 6: 12}, "normal"),
        ({3: 2}, {24: 1, 6: 14}, "backgammon"),
        ({3: 2}, {23: 1, 6: 14}, "gammon"),
    ],
)
def test_a_forfeit_is_scored_as_the_race_stands(winner, loser, kind):
    assert kind_of_forfeit(side_of(winner), side_of(loser)) == kind


def test_the_results_that_can_be_offered():
    assert possible_losses(OPENING) == ("normal", "gammon", "backgammon")
    assert possible_losses(position({13: 14}, {1: 2})) == ("normal",)
    assert possible_losses(position({13: 15}, {20: 2})) == ("normal", "gammon")
    assert possible_losses(position({19: 15}, {20: 2})) == ("normal", "gammon", "backgammon")


def test_dice_match_figures_worked_out_with_openssl():
    # printf 'a:b:0' | openssl dgst -sha256 -hmac secret
    assert roll(b"secret", "a", "b", 0) == (5, 5)
    # This digest starts with a byte of 252 or more, which is passed over.
    assert roll(b"secret", "a", "b", 132) == (4, 5)
    assert commitment(b"secret") == "2bb80d537b1da3e38bd30361aa855686bde0eacd7162fef6a25fe97bf527a25b"

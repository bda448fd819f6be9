"""The computer's plays, cube actions and answers to a give-up."""

from random import Random

import pytest
from msgspec.structs import replace

from barpoint.engine.computer import accepts_give_up, answer_double, choose_play, wants_double
from barpoint.engine.errors import Unanalysable
from barpoint.engine.search import rank_plays
from barpoint.rules.dice import ALL_ROLLS
from barpoint.rules.notation import notation
from barpoint.rules.plays import check_play
from barpoint.rules.position import OFF
from barpoint.rules.situation import Situation
from tests.engine.situations import at_score, gammonish, last_roll, needs_engine, situation
from tests.support.positions import random_position

pytestmark = needs_engine
every_level = pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
TERMS = [{}, {"max_cube": 1}, at_score(1, 1), at_score(25, 1, crawford=True), at_score(3, 2, cube=64, owner="white")]


@every_level
def test_every_play_is_legal_and_follows_from_the_seed(level):
    rng = Random(level)
    for seed in range(5 if level == 5 else 60):
        position, dice, seat = random_position(rng), rng.choice(ALL_ROLLS), rng.choice(["white", "orange"])
        asked = Situation(board=position.board(seat), turn=seat, dice=dice, **TERMS[seed % len(TERMS)])
        steps = choose_play(asked, level, seed)
        check_play(position, dice, steps)
        assert choose_play(asked, level, seed) == steps


def test_each_level_loses_less_than_the_one_below_and_no_mistake_is_wild():
    openings = [Situation(dice=dice) for dice in ALL_ROLLS]
    equities = [{each.play.steps: each.value.equity for each in rank_plays(asked)} for asked in openings]
    totals = []
    for level in (1, 2, 3, 4):
        losses = [
            max(equity.values()) - equity[choose_play(asked, level, f"{asked.dice}{seed}")]
            for asked, equity in zip(openings, equities, strict=True)
            for seed in range(5)
        ]
        assert max(losses) <= 0.45
        totals.append(sum(losses))
    assert totals[0] > totals[1] > totals[2] > totals[3] > 0


def test_the_top_level_knows_the_book():
    asked = Situation(dice=(3, 1), turn="orange")
    assert notation(asked.position, asked.dice, choose_play(asked, 5, 0)) == "8/5 6/5"


@every_level
def test_checkers_come_off_even_when_the_game_is_decided(level):
    for opponent in ({1: 1}, {6: 14}):
        asked = situation({1: 2, 2: 2, 3: 2}, opponent, dice=(2, 1))
        assert [target for _, target in choose_play(asked, level, 0)] == [OFF, OFF]


def test_a_roll_with_no_move_gives_no_steps():
    assert choose_play(gammonish(turn="orange", dice=(6, 5)), 5, 0) == ()


@pytest.mark.parametrize(
    ("asked", "doubles", "taken"),
    [
        (last_roll(6, 1), False, True),  # 15 rolls in 36 win
        (last_roll(5, 2), True, True),  # 19
        (last_roll(2, 2), True, True),  # 26
        (last_roll(3, 1), True, False),  # 34
        (last_roll(2, 2, **at_score(2, 2)), True, False),  # The take point here is 32%.
        (gammonish(), False, False),  # Too good
        (gammonish(jacoby=True), True, False),
        (Situation(), False, True),
    ],
)
def test_cube_actions(asked, doubles, taken):
    assert wants_double(asked, 5, 0) is doubles
    assert answer_double(replace(asked, doubled=True), 5, 0) == ("take" if taken else "pass")


@pytest.mark.parametrize(
    "terms",
    [
        {"max_cube": 1},
        {"cube": 2, "owner": "orange"},
        {"cube": 4, "owner": "white", "max_cube": 4},
        at_score(3, 1, crawford=True),
        at_score(1, 3),
        at_score(2, 5, cube=2, owner="white"),
    ],
)
def test_no_double_without_the_right_to(terms):
    assert not wants_double(last_roll(3, 1, **terms), 5, 0)


@every_level
def test_clear_cube_actions_are_right_at_every_level(level):
    for seed in range(3):
        assert not wants_double(Situation(), level, seed)
        assert answer_double(last_roll(3, 1, doubled=True), level, seed) == "pass"
        desperate = last_roll(1, 1, doubled=True, **at_score(1, 3))
        assert answer_double(desperate, level, seed) == "take", "a pass would lose the match"
    assert wants_double(Situation(**at_score(4, 1)), level, 0), "the trailer doubles at once after the Crawford game"


@every_level
def test_the_jacoby_rule_turns_too_good_into_a_double(level):
    assert wants_double(gammonish(jacoby=True), level, 0)
    assert not wants_double(gammonish(jacoby=True, cube=2, owner="white"), level, 0)


@every_level
@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        (gammonish(turn="orange", beavers=True), "beaver"),
        (gammonish(turn="orange", beavers=True, max_cube=4), "beaver"),
        (gammonish(turn="orange", beavers=True, max_cube=2), "take"),
        (gammonish(turn="orange", beavers=True, cube=8, owner="orange", max_cube=16), "take"),
        (gammonish(turn="orange", beavers=True, **at_score(9, 9)), "take"),
        (gammonish(turn="orange"), "take"),
        (last_roll(6, 1, beavers=True), "beaver"),
        (last_roll(3, 3, beavers=True, max_cube=2), "take"),
        (last_roll(4, 2, beavers=True), "take"),
        (last_roll(3, 1, beavers=True), "pass"),
    ],
)
def test_a_clear_beaver_is_made_wherever_it_is_allowed(asked, answer, level):
    assert {answer_double(replace(asked, doubled=True), level, seed) for seed in range(20)} == {answer}


@pytest.mark.parametrize(
    ("asked", "seat", "kind", "accepted"),
    [
        (gammonish(jacoby=True), "white", "normal", True),
        (gammonish(jacoby=True, cube=2, owner="orange"), "white", "normal", False),
        (Situation(dice=(3, 1)), "white", "normal", True),
        (Situation(dice=(3, 1)), "orange", "normal", True),
        (gammonish(), "white", "normal", False),
        (gammonish(dice=(2, 1)), "white", "normal", False),
        (gammonish(turn="orange"), "white", "normal", False),
        (gammonish(turn="orange", dice=(6, 6), max_cube=1), "white", "normal", False),
        (gammonish(), "white", "gammon", True),
        (gammonish(**at_score(1, 3, crawford=True)), "white", "normal", True),
        (gammonish(**at_score(2, 3)), "white", "normal", False),
        (gammonish(**at_score(2, 3, cube=2, owner="orange")), "white", "normal", True),
        (situation({1: 1}, {23: 2, 6: 13}), "white", "gammon", False),
        (situation({1: 1}, {23: 2, 6: 13}), "white", "backgammon", True),
        (situation({1: 1}, {13: 2, 6: 13}), "white", "normal", False),
        (situation({1: 1}, {13: 2, 6: 13}), "white", "gammon", True),
    ],
)
def test_a_give_up_is_accepted_unless_playing_on_is_worth_more(asked, seat, kind, accepted):
    assert accepts_give_up(asked, seat, kind) is accepted


@pytest.mark.parametrize("terms", [{}, {"max_cube": 1}, {"turn": "orange"}, {"dice": (6, 6)}, at_score(2, 4)])
def test_a_plain_resignation_in_a_hopeless_race_is_accepted(terms):
    assert accepts_give_up(situation({1: 7, 2: 7}, {8: 1, 6: 9, 5: 5}, **terms), "white", "normal")


def test_an_unknown_level_and_a_missing_roll_are_refused():
    with pytest.raises(Unanalysable, match="levels are 1 to 5"):
        choose_play(Situation(dice=(3, 1)), 6, 0)
    with pytest.raises(Unanalysable, match="before the dice"):
        choose_play(Situation(), 1, 0)

"""Exact short races, against a plain recursion and GNU Backgammon's two-sided database."""

import re
import subprocess
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from pytest import approx  # noqa: PT013

from barpoint.engine import sage
from barpoint.engine.analysis import analyse
from barpoint.engine.computer import answer_double, choose_play, wants_double
from barpoint.engine.judge import judge
from barpoint.engine.search import EXACT
from barpoint.formats.ids import gnubg_id
from barpoint.formats.record import Double, Turn, following
from barpoint.rules.dice import ALL_ROLLS
from barpoint.rules.plays import legal_plays
from barpoint.rules.scoring import POINTS, has_won, kind_of_loss
from barpoint.rules.seats import other
from tests.engine.situations import at_score, needs_engine, situation
from tests.support.tools import needs_file, needs_program

pytestmark = needs_engine

TWO_SIDED_DATABASE = Path("/var/lib/gnubg/gnubg_ts0.bd")
REDOUBLE = situation({4: 1, 3: 2, 2: 2, 1: 1}, {3: 1, 2: 2, 1: 3}, cube=2, owner="white")


def won(asked, points):
    """For the player on roll: points for money, and in a match the chance to win it, from −1 to 1."""
    if not asked.length:
        return points
    import bgbot_cpp

    away, opposing_away = (asked.length - asked.score[seat] for seat in (asked.turn, other(asked.turn)))
    if points >= away:
        return 1
    return 2 * bgbot_cpp.get_met(away - points, opposing_away, opposing_away == 1) - 1


def after(asked, steps):
    played = following(asked, Turn(asked.turn, asked.dice, steps))
    if not has_won(played.board[asked.turn]):
        return -on_roll(played)
    kind = "normal" if asked.jacoby and not asked.owner else kind_of_loss(played.board[played.turn])
    return won(asked, asked.cube * POINTS[kind])


plays_of = cache(legal_plays)


@cache
def rolling(asked):
    return (
        sum(
            max(after(replace(asked, dice=dice), play.steps) for play in plays_of(asked.position, dice))
            * len(set(dice))
            for dice in ALL_ROLLS
        )
        / 36
    )


def taken(asked, times=2):
    return rolling(replace(asked, cube=times * asked.cube, owner=other(asked.turn)))


def on_roll(asked):
    if not asked.may_double():
        return rolling(asked)
    beavered = [taken(asked, 4)] if asked.beavers and 4 * asked.cube <= asked.max_cube else []
    return max(rolling(asked), min(won(asked, asked.cube), taken(asked), *beavered))


def scaled(asked, worth):
    win, loss = won(asked, asked.cube), -won(replace(asked, turn=other(asked.turn)), asked.cube)
    return (2 * worth - win - loss) / (win - loss)


@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"turn": "orange", "beavers": True, "jacoby": True},
        {"cube": 2, "owner": "white", "max_cube": 4},
        {"max_cube": 2},
        {"max_cube": 2, "beavers": True},
        {"max_cube": 4, "beavers": True},
        {"max_cube": 8, "beavers": True, "turn": "orange"},
        {"max_cube": 32},
        {"max_cube": 1},
        at_score(2, 2),
        at_score(3, 7),
        at_score(7, 3, turn="orange"),
        at_score(25, 9, cube=4, owner="white"),
        at_score(4, 1),
        at_score(4, 1, crawford=True),
        at_score(1, 2),
    ],
)
def test_equities_are_those_of_a_plain_recursion(terms):
    asked = situation({6: 1, 3: 1}, {5: 1, 2: 1, 1: 1}, **terms)
    analysis = analyse(asked)
    assert analysis.equity == approx(scaled(asked, on_roll(asked)), abs=0.001)
    if cube := analysis.cube:
        expected = scaled(asked, rolling(asked)), scaled(asked, taken(asked))
        assert (cube.no_double, cube.double_take) == approx(expected, abs=0.001)
        may_beaver = asked.beavers and asked.max_cube > 2
        assert cube.double_beaver == (approx(scaled(asked, taken(asked, 4)), abs=0.001) if may_beaver else None)
    asked = replace(asked, dice=(2, 1))
    for play in analyse(asked).plays:
        assert (play.equity, play.plies) == (approx(scaled(asked, after(asked, play.steps)), abs=0.001), EXACT)


@pytest.mark.parametrize("terms", [{}, {"jacoby": True}, at_score(2, 5), at_score(4, 1, crawford=True)])
def test_gammons_count_where_the_rules_say(terms):
    asked = situation({2: 1, 1: 2}, {9: 1, 1: 14}, **terms)
    assert analyse(asked).equity == approx(scaled(asked, on_roll(asked)), abs=0.001)


def test_money_equities_are_those_of_gnu_backgammons_database():
    program = needs_program("bearoffdump")
    needs_file(TWO_SIDED_DATABASE, "gnubg")
    rng = Random(1)
    for _ in range(12):
        asked = situation(*(Counter(rng.choices(range(1, 7), k=rng.randint(3, 6))) for _ in range(2)))
        command = [program, "--posid", gnubg_id(asked).partition(":")[0], TWO_SIDED_DATABASE]
        dump = subprocess.run(command, capture_output=True, text=True, check=True, env={"LC_ALL": "C"}).stdout
        cubeless, owned, centred, opponents = map(float, re.findall(r"-?\d\.\d{4}", dump)[-4:])
        cube, redouble = analyse(asked).cube, analyse(replace(asked, cube=2, owner="white")).cube
        assert (2 * cube.chances.win - 1, redouble.no_double, cube.no_double, cube.double_take / 2) == approx(
            (cubeless, owned, centred, opponents), abs=0.0005
        )


def test_a_double_that_the_engine_alone_calls_a_blunder_is_right():
    no_double, take = sage.cube_values(REDOUBLE, 3)
    assert no_double.equity - take > 0.08
    judged = judge(REDOUBLE, Double("white"), False, False).cube
    assert (judged.decision.no_double, judged.decision.double_take) == approx((0.600, 0.622), abs=0.001)
    assert (judged.verdict, judged.decision.plies) == ("best", EXACT)
    assert wants_double(REDOUBLE, 5, 0)
    assert answer_double(replace(REDOUBLE, doubled=True), 5, 0) == "take"


def test_a_play_from_a_long_position_into_a_short_one_is_exact():
    asked = situation({6: 8}, {6: 2, 5: 2}, dice=(6, 6))
    assert analyse(replace(asked, dice=None)).cube.plies == 3
    [play] = analyse(asked).plays
    left = analyse(following(asked, Turn("white", asked.dice, choose_play(asked, 5, 0))))
    assert (play.equity, play.plies) == (-left.equity, EXACT)


@pytest.mark.parametrize("side", [{4: 6}, {6: 4}])
def test_the_promised_positions_are_exact_with_the_most_cubes_to_come(side):
    assert analyse(situation(side, side, **at_score(25, 25))).cube.plies == EXACT


def test_a_take_is_exact_when_it_brings_the_limit_nearer():
    asked = situation({6: 6}, {6: 6}, cube=2, owner="white")
    assert analyse(replace(asked, max_cube=64)).cube == analyse(asked).cube

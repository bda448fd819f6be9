"""Reviews of small records, through real workers."""

import asyncio

import msgspec
import pytest
from pytest import approx  # noqa: PT013

from barpoint.engine.errors import Unanalysable
from barpoint.engine.judge import judge
from barpoint.engine.luck import luck_of
from barpoint.engine.pool import Engine
from barpoint.engine.review import Review, check_reviewable, review_match
from barpoint.engine.search import rank_plays
from barpoint.engine.value import average_roll
from barpoint.formats.record import Double, Drop, GameRecord, MatchRecord, Take, Turn
from barpoint.rules.dice import ALL_ROLLS
from barpoint.rules.position import OPENING_BOARD
from barpoint.rules.seats import Pair
from barpoint.rules.situation import Situation
from barpoint.rules.variants import NACKGAMMON
from tests.engine.situations import gammonish, needs_engine, situation

pytestmark = needs_engine

GOOD_OPENING = Turn("white", (3, 1), ((8, 5), (6, 5)))
BAD_REPLY = Turn("orange", (4, 2), ((6, 2), (6, 4)))
# After orange's forced play, white wins with 26 rolls in 36: a double and a take.
ENDING = situation({2: 2}, {1: 3}).board
FORCED = Turn("orange", (2, 1), ((1, 0), (1, 0)))
WINNING = Turn("white", (6, 5), ((2, 0), (2, 0)))


def record(*actions, start=OPENING_BOARD, length=0, score=(0, 0), **rules):
    game = GameRecord(score=Pair(*score), actions=actions, start=start)
    return MatchRecord(players=Pair("Ann", "Bob"), length=length, games=(game,), **rules)


@pytest.fixture(scope="module")
def review():
    with asyncio.Runner() as runner:
        engine = Engine(2)
        yield lambda match, on_progress=lambda *_: None: runner.run(review_match(match, engine, on_progress))
        runner.run(engine.close())


def test_plays_are_judged_and_summed_up(review):
    progress = []
    result = review(record(GOOD_OPENING, BAD_REPLY, length=7), lambda *counts: progress.append(counts))
    [[good, bad]] = result.games
    assert progress == [(0, 2), (1, 2), (2, 2)]
    assert (good.notation, good.checker.verdict, good.cube) == ("8/5 6/5", "best", None)
    assert good.luck == approx(0.22, abs=0.05), "the best opening roll, and the right to start"
    assert 0.5 < good.white_wins_match < good.white_wins < bad.white_wins
    assert bad.checker.plays[0].notation == "8/4 6/4"
    assert [play.notation for play in bad.checker.plays if play.played] == ["6/4 6/2"]
    assert (bad.cube.chosen, bad.cube.loss, bad.cube.counted) == ("no_double", 0, False)
    ann, bob = result.players.white, result.players.orange
    assert (ann.name, ann.pr, ann.checker_decisions, ann.luck) == ("Ann", 0, 1, good.luck)
    assert (bob.errors, bob.blunders, bob.cube_decisions, bob.checker_loss) == (0, 1, 0, bad.checker.loss)
    assert bob.pr == bob.checker_pr == approx(500 * bad.checker.loss, abs=0.01)
    assert msgspec.json.decode(msgspec.json.encode(result), type=Review) == result


def test_each_entry_names_its_type_of_position(review):
    assert review(record(FORCED, start=ENDING)).games[0][0].position_type == "purerace"
    assert review(record(Turn("orange", (6, 5), ()), start=gammonish().board)).games[0][0].position_type != "purerace"


@pytest.mark.parametrize("board", [OPENING_BOARD, NACKGAMMON.start])
def test_opening_luck_is_the_rolls_whole_equity_since_the_start_is_even(board):
    for dice in ((2, 1), (3, 1), (6, 5)):
        asked = Situation(board=board, dice=dice)
        luck = judge(asked, Turn("white", dice, None), True, False).luck
        assert luck == approx(rank_plays(asked)[0].value.equity, abs=0.001)


@pytest.mark.parametrize(
    "asked",
    [
        Situation(),
        Situation(max_cube=1),
        gammonish(jacoby=True),
        situation({11: 5, 8: 5, 6: 5}, {10: 5, 6: 10}, length=7, score=Pair(2, 4)),
        situation({9: 5, 8: 5, 6: 5}, {8: 5, 6: 10}, max_cube=2),
        situation({6: 2, 2: 1}, {5: 1, 4: 2}),
    ],
)
def test_the_average_roll_has_no_luck(asked):
    assert average_roll({dice: luck_of(asked, dice, False) for dice in ALL_ROLLS}) == approx(0, abs=0.001)


def test_a_missed_double_belongs_to_the_turn_after_it(review):
    result = review(record(FORCED, WINNING, start=ENDING))
    [[forced, winning]] = result.games
    assert not forced.checker.counted
    assert forced.white_wins == approx(26 / 36, abs=0.002)
    assert (winning.cube.chosen, winning.cube.best, winning.cube.verdict) == ("no_double", "double", "blunder")
    assert (winning.cube.loss, winning.luck) == approx((16 / 36, 20 / 36), abs=0.002)
    assert (winning.white_wins, winning.white_wins_match) == (1, None)
    white = result.players.white
    assert (white.checker_decisions, white.cube_decisions, white.pr) == (0, 1, white.cube_pr)


def test_a_wrong_pass_costs_the_passer(review):
    result = review(record(FORCED, Double("white"), Drop("orange"), start=ENDING))
    [[_, double, drop]] = result.games
    assert (double.cube.loss, drop.cube.best, drop.white_wins) == (0, "take", 1)
    assert result.players.orange.cube_loss == approx(4 / 36, abs=0.002)


def test_the_score_decides_a_take_and_the_match_chances(review):
    [[_, double, take, winning]] = review(
        record(FORCED, Double("white"), Take("orange"), WINNING, start=ENDING, length=2)
    ).games
    assert (take.cube.best, take.cube.verdict) == ("pass", "blunder")
    assert double.white_wins_match == approx(0.68, abs=0.01)
    assert take.white_wins_match == approx(26 / 36, abs=0.002)
    assert (winning.white_wins_match, winning.cube) == (1, None)


def test_no_cube_decisions_without_a_cube(review):
    [entries] = review(record(FORCED, WINNING, start=ENDING, max_cube=1)).games
    assert [entry.cube for entry in entries] == [None, None]


def test_a_beaver_is_judged_and_the_rest_of_its_chain_is_not(review):
    chain = (Double("orange"), Double("white"), Double("orange"), Take("white"))
    [[_, double, beaver, raccoon, take, turn]] = review(
        record(GOOD_OPENING, *chain, BAD_REPLY, beavers=True, jacoby=True)
    ).games
    decision = double.cube.decision
    assert double.cube.loss == approx(decision.no_double - 2 * decision.double_take, abs=0.001)
    assert (beaver.cube.chosen, beaver.cube.loss) == ("beaver", 0)
    assert raccoon.cube is take.cube is turn.cube is None
    assert turn.checker.verdict == "blunder"


@pytest.mark.parametrize("steps", [((8, 2),), ((13, 12), (13, 19)), ((20, 16),)])
def test_an_illegal_play_is_marked_and_left_out(review, steps):
    result = review(record(Turn("white", (3, 1), steps, illegal=True), Turn("orange", (6, 5), None)))
    [[illegal, _]] = result.games
    assert (illegal.illegal, illegal.checker, result.players.white.checker_decisions) == (True, None, 0)


def test_rolls_that_were_not_played_have_luck_and_no_decision(review):
    result = review(record(Turn("orange", (6, 5), ()), Turn("white", (2, 1), None), start=gammonish().board))
    [[blocked, unplayed]] = result.games
    assert (blocked.notation, blocked.checker, blocked.luck) == ("", None, 0)
    assert (unplayed.notation, unplayed.checker) == (None, None)
    assert unplayed.luck is not None
    assert unplayed.white_wins > 0.9


def test_records_with_nothing_to_judge(review):
    empty = review(record())
    assert (empty.games, empty.players.white.pr) == (((),), 0)
    assert review(MatchRecord(players=Pair("Ann", "Bob"), length=3, games=())).games == ()
    [[after_the_end]] = review(record(GOOD_OPENING, length=3, score=(3, 0))).games
    assert (after_the_end.dice, after_the_end.checker) == ((3, 1), None)


def test_a_match_beyond_the_equity_table_is_refused_up_front(review):
    check_reviewable(record(length=25))
    with pytest.raises(Unanalysable, match="up to 25 points"):
        review(record(GOOD_OPENING, length=27))

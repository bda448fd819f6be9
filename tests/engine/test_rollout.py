import pytest
from msgspec.structs import astuple, replace

from barpoint.engine import bearoff
from barpoint.engine.analysis import analyse
from barpoint.engine.rollout import BATCH, Sums, begin, is_biased, result_of, run_trials
from barpoint.engine.search import evaluate_cube
from barpoint.engine.trials import play_out
from barpoint.formats.ids import parse_id
from tests.engine.situations import at_score, needs_engine, situation

pytestmark = needs_engine

BEAR_OFF = "XGID=-ABBA-----------------abc-"
RACE = "XGID=-BBBBBB------------bbbbbb-"
"""Too long to be solved."""


@pytest.fixture(autouse=True)
def _keep_priority(monkeypatch):
    """These tests roll out in pytest's own process, which could never take its priority back."""
    monkeypatch.setattr("barpoint.engine.rollout._yield_to_other_workers", lambda: None)


def tally_for(text, steps=None):
    situation = parse_id(text)
    return begin(situation, analyse(situation, steps))


def rolled(text, trials, steps=None, seed="seed"):
    return result_of(run_trials(tally_for(text, steps), trials, seed, float("inf")))


def test_a_cube_rollout_of_a_short_bear_off_is_exact():
    result = rolled(f"{BEAR_OFF}:1:1:1:00:0:0:0:0:10", 12)
    cube = result.cube
    assert (cube.no_double, cube.double_take) == (pytest.approx(0.6, abs=0.001), pytest.approx(0.622, abs=0.001))
    assert (cube.action, result.equity) == ("double_take", cube.double_take)
    assert cube.no_double_standard_error == 0


def test_a_race_with_stragglers_comes_to_its_exact_value():
    """The engine's own trials come to 0.324."""
    side = {8: 1, 7: 1, 6: 1, 5: 1}
    assert play_out(situation(side, side, max_cube=1), 1000, 1).no_double.equity == pytest.approx(0.3413, abs=0.008)


@pytest.mark.parametrize("terms", [{}, at_score(5, 4)])
def test_trials_that_end_in_the_exact_table_agree_with_a_solved_race(terms):
    race = situation({4: 2, 3: 2, 2: 2, 1: 2}, {4: 2, 3: 2, 2: 2, 1: 2}, **terms)
    assert not bearoff.solve_ending(race).reaches(race)
    exact, found = evaluate_cube(race), play_out(race, 300, 1)
    assert (found.no_double.equity, found.take) == pytest.approx((exact.no_double.equity, exact.take), abs=0.02)


def test_no_number_of_trials_makes_a_races_error_vanish():
    tally = run_trials(tally_for(f"{RACE}:1:1:1:00:0:0:0:0:10"), 6, "seed", 0)
    line, many = tally.lines[0], 10**4
    sums = {name: Sums(*(many * each for each in astuple(getattr(line, name)))) for name in ("no_double", "take")}
    endless = replace(tally, lines=(replace(line, **sums),), done=6 * many)
    assert result_of(endless).cube.no_double_standard_error == pytest.approx(0.004, abs=0.0005)


def test_only_a_race_that_the_older_method_played_out_is_called_biased():
    race, solved = (run_trials(tally_for(f"{board}:1:1:1:00:0:0:0:0:10"), 6, "seed", 0) for board in (RACE, BEAR_OFF))
    older = [replace(tally, exact_endings=False) for tally in (race, solved, tally_for("4HPwATDgc/ABMA"))]
    assert [is_biased(tally) for tally in (race, *older)] == [False, True, False, False]


def test_the_standard_error_is_the_spread_of_repeated_rollouts():
    tally = tally_for(f"{RACE}:1:1:1:00:0:0:0:0:10")
    cubes = [result_of(run_trials(tally, 12, str(seed), float("inf"))).cube for seed in range(40)]
    mean = sum(cube.no_double for cube in cubes) / 40
    spread = (sum((cube.no_double - mean) ** 2 for cube in cubes) / 39) ** 0.5
    assert sum(cube.no_double_standard_error for cube in cubes) / 40 == pytest.approx(spread, rel=0.3)


def test_slices_add_up_to_the_same_rollout():
    tally = whole = tally_for(f"{RACE}:0:0:1:21:0:0:0:0:10")
    assert result_of(tally) is None
    progress = []
    while tally.done < 2 * BATCH + 1:
        tally = run_trials(tally, 2 * BATCH + 1, "seed", 0)
        progress.append(tally.done)
    assert progress == [BATCH, 2 * BATCH, 2 * BATCH + 1]
    assert tally == run_trials(whole, 2 * BATCH + 1, "seed", float("inf"))


@pytest.mark.parametrize("rest", ["0:0:1:21:0:0:0:0:10", "1:1:-1:21:2:1:0:7:10", "0:0:1:21:6:2:1:7:10"])
def test_plays_are_valued_for_the_mover(rest):
    result, analysis = rolled(f"{RACE}:{rest}", 36), analyse(parse_id(f"{RACE}:{rest}"))
    assert result.plays[0].notation == analysis.plays[0].notation == "2/off 1/off"
    assert result.equity == pytest.approx(analysis.equity, abs=4 * result.standard_error + 0.02)
    assert result.chances.win == pytest.approx(analysis.chances.win, abs=0.005)
    assert [play.rank for play in result.plays] == list(range(1, len(result.plays) + 1))


def test_the_play_that_was_made_is_rolled_out_however_bad():
    result = rolled(f"{BEAR_OFF}:0:0:1:21:0:0:0:0:10", 6, [(3, 1), (3, 2)])
    assert [play.verdict for play in result.plays if play.played] == ["blunder"]


@pytest.mark.parametrize(("rules", "equity"), [(0, 2), (1, 1)])
def test_a_play_that_wins_needs_no_dice(rules, equity):
    result = rolled(f"XGID=-A-----------------o------:0:0:1:21:0:0:{rules}:0:10", 2)
    assert (result.equity, result.standard_error, result.chances.win_gammon) == (equity, 0, 1)


def test_with_nothing_to_decide_the_position_itself_is_rolled_out():
    result = rolled(f"{BEAR_OFF}:0:0:1:00:0:0:0:1:10", 1)
    assert (result.plays, result.cube, result.standard_error) == ((), None, None)
    assert result.equity == pytest.approx(0.335, abs=0.005)

"""Barpoint's own nets behind the evaluator: every game, the cube, the score, and the files that ship."""

from functools import partial
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from barpoint.engine import evaluator, rollout, stakes
from barpoint.engine.analysis import analyse
from barpoint.engine.computer import accepts_give_up, answer_double, choose_play, wants_double
from barpoint.engine.luck import luck_of
from barpoint.engine.match_equity import chance_after
from barpoint.engine.own import boards, inputs, net
from barpoint.engine.reasons.mistakes import reason_for_play
from barpoint.engine.search import evaluate_cube, rank_plays
from barpoint.engine.value import average_roll
from barpoint.formats.ids import parse_id
from barpoint.rules import facts
from barpoint.rules.dice import ALL_ROLLS
from barpoint.rules.plays import check_play, legal_plays
from barpoint.rules.situation import Situation
from barpoint.rules.variants import VARIANTS
from barpoint.training.recipes import RECIPES
from tests.engine.situations import at_score, gammonish, needs_engine, situation

GAMES = ["standard", "hypergammon", "tavla", "plakoto", "fevga", "long_nardy"]


@pytest.fixture(autouse=True)
def own_engine(monkeypatch):
    monkeypatch.setattr(evaluator, "_backgammon_engine", "own")


def game_of(game, level, seed):
    """Yield each situation of a cubeless game that a level plays against itself, with its play."""
    rules, chance = VARIANTS[game], Random(seed)
    now = Situation(board=rules.start, variant=game, max_cube=1)
    while not rules.is_over(now.position):
        now = replace(now, dice=(chance.randint(1, 6), chance.randint(1, 6)))
        yield now, (steps := choose_play(now, level, chance.random()))
        now = now.after_play(rules.after(now.position, steps))


@pytest.mark.parametrize("game", RECIPES)
def test_a_net_is_small_holds_no_code_and_says_how_it_was_made(game):
    path = net.NETS / f"{game}.npz"
    assert path.stat().st_size < 2_000_000
    with np.load(path, allow_pickle=False) as file:
        assert {file[name].dtype.kind for name in file.files} == {"f", "U"}
    about, recipe = net.shipped_net(game).about, RECIPES[game]
    assert {name: about[name] for name in recipe._fields} == recipe._asdict() | {"units": list(recipe.units)}
    assert (about["game"], about["seed"]) == (game, 1)


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_is_legal_and_the_arrays_agree_with_the_referee(game):
    rules = VARIANTS[game]
    for now, steps in game_of(game, 1, seed=3):
        check_play(now.position, now.dice, steps, rules)
        results = boards.results_of(rules, boards.boards_of([now.position]), [now.dice])
        afters = [play.after for play in legal_plays(now.position, now.dice, rules)] or [now.position]
        assert boards.positions_of(results.boards) == afters
        ended = {row: boards.result_of(ending) for row, ending in enumerate(map(rules.ending, afters)) if ending}
        assert boards.endings(rules, results.boards) == ended
    assert ended


@pytest.mark.parametrize(
    "text",
    [
        "standard:24x2,13x5,8x3,6x5:24,18,13x4,11,8x3,6x5",
        "standard:25,13x5,8x3,6x6:24,13,8x2,7x2,6x3,5x2,4,3x3",
        "standard:25x2,13x5,8x3,6x5:20,14,8x2,7x2,6x3,5x2,4,3x3",
        "plakoto:24x10,20p,13,12,9x2:24x9,18,14,5x4",
    ],
)
def test_the_net_is_told_the_true_number_of_shots(text):
    now = parse_id(text)
    rolls = facts.hitting_rolls(now.position) if now.rules.has_bar else facts.pinning_rolls(now.position, now.rules)
    row = 2 * (4 * boards.SIDE + 24)
    told = inputs.inputs_of(now.rules, boards.boards_of([now.position]))[row, 0] * 18
    assert told == pytest.approx(sum(map(facts.ways_to_roll, rolls)))


@pytest.mark.parametrize("game", ["hypergammon", "plakoto", "fevga", "long_nardy"])
def test_luck_averages_zero(game):
    now = replace(list(game_of(game, 4, seed=1))[6][0], dice=None)
    lucks = {dice: luck_of(now, dice, first=False) for dice in ALL_ROLLS}
    assert average_roll(lucks) == pytest.approx(0, abs=1e-4)
    assert max(lucks.values()) > 0.02


def test_the_first_roll_is_lucky_only_by_its_numbers_where_the_starter_throws_afresh():
    start = parse_id("plakoto:24x15:24x15")
    assert average_roll({dice: luck_of(start, dice, first=True) for dice in ALL_ROLLS}) == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "play"),
    [
        ("standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5:61", "13/7 8/7"),
        ("plakoto:24x10,13x2,12x2,9:24x12,22,10x2:42", "9/3*"),
        ("fevga:6x3,5x3,4x3,3x2,2x2,1x2:6x3,5x3,4x3,3x2,2x2,1x2:65", "6/off 5/off"),
        ("long_nardy:6x5,5x5,4x5:1x8:54", "5/off 4/off"),
        ("fevga:6x5,5x5,4x5:1x2:54", "5/off 4/off"),
        ("plakoto:6x2,5x2,4x2:9x5,8x5,6x4:54", "5/off 4/off"),
        ("hypergammon:3,2:24,20,19:32", "3/off 2/off"),
    ],
)
def test_plain_plays_are_found(text, play):
    assert analyse(parse_id(text)).plays[0].notation == play


def test_a_pinned_mother_ends_the_search_as_it_does_the_game():
    found = analyse(parse_id("plakoto:13x7,12x7,7:24,10x7,9x7:42"))
    assert (found.equity, found.chances.win_gammon, found.engine) == (2, 1, "own")


def test_tavla_counts_a_backgammon_as_two():
    standard, tavla = (analyse(parse_id(f"{game}:1x2:23x15:21:max_cube=1")) for game in ("standard", "tavla"))
    assert (standard.equity, tavla.equity, tavla.chances.win_backgammon) == (3, 2, 0)
    in_contact = analyse(parse_id("tavla:2x2,3x2:25x2,24x3,6x10"))
    assert in_contact.chances.win_backgammon == 0
    assert 1.5 < in_contact.equity <= 2


def test_a_cubeless_match_is_played_to_the_score():
    text = "plakoto:6x5,5x5,4x5:20p,8x7,7x7"
    money = analyse(parse_id(text))
    last_game = analyse(parse_id(f"{text}:length=5:score=4-4"))
    assert money.equity > 1.5
    assert last_game.equity == pytest.approx(2 * last_game.chances.win - 1, abs=1e-3)
    needing_two = parse_id(f"{text}:length=5:score=3-4")
    assert stakes.equity_of_win(needing_two, "white", "gammon") == pytest.approx(3)
    assert stakes.equity_of_win(needing_two, "orange", "gammon") == pytest.approx(1)
    # With no cube to turn, a point is worth as much to the trailer after the leader is one away as before.
    assert chance_after(parse_id(f"{text}:length=5:score=2-4"), "white", 1) == pytest.approx(0.35, abs=0.01)


@needs_engine
def test_match_chances_are_those_of_bgsages_own_table():
    import bgbot_cpp

    for away, opposing, cube in [(2, 2, 1), (7, 3, 2), (25, 11, 4), (1, 6, 1), (5, 1, 2), (2, 9, 8)]:
        for crawford in {False, min(away, opposing) == cube == 1}:
            now = Situation(**at_score(away, opposing, cube=cube, crawford=crawford))
            expected = bgbot_cpp.eq2mwc(0.3, away, opposing, cube, crawford)
            assert stakes.match_chance(now, "white", 0.3) == pytest.approx(expected)


BLITZ = partial(situation, {24: 2, 13: 3, 8: 2, 6: 3, 5: 2, 4: 2, 9: 1}, {25: 1, 24: 1, 13: 5, 8: 3, 6: 5})


@needs_engine
@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"jacoby": True},
        {"cube": 2, "owner": "white"},
        {"max_cube": 4, "max_points": 3},
        at_score(2, 2),
        at_score(4, 2),
        at_score(3, 7),
    ],
)
def test_the_cube_is_judged_much_as_bgsage_judges_it(terms):
    own, sage = (evaluator.run_with(engine, evaluate_cube, (BLITZ(**terms), 2)) for engine in ("own", "bgsage"))
    assert own.no_double.equity == pytest.approx(sage.no_double.equity, abs=0.06)
    assert own.take == pytest.approx(sage.take, abs=0.1)


def test_the_cube_is_turned_and_answered_with_sense():
    doubles = partial(wants_double, level=5, seed=1)
    assert [doubles(each) for each in (Situation(), gammonish(), gammonish(jacoby=True))] == [False, False, True]
    assert doubles(Situation(**at_score(4, 1)))
    assert [answer_double(each(doubled=True), 5, 1) for each in (Situation, gammonish)] == ["take", "pass"]
    race = "long_nardy:6x5,5x5,4x5:12x5,11x5,10x5:max_cube=64"
    assert (doubles(parse_id(race + ":jacoby")), doubles(parse_id("long_nardy:24x15:24x15:max_cube=64"))) == (
        True,
        False,
    )


def test_the_computer_plays_on_for_a_double_win_only_while_it_is_likely():
    likely, gone = parse_id("fevga:2x2:24x15"), parse_id("fevga:2x2:6x14")
    assert [accepts_give_up(each, "white", "normal") for each in (likely, gone)] == [False, True]
    assert accepts_give_up(likely, "white", "gammon")


@pytest.mark.parametrize("game", ["hypergammon", "plakoto", "fevga", "long_nardy"])
def test_a_higher_level_loses_less(game):
    asked = [now for seed in range(4 if game == "hypergammon" else 1) for now, _ in game_of(game, 3, seed)]
    equities = [{each.play.steps: each.value.equity for each in rank_plays(now)} for now in asked]

    def loss(level):
        chosen = (choose_play(now, level, seed) for seed, now in enumerate(asked))
        return sum(max(values.values()) - values[steps] for values, steps in zip(equities, chosen, strict=True))

    assert loss(1) > loss(3) > loss(4) >= 0


def test_a_rollout_with_contact_agrees_with_the_exact_answer():
    now = parse_id("hypergammon:13,8,6:20,9,4:max_cube=1")
    result = rollout.result_of(rollout.run_trials(rollout.begin(now, analyse(now)), 12, "seed", 60))
    assert 0 < result.standard_error < 0.04
    assert result.equity == pytest.approx(0.8019, abs=0.03)  # from `training/hypergammon.py`


@pytest.mark.parametrize(
    ("text", "steps", "fact", "words"),
    [
        ("plakoto:24x10,13x2,12x2,9:24x12,22,10x2:42", [(9, 5), (13, 11)], "pin", "misses a pin: 9/3*"),
        ("plakoto:24x10,13x2,12x2,4:24x12,21p,10x2:21", [(4, 2), (13, 12)], "release", "frees the checker on your 4"),
        ("plakoto:15x4,14x4,13x5,5x2:24,9x4,8x4,7x6:43", [(15, 11), (14, 11)], "mother", "misses a double win"),
        ("plakoto:24x2,17x4,16x4,15x5:24x2,7x2,6x4,5x4,4x3:21", [(24, 22), (17, 16)], "lone_mother", "mother alone"),
        ("fevga:24x6,18,17,16,15,14x2,10,9,8:24x9,7x6:21", [(17, 15), (16, 15)], "prime", "points in a row"),
    ],
)
def test_a_mistake_is_explained_in_its_games_own_terms(text, steps, fact, words):
    now = parse_id(text)
    reason = reason_for_play(now, analyse(now, steps).plays)
    assert (reason.fact, words in reason.text) == (fact, True), reason.text

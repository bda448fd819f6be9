"""The other games' rules: worked examples, and every play against the plain statement in `plain_rules`."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
from msgspec import json

from barpoint.formats.ids import parse_id, position_text
from barpoint.rules.dice import ALL_ROLLS
from barpoint.rules.graph import step_graph
from barpoint.rules.graph_search import searched_graph
from barpoint.rules.heuristic import plain_play
from barpoint.rules.notation import notation
from barpoint.rules.plays import IllegalPlay, can_move, check_play, legal_plays
from barpoint.rules.position import PINNED, Position, pinned_points, side_of
from barpoint.rules.situation import Situation
from barpoint.rules.variants import STANDARD, VARIANTS
from tests.rules import plain_rules as plain
from tests.support.positions import random_position

GAMES = ["hypergammon", "tavla", "plakoto", "fevga", "long_nardy"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("plakoto:24x15:24x15:65", 2),
        ("plakoto:6p,3x4,2x5,1x5:19,5x14:61", {"3/2", "2/1"}),
        ("plakoto:2x2,1:23p,5x14:21", 2),
        ("plakoto:24x2:24x13,7,5:65", {"24/19 24/18*", "24/13"}),
        ("fevga:24x15:24x15:66", {"24/18"}),
        ("fevga:24x15:24x15:55", {"24/4", "24/19 24/9"}),
        ("fevga:24x14,13:24x15:11", 0),
        ("fevga:24x8,11,10,9,8,7x3:24x14,16:21", 28),
        ("fevga:18x2,17x2,16x2,15x2,14x2,13x2,5x3:7x15:21", 6),
        ("fevga:20,17x2,16x2,15x2,14x2,13x2,5x4:7x15:21", 36),
        ("long_nardy:24x15:24x15:33", {"24/18(2)", "24/21 24/15"}),
        ("long_nardy:24x15:24x14,4:44", {"24/20(2)"}),
        ("long_nardy:24x8,11,10,9,8,7x3:24x15:11", 73),
        ("long_nardy:24x9,23,22,5,3,2,1:24x5,20x5,18x5:31", 15),
    ],
)
def test_worked_examples(text, expected):
    at = parse_id(text)
    found = [
        notation(at.position, at.dice, play.steps, at.rules) for play in legal_plays(at.position, at.dice, at.rules)
    ]
    assert (len(found) if isinstance(expected, int) else set(found)) == expected
    assert position_text(at) == text


@pytest.mark.parametrize(
    ("text", "steps", "cause", "reason"),
    [
        ("plakoto:13p,8x14:24x14,12:21", [(13, 11)], "that checker is pinned", None),
        ("plakoto:15x14,13p:24x14,12:21", [(15, 13)], "blocked", None),
        ("plakoto:6p,3x14:19,5x14:31", [(3, 0)], "while one of your checkers is pinned", "pinned_bear_off"),
        ("fevga:24x14,20:24x15:21", [(24, 22)], "the runner", "runner"),
        ("fevga:24x9,23,22,21,20,5x2:24x15:51", [(5, 4), (24, 19)], "your first quarter", "own_quarter_wall"),
        ("fevga:24x8,11,10,9,8,7x3:24x14,16:21", [(24, 22), (7, 6)], "opponent's start", "opposing_quarter_wall"),
        ("fevga:18x2,17x2,16x2,15x2,14x2,13x2,5x3:7x15:21", [(5, 3), (5, 4)], "open a point", "no_step_left"),
        ("long_nardy:24x15:24x15:65", [(24, 18), (24, 19)], "the head", "head"),
        ("long_nardy:24x8,11,10,9,8,7x3:24x15:11", [(7, 6), (6, 5), (5, 4), (4, 3)], "a wall of six", "wall"),
        ("long_nardy:24x15:24x15:65", [(24, 18)], "You must play the 5", None),
        ("long_nardy:24x15:24x14,1:65", [(24, 19)], "the higher", "higher_die"),
    ],
)
def test_a_refused_play_names_its_rule_and_so_does_the_graph(text, steps, cause, reason):
    at = parse_id(text)
    with pytest.raises(IllegalPlay, match=cause):
        check_play(at.position, at.dice, steps, at.rules)
    if reason:
        graph = step_graph(at.position, at.dice, at.rules)
        node, left = graph[0], list(steps)
        while edge := next((edge for edge in node.steps if edge[:2] == left[0]), None):
            node, left = graph[edge[3]], left[1:]
        assert (*left[0], reason) in node.forbidden
        assert reason in node.why


def checkers(side):
    points = [point for point, count in enumerate(side) for _ in range(count)]
    return tuple(sorted(points + [-point for point in pinned_points(side)]))


def plainly(position):
    return checkers(position.mover), checkers(position.opponent)


def routes(graph, position, rules, place=0):
    """Every route through the graph, checking on the way what each node says of hits and pins."""
    node, hits, pins, releases = graph[place], set(), set(), set()
    for source, target, _, onward in node.steps:
        after = rules.after(position, [(source, target)])
        before_pinned, now_pinned = (set(pinned_points(each.opponent)) for each in (position, after))
        hits |= {target} if after.opponent[25] > position.opponent[25] else set()
        pins |= {target} if now_pinned - before_pinned else set()
        releases |= {source} if before_pinned - now_pinned else set()
        for rest in [()] if onward is None else routes(graph, after, rules, onward):
            yield ((source, target), *rest)
    assert (set(node.hits), set(node.pins), set(node.releases)) == (hits, pins, releases)


def compare(rules, position, dice, rng):
    """Check everything about one roll against the plain rules, and return the reasons that its graph gives."""
    label = position_text(Situation(board=position.board("white"), dice=dice, variant=rules.game))
    runs = plain.sequences(rules.name, *plainly(position), dice)
    legal, graph = plain.legal(rules.name, runs), step_graph(position, dice, rules)
    assert (set(routes(graph, position, rules)) if graph else {()}) == legal.keys(), label
    assert can_move(position, dice, rules) == bool(graph), label
    plays = legal_plays(position, dice, rules)
    assert sorted(plainly(play.after) for play in plays) == sorted({legal[steps] for steps in legal if steps}), label
    guesses = [((source, max(source - die, 0)),) for source in plainly(position)[0] if source > 0 for die in dice]
    for steps in [run[0] for run in rng.sample(runs, min(len(runs), 15))] + rng.sample(guesses, min(len(guesses), 3)):
        try:
            check_play(position, dice, steps, rules)
        except IllegalPlay:
            assert steps not in legal, (label, steps)
        else:
            assert steps in legal, (label, steps)
    if rules.name == "plakoto":
        for play in plays[:5]:
            if not (ending := rules.ending(play.after)) or ending.how != "bear_off":
                assert (ending and (ending.winner or "nobody")) == plain.plakoto_winner(*plainly(play.after)), label
    return {reason for node in graph for reason in node.why} | {"pins" for node in graph if node.pins and node.releases}


def constructed(rules, rng):
    """A position built round a wall, a pin or a bear-off, which random play seldom reaches."""
    low = rng.choice([19, 6, 1, rng.randint(1, 24)])
    wall = [(low + n - 1) % 24 + 1 for n in range(6)]
    mine = rng.sample(wall, rng.randint(2, 6) if rules.name == "plakoto" else rng.choice([5, 5, 6]))
    mine += [min(24, rng.choice(wall) + rng.randint(0, 1 if low == 1 else 6)) for _ in range(rng.randint(0, 3))]
    mine += [rng.choice([0, 24, 1])] * (15 - len(mine))
    behind = rules.across((low + 5) % 24 + 1)
    spots = [rng.choice([behind, behind, 24, rng.randint(1, 24)]) for _ in range(rng.randint(1, 3))]
    mover, opponent = Counter(mine), Counter(rng.choice(spots) for _ in range(15))
    if rules.name == "plakoto":
        opponent = Counter([*spots * 2, *(25 - point for point in rng.sample(wall, 2))])
    for point in [point for point in opponent if mover[rules.across(point)]]:
        if rules.name != "plakoto":
            del opponent[point]
        elif mover[25 - point] == 1 and rng.random() < 0.5:
            mover[25 - point] = PINNED
        else:
            opponent[point] = PINNED
    return Position(side_of(mover), side_of(opponent))


@pytest.mark.parametrize(
    ("name", "rare"),
    [
        ("plakoto", {"pinned_bear_off", "pins", "both_dice"}),
        ("fevga", {"runner", "own_quarter_wall", "opposing_quarter_wall", "no_step_left"}),
        ("long_nardy", {"head", "wall"}),
    ],
)
def test_constructed_positions_agree_with_the_plain_rules(name, rare):
    rules, rng, met = VARIANTS[name], Random(26), set()
    for _ in range(500):
        position, dice = constructed(rules, rng), rng.choice(ALL_ROLLS)
        assert rules.flaw(position) is None
        if any(position.opponent[1:]) and (dice[0] != dice[1] or rng.random() < 0.2):
            met |= compare(rules, position, dice, rng)
    assert met >= rare


@pytest.mark.parametrize("name", GAMES)
def test_random_games_end_and_agree_with_the_plain_rules(name):
    rules, rng = VARIANTS[name], Random(26)
    for game in range(8):
        position = Position.of(rules.start, "white")
        for _ in range(2000):
            dice = rng.choice(ALL_ROLLS)
            if game < 2 and (dice[0] != dice[1] or rng.random() < 0.2):
                compare(rules, position, dice, rng)
            if plays := legal_plays(position, dice, rules):
                position = (plain_play(position, dice, rules) if game == 7 else rng.choice(plays)).after
            assert rules.flaw(position) is None
            if rules.ending(position):
                break
            position = position.flipped()
        assert rules.ending(position).kind in rules.kinds


def test_the_search_finds_what_backgammons_masks_find():
    rng = Random(3)
    for _ in range(200):
        position, dice = random_position(rng, most=5), rng.choice(ALL_ROLLS)
        graphs = step_graph(position, dice), searched_graph(position, dice, STANDARD)
        by_masks, searched = (set(routes(graph, position, STANDARD)) if graph else None for graph in graphs)
        assert by_masks == searched


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("plakoto:20x14,1:24p,6x14", ("mover", "gammon", "mother")),
        ("plakoto:24p,6x14:20x14,1", ("opponent", "gammon", "mother")),
        ("plakoto:24,20x13,1:24p,6x14", None),
        ("plakoto:24p,6x13,1:24p,6x13,1", (None, "normal", "mother")),
        ("plakoto:23p,1x14:2,1x14", None),
        ("plakoto:24p,1x14:24p,1x14", (None, "normal", "mother")),
        ("plakoto::24x15", ("mover", "gammon", "bear_off")),
        ("tavla::25,24x14", ("mover", "gammon", "bear_off")),
        ("long_nardy::6x14", ("mover", "normal", "bear_off")),
        ("hypergammon::25,3,2", ("mover", "backgammon", "bear_off")),
        ("hypergammon:24,23,22:4", None),
    ],
)
def test_how_a_game_ends(text, ending):
    at = parse_id(text)
    assert at.rules.ending(at.position) == ending


@pytest.mark.parametrize(
    ("text", "contact"),
    [("fevga:12:12", False), ("fevga:13:6", True), ("plakoto:5:19", False), ("plakoto:6p:19", True)],
)
def test_a_race_begins_when_neither_side_can_be_in_the_way(text, contact):
    at = parse_id(text)
    assert at.rules.has_contact(at.position) == contact


def test_the_graph_of_a_double_in_fevga_stays_small():
    at = parse_id("fevga:24x3,22,20,19,17,16,14,11,10,8,7,5,3:24x5,21x2,18x2,16x2,9x2,6x2")
    assert max(len(json.encode(step_graph(at.position, (die, die), at.rules))) for die in range(1, 7)) < 30_000


def test_hypergammon_has_the_plays_that_open_spiel_lists():
    """The sample comes from `tools/open_spiel_hypergammon.py`."""
    lines = (Path(__file__).parent / "open_spiel_hypergammon.txt").read_text(encoding="utf-8").splitlines()
    assert len(lines) > 400
    for text, *results in map(str.split, lines):
        situation = parse_id(text)
        plays = legal_plays(situation.position, situation.dice, situation.rules)
        ours = {play.after for play in plays} or {situation.position}
        assert ours == {parse_id(f"hypergammon:{result}").position for result in results}, text

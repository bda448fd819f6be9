import itertools
import random

import pytest

from barpoint.rules.dice import ALL_ROLLS
from barpoint.rules.graph import step_graph
from barpoint.rules.heuristic import plain_play
from barpoint.rules.notation import notation
from barpoint.rules.plays import IllegalPlay, can_move, check_play, legal_plays
from barpoint.rules.position import OPENING
from tests.support.positions import position, random_position

RULE_BOOK = [
    ({6: 1, 4: 1}, {20: 2}, (5, 1), {"6/1 4/3", "6/off"}),
    ({4: 1, 2: 1}, {20: 2}, (5, 1), {"4/off 2/1", "4/3/off"}),
    ({24: 1, 2: 2}, {13: 2}, (6, 5), {"24/18"}),
    ({24: 1, 2: 2}, {18: 2, 13: 2}, (6, 5), {"24/19"}),
    ({24: 1, 13: 1}, {18: 2, 14: 2, 3: 2, 2: 2}, (6, 4), {"24/20 13/7"}),
    ({13: 1}, {11: 2, 8: 2}, (5, 2), set()),
    ({13: 1}, {11: 1, 20: 2}, (5, 2), {"13/6", "13/11*/6"}),
    ({25: 1, 13: 2}, {23: 2, 22: 2}, (3, 2), set()),
    ({25: 2, 13: 2}, {19: 2}, (6, 3), {"bar/22"}),
    ({24: 1, 3: 2}, {12: 2}, (4, 4), {"24/16"}),
    ({8: 1, 3: 2}, {20: 2}, (6, 3), {"8/2 3/off", "8/off"}),
    ({6: 2, 2: 2}, {1: 2}, (5, 5), set()),
]


@pytest.mark.parametrize(("mover", "opponent", "dice", "expected"), RULE_BOOK)
def test_the_rule_books_examples(mover, opponent, dice, expected):
    start = position(mover, opponent)
    for roll in (dice, dice[::-1]):
        assert {notation(start, roll, play.steps) for play in legal_plays(start, roll)} == expected
        assert can_move(start, roll) == bool(expected)


def test_the_opening_position_has_447_results_and_those_have_202782():
    results = [play.after for dice in ALL_ROLLS for play in legal_plays(OPENING, dice)]
    assert len(results) == 447
    assert sum(len(legal_plays(after.flipped(), dice)) for after in results for dice in ALL_ROLLS) == 202_782


@pytest.mark.parametrize(
    ("mover", "opponent", "dice", "steps", "cause"),
    [
        ({24: 2}, {}, (6, 5), [(24, 19)], "You must play the 6"),
        ({24: 2}, {}, (6, 5), [], "You must play the 6"),
        ({24: 2}, {}, (6, 5), [(24, 18), (24, 18)], "no die that is left"),
        ({24: 2}, {}, (6, 5), [(24, 13)], "no die that is left"),
        ({24: 2}, {}, (6, 5), [(24, 18), (18, 13), (13, 7)], "gives 2 steps"),
        ({24: 2}, {18: 2}, (6, 5), [(24, 18)], "blocked"),
        ({24: 2}, {}, (6, 5), [(13, 7)], "no checker there"),
        ({24: 2}, {}, (6, 5), [(18, 24)], "is no step"),
        ({24: 2}, {}, (6, 5), [(2, -4)], "is no step"),
        ({25: 1, 13: 1}, {}, (6, 5), [(13, 7), (25, 20)], "enter from the bar first"),
        ({8: 1, 3: 2}, {}, (6, 3), [(3, 0), (8, 2)], "must be home"),
        ({6: 1, 4: 1}, {}, (5, 1), [(4, 0), (6, 5)], "highest point"),
        ({24: 1, 2: 2}, {13: 2}, (6, 5), [(24, 19)], "the higher: the 6"),
        ({24: 1, 13: 1}, {18: 2, 14: 2, 3: 2, 2: 2}, (6, 4), [(13, 9)], "must play both"),
    ],
)
def test_an_illegal_play_is_told_its_cause(mover, opponent, dice, steps, cause):
    with pytest.raises(IllegalPlay, match=cause):
        check_play(position(mover, opponent), dice, steps)


@pytest.mark.parametrize("steps", [[(3, 0)], [(3, 2), (2, 0)]])
def test_bearing_off_the_last_checker_completes_a_play(steps):
    start = position({3: 1}, {20: 2})
    check_play(start, (6, 1), steps)
    assert tuple(steps) in set(routes(step_graph(start, (6, 1))))


def routes(graph, node=0):
    for source, target, _, onward in graph[node].steps:
        for rest in [()] if onward is None else routes(graph, onward):
            yield ((source, target), *rest)


def test_the_graph_says_which_steps_hit_and_which_points_are_blocked():
    def walk(graph, index, now):
        node = graph[index]
        assert set(node.hits) == {target for _, target, _, _ in node.steps if now.hits(target)}
        onward = [(edge[3], now.after([edge[:2]])) for edge in node.steps if edge[3] is not None]
        return len(node.hits) + sum(walk(graph, *each) for each in onward)

    rng, hits = random.Random(11), 0
    for _ in range(300):
        start, dice = random_position(rng, most=6), rng.choice(ALL_ROLLS)
        if graph := step_graph(start, dice):
            hits += walk(graph, 0, start)
            assert set(graph[0].blocked) == {point for point in range(1, 25) if start.opponent[25 - point] > 1}
    assert hits > 100


def accepted(start, dice, steps):
    try:
        check_play(start, dice, steps)
    except IllegalPlay:
        return False
    return True


def test_the_referee_accepts_exactly_the_routes_of_the_step_graph():
    rng = random.Random(7)
    for _ in range(300):
        start, dice = random_position(rng, most=4), rng.choice(ALL_ROLLS)
        graph = step_graph(start, dice)
        tried = {()}
        for order in set(itertools.permutations(dice * 2 if dice[0] == dice[1] else dice)):
            made = [()]
            for die in order:
                made = [
                    (*steps, (point, max(point - die, 0)))
                    for steps in made
                    for point in range(1, 26)
                    if start.after(steps).mover[point]
                ]
                tried.update(made)
        assert {steps for steps in tried if accepted(start, dice, steps)} == (set(routes(graph)) if graph else {()})


@pytest.mark.parametrize(
    ("mover", "opponent", "dice", "why"),
    [
        ({25: 1, 13: 2}, {}, (3, 2), ("enter_first", "not_all_home")),
        ({24: 1, 2: 2}, {13: 2}, (6, 5), ("not_all_home", "higher_die")),
        ({24: 1, 13: 1}, {18: 2, 14: 2, 3: 2, 2: 2}, (6, 4), ("not_all_home", "both_dice")),
        ({6: 2}, {}, (3, 2), ()),
    ],
)
def test_a_node_names_the_rules_that_restrict_it(mover, opponent, dice, why):
    assert step_graph(position(mover, opponent), dice)[0].why == why


def test_notation_stars_a_point_made_on_a_blot_once():
    assert notation(position({6: 2, 8: 2}, {1: 1}), (5, 5), [(6, 1), (8, 3), (6, 1), (8, 3)]) == "8/3(2) 6/1*(2)"


def test_the_plain_play_makes_a_point_when_it_can():
    assert notation(OPENING, (3, 1), plain_play(OPENING, (3, 1)).steps) == "8/5 6/5"

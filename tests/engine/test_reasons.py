"""A reason is never false, and points the way that the chances do."""

import re
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from barpoint.engine.analysis import Chances
from barpoint.engine.reasons.cube import explain_cube
from barpoint.engine.reasons.other_games import blocks, pins
from barpoint.engine.reasons.play_facts import OF_BACKGAMMON, Kind, Plays, facts_about, walls
from barpoint.engine.reasons.play_words import sentence_for
from barpoint.engine.reasons.plays import Option, explain_play
from barpoint.rules import facts
from barpoint.rules.dice import ALL_ROLLS, dice_to_play
from barpoint.rules.heuristic import plain_play
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import OFF, OPENING, PINNED, Position, side_of
from barpoint.rules.seats import Pair
from barpoint.rules.situation import Situation
from barpoint.rules.variants import STANDARD, VARIANTS
from tests.engine.slow_facts import View, cube_claims, play_claims

EVEN = Chances(0.5, 0.15, 0.01, 0.15, 0.01)
BEARING_IN = Position(side_of({8: 2, 6: 4, 5: 4, 4: 3, 3: 2}), side_of({24: 2, 6: 5, 5: 4, 4: 4}))
_OF_OTHER_GAMES = {"pin", "release", "mother", "lone_mother", "pin_shots", "blocking", "blocked", "point_kept"}
_COUNT_SHOTS = ("shots", "loose_hit", "costly_blot", "clear")


def turns(chance, games):
    """Yield each turn's position and legal plays, from games that are played half sensibly and half at random."""
    for _ in range(games):
        position = OPENING
        while position.opponent[OFF] < 15:
            dice = chance.randint(1, 6), chance.randint(1, 6)
            if plays := legal_plays(position, dice):
                yield position, plays
                position = (chance.choice(plays) if chance.random() < 0.3 else plain_play(position, dice)).after
            position = position.flipped()


def numbers_in(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def test_every_fact_about_two_plays_is_true_as_worded():
    chance, checked = Random(1), dict.fromkeys(set(get_args(Kind)) - _OF_OTHER_GAMES, 0)
    for position, plays in [*turns(chance, 40), *[(BEARING_IN, legal_plays(BEARING_IN, (3, 2)))] * 40]:
        if len(plays) < 2:
            continue
        made, best = (play.after for play in chance.sample(plays, 2))
        for fact in facts_about(Plays(position, made, best, chance.random(), STANDARD), OF_BACKGAMMON):
            # Counting shots the slow way takes most of the time.
            if fact.kind in _COUNT_SHOTS and checked[fact.kind] >= 25:
                continue
            views = map(View, (position, made, best))
            holds, numbers = play_claims(*views, fact.figures.get("point"), fact.figures.get("source"))[fact.kind]()
            sentence = sentence_for(fact, "this", "that")
            assert holds, (sentence, position, made, best)
            assert numbers_in(sentence) == numbers, (sentence, position, made, best)
            checked[fact.kind] += 1
    assert all(checked.values()), checked


def throws_where(holds, position, rules):
    """Count the throws for which `holds` is true of the dice and their legal plays."""
    return sum(len(set(dice)) for dice in ALL_ROLLS if holds(dice, legal_plays(position, dice, rules)))


def claim_in_other_game(fact, rules, before, made, best):
    """Return whether a fact holds, worked out from whole plays."""
    point, stated = fact.figures.get("point"), [fact.figures.get("count"), fact.figures.get("other")]

    def is_blocked(dice, plays):
        return not plays or (len(plays[0].steps) < len(dice_to_play(dice)) and plays[0].after.mover[OFF] < 15)

    def pinning_throws(after):
        def pins_one(_, plays):
            return any((1, PINNED) in zip(after.mover, play.after.opponent, strict=True) for play in plays)

        return throws_where(pins_one, after.flipped(), rules)

    def longest_wall(after):
        ahead = range(1, max(point for point in range(25) if after.opponent[point]))
        least = 1 if rules.same_way else 2
        row = "".join(
            ".#"[after.mover[rules.across(each)] >= least or after.opponent[each] == PINNED] for each in ahead
        )
        return max(map(len, row.split(".")))

    def pinned():
        return [each.opponent[rules.across(point)] == PINNED for each in (before, made, best)]

    return {
        "pin": lambda: pinned() == [False, False, True],
        "release": lambda: pinned() == [True, False, True],
        "mother": lambda: (best.opponent[24], best.mover[24]) == (PINNED, 0),
        "lone_mother": lambda: made.mover[24] == 1 != best.mover[24],
        "pin_shots": lambda: stated == [pinning_throws(made), pinning_throws(best)],
        "blocking": lambda: stated == [throws_where(is_blocked, each.flipped(), rules) for each in (made, best)],
        "blocked": lambda: stated == [throws_where(is_blocked, each, rules) for each in (made, best)],
        "point_kept": lambda: [bool(each.mover[point]) for each in (before, made, best)] == [True, False, True],
        "point_made": lambda: [bool(each.mover[point]) for each in (before, made, best)] == [False, False, True],
        "prime": lambda: stated[0] == longest_wall(best) > longest_wall(made),
    }[fact.kind]()


def test_every_fact_about_pins_and_blocks_is_true():
    chance, seen = Random(1), set()
    for game, finders in [("plakoto", (pins, walls, blocks)), ("fevga", (walls, blocks))] * 2:
        rules = VARIANTS[game]
        position = Position.of(rules.start, "white")
        while rules.has_contact(position) and not rules.is_over(position):
            plays = [play.after for play in legal_plays(position, chance.choice(ALL_ROLLS), rules)]
            if len(plays) > 1:
                compared = Plays(position, *chance.sample(plays, 2), 0.5, rules)
                for fact in (fact for find in finders for fact in find(compared)):
                    assert claim_in_other_game(fact, rules, *compared[:3]), (fact, compared)
                    assert sorted(numbers_in(sentence_for(fact, "this", "that").replace("of 36", ""))) == sorted(
                        fact.figures.values()
                    )
                    seen.add(fact.kind)
            position = chance.choice(plays or [position]).flipped()
    assert seen >= _OF_OTHER_GAMES - {"mother"}


def test_every_fact_about_the_cube_is_true_as_worded():
    chance, seen = Random(2), set()
    mistakes = [("no_double", "double"), ("double", "no_double"), ("take", "pass"), ("pass", "take")]
    mistakes += [("take", "beaver"), ("beaver", "take"), ("beaver", "pass")]
    for position, _ in chance.sample(list(turns(chance, 12)), 60):
        score, wins = Pair(chance.randrange(7), chance.randrange(7)), chance.randrange(30, 95)
        situation = Situation(board=position.board("white"), length=7, score=score)
        doubler, taker = View(position), View(position.flipped())
        for chosen, best in mistakes:
            reason = explain_cube(situation, Chances(wins / 100, 0.25, 0, 0.01, 0), chosen, best, too_good=False)
            doubling = "double" in chosen
            *fact, verdict = re.split(r"(?<=\.) ", reason.text)
            assert numbers_in(verdict) in ([wins if doubling else 100 - wins, 100, *rest] for rest in ([], [25]))
            assert len(fact) == (reason.fact is not None)
            if fact:
                needs = 7 - score.white, 7 - score.orange
                view = (doubler, taker, True, needs) if doubling else (taker, doubler, False, needs[::-1])
                assert re.sub(r"\b(pip|point|checker)s", r"\1", fact[0]) in cube_claims(*view), position
                seen.add(reason.fact)
    assert seen == {
        "score",
        "race",
        "close_race",
        "checkers_left",
        "bar",
        "prime",
        "attack",
        "threat",
        "anchor",
        "back",
    }


def test_a_hit_that_would_leave_a_die_unplayed_is_no_shot():
    # With 6-1, 3/2* would leave no 6 to play, so the roll must be 13/12/6.
    mover, blots = side_of({13: 1, 3: 1}), {25 - 2: 1, 25 - 7: 2}
    position = Position(mover, side_of(blots))
    assert (6, 1) not in facts.hitting_rolls(position)
    assert (5, 1) in facts.hitting_rolls(position)


def why(mine, theirs, dice, made, best, better, **terms):
    situation = Situation(board=Pair(side_of(mine), side_of(theirs)), dice=dice, **terms)
    return explain_play(situation, Option(made, EVEN), Option(best, replace(EVEN, **better)))


BLOT = {13: 1, 6: 4, 5: 4, 4: 3, 3: 3}, {24: 2, 6: 5, 5: 4, 4: 4}, (6, 1), [(13, 7), (4, 3)], [(13, 7), (7, 6)]


def test_shots_explain_lost_games():
    assert why(*BLOT, {"win": 0.6}).text == (
        "13/7 4/3 leaves 13 shots (rolls out of 36 that can hit you), where 13/6 leaves none."
    )


@pytest.mark.parametrize(
    ("better", "text"),
    [
        ({"win_gammon": 0.22}, "13/7 4/3 wins a gammon in 15 games of 100, where 13/6 wins one in 22."),
        ({"win_gammon": 0.158}, "13/7 4/3 wins a gammon in 150 games of 1000, where 13/6 wins one in 158."),
        ({"lose_backgammon": 0.0}, "13/7 4/3 loses more backgammons than 13/6 does."),
        (
            {"win": 0.49},
            "The chances alone do not show why, but 13/6 does better than 13/7 4/3 in the engine's search.",
        ),
    ],
)
def test_a_true_fact_that_does_not_account_for_the_gap_is_left_out(better, text):
    reason = why(*BLOT, better)
    assert (reason.fact, reason.text) == (None, text)


def test_with_nearly_as_many_shots_either_way_the_reason_is_what_a_hit_costs():
    mine, theirs = {24: 1, 23: 1, 13: 4, 11: 1, 8: 3, 6: 5}, {22: 1, 20: 1, 13: 5, 8: 2, 6: 4, 5: 2}
    reason = why(mine, theirs, (6, 1), [(24, 18), (6, 5)], [(11, 5), (6, 5)], {"win": 0.6})
    assert (
        reason.text == "24/18 6/5* risks too much: a hit could set you back 20 pips, where 11/5* 6/5 risks 2 at most."
    )


def test_gammons_are_no_reason_where_they_gain_nothing():
    better = {"win": 0.51, "win_gammon": 0.3}
    assert "gammon" in why(*BLOT, better).text
    assert why(*BLOT, better, length=5, score=Pair(4, 0), crawford=True).fact == "shots"


def test_a_double_that_is_too_good_is_not_called_early():
    closed = Position(side_of({6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}), side_of({25: 2, 13: 5, 8: 3, 6: 5}))
    reason = explain_cube(
        Situation(board=closed.board("white")), Chances(0.95, 0.6, 0, 0, 0), "double", "no_double", True
    )
    assert reason.text == (
        "The opponent is on the bar, and you hold 6 of your 6 home points. "
        "You win a gammon in 60 games of 100, so play on: a double lets the opponent pass cheaply."
    )

"""Situations for the engine's tests. Each side is {point: count} in its own numbers, and white is on roll."""

import pytest

from barpoint.rules.position import side_of
from barpoint.rules.seats import Pair
from barpoint.rules.situation import Situation

needs_engine = pytest.mark.usefixtures("working_engine")


def situation(white, orange, **terms):
    return Situation(board=Pair(side_of(white), side_of(orange)), **terms)


def last_roll(first, second, **terms):
    """White must bear off two checkers at once, or lose."""
    return situation({first: 2} if first == second else {first: 1, second: 1}, {1: 1}, **terms)


def gammonish(**terms):
    """White has closed out three checkers, and wins a gammon nine times in ten."""
    return situation({6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}, {25: 3, 13: 4, 8: 3, 6: 5}, **terms)


def at_score(white_away, orange_away, **terms):
    return {"length": 25, "score": Pair(25 - white_away, 25 - orange_away), **terms}


# Ann doubles too soon. Bob only takes; in game 2 he beavers, and she raccoons.
BEAVERS = """ 0 point match

 Game 1
 Ann : 0                         Bob : 0
  1)                             31: 8/5 6/5
  2)  Doubles => 2                Takes
      Wins 2 points

 Game 2
 Ann : 2                         Bob : 0
  1)                             31: 8/5 6/5
  2)  Doubles => 2                Beavers => 4
  3)  Beavers => 8
  4) 42: 8/4 6/4
"""

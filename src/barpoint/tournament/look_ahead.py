"""Pairing a small Swiss so that its later rounds can be paired too, by trying the rounds that are possible."""

from collections import Counter
from collections.abc import Iterator
from itertools import repeat

from barpoint.tournament.commands import Pairs

Opponents = dict[int, list[int]]
"""Whom each entrant may still meet. In an odd field `BYE` is one of them."""
BYE = 0

QUICK = 200
THOROUGH = 50_000
"""How many rounds a search tries before it gives up. A field that nobody has joined or left needs far fewer."""

_Round = tuple[tuple[int, int], ...]


def best_round(opponents: Opponents, wins: Counter[int], ahead: int) -> Pairs | None:
    """Return the best round of those that leave `ahead` more possible, or as many as any does; None if there is none.

    The best gives its bye to someone with the fewest wins, and then has the least sum of squared differences in wins.
    """

    def cost(round_: _Round) -> tuple[int, int]:
        bye = sum(wins[one] for one, another in round_ if another == BYE)
        return bye, sum((wins[one] - wins[another]) ** 2 for one, another in round_ if another != BYE)

    candidates = sorted(_rounds(opponents, list(opponents)), key=cost)
    for later in range(ahead, -1, -1):
        if can_play(opponents, later + 1):
            tries = repeat(True, THOROUGH)
            for round_ in candidates:
                if _can_play(without(opponents, round_), later, tries):
                    pairs = [(one, another or None) for one, another in round_]
                    return sorted(pairs, key=lambda pair: pair[1] is None)
    return None


def can_play(opponents: Opponents, rounds: int, tries: int = THOROUGH) -> bool:
    """Whether so many rounds can be found in which everyone has an opponent, and nobody meets twice."""
    return _can_play(opponents, rounds, repeat(True, tries))


def without(opponents: Opponents, pairs: Pairs) -> Opponents:
    """Return whom each may still meet after these pairs have."""
    left = dict(opponents)
    for white, orange in pairs:
        for one, another in (white, orange or BYE), (orange or BYE, white):
            left[one] = [each for each in left[one] if each != another]
    return left


def _can_play(opponents: Opponents, rounds: int, tries: Iterator[bool]) -> bool:
    if rounds == 0:
        return True
    # The order of the rounds is free, so a pair that fails in the first can be in none.
    one = min(opponents, key=lambda each: len(opponents[each]))
    for another in opponents[one]:
        if min(map(len, opponents.values())) < rounds:
            break
        for rest in _rounds(opponents, [each for each in opponents if each not in (one, another)]):
            if not next(tries, False):
                return False
            if _can_play(without(opponents, ((one, another), *rest)), rounds - 1, tries):
                return True
        opponents = without(opponents, [(one, another)])
    return False


def _rounds(opponents: Opponents, unpaired: list[int]) -> Iterator[_Round]:
    """Yield every way to pair these entrants. Each pair is in the order of the list."""
    if not unpaired:
        yield ()
        return
    one, *others = unpaired
    for another in opponents[one]:
        if another in others:
            for rest in _rounds(opponents, [each for each in others if each != another]):
                yield ((one, another), *rest)

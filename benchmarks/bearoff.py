"""Cube equities in short bear-offs, solved and as bgsage estimates them, beside GNU Backgammon's.

    python benchmarks/bearoff.py [--positions 40]

For money its figures are exact. At a match score they are from a 4-ply search, and are only close.
Exits non-zero if a solved equity for money is off by 0.01, or any takes over 2 s.
"""

import argparse
import statistics
import time
from collections import Counter
from random import Random

from gnubg_judge import cube_rulings
from msgspec.structs import replace

from barpoint.engine import sage
from barpoint.engine.search import evaluate_cube
from barpoint.rules.position import Side, side_of
from barpoint.rules.seats import Pair
from barpoint.rules.situation import Situation


def random_bearoff(chance: Random, most: int, in_match: bool) -> Situation:
    """One that is still in doubt, where white may double."""

    def side() -> Side:
        return side_of(Counter(chance.choices(range(1, 7), k=chance.randint(2, most))))

    while True:
        situation = Situation(board=Pair(side(), side()))
        if chance.random() < 0.5:
            situation = replace(situation, cube=2, owner="white")
        if in_match:
            situation = replace(situation, length=11, score=Pair(chance.randint(0, 9), chance.randint(0, 9)))
        if situation.may_double() and 0.5 < sage.before_roll(situation, 1).win < 0.85:
            return situation


def compare(label: str, situations: list[Situation], plies: int) -> tuple[float, float]:
    """Returns the solved equities' widest gap, and the most CPU time that one took."""
    gaps: dict[str, list[float]] = {"solved": [], "bgsage": []}
    seconds = []
    for situation, ruling in zip(situations, cube_rulings(situations, plies), strict=True):
        before = time.process_time()
        solved = evaluate_cube(situation)
        seconds.append(time.process_time() - before)
        for name, (no_double, take) in (("solved", solved[:2]), ("bgsage", sage.cube_values(situation, 3))):
            gaps[name].append(max(abs(no_double.equity - ruling.no_double), abs(take - ruling.take)))
    found = "; ".join(f"{name} {statistics.fmean(each):.4f} / {max(each):.4f}" for name, each in gaps.items())
    print(f"{label}: gap, mean / most: {found}")
    print(f"{label}: CPU, median / most: {statistics.median(seconds):.2f} / {max(seconds):.2f} s")
    return max(gaps["solved"]), max(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=40, help="for money, and as many at match scores")
    count, chance = parser.parse_args().positions, Random(1)
    gap, seconds = compare("Money", [random_bearoff(chance, 6, False) for _ in range(count)], 2)
    _, match_seconds = compare("Match", [random_bearoff(chance, 4, True) for _ in range(count)], 4)
    raise SystemExit(gap >= 0.01 or max(seconds, match_seconds) > 2)


if __name__ == "__main__":
    main()

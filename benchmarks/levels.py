"""How well each level plays, judged by GNU Backgammon, and how long it thinks.

python benchmarks/levels.py [--moves 600] [--engine own] [LEVEL ...]
"""

import os

os.environ.setdefault("OMP_NUM_THREADS", "1")

import argparse
import itertools

from figures import ratio_of, spread_of
from gnubg_judge import ruling_on
from self_play import SelfPlay

from barpoint.engine import evaluator
from barpoint.engine.computer import NOISE

TARGETS = {1: "30", 2: "18", 3: "10", 4: "4", 5: "< 1"}
# Match length, and whether there is a cube: the three ways to play the computer.
TERMS = ((0, True), (0, False), (3, True))


def measure(level: int, least_moves: int, seed: int) -> str:
    play = SelfPlay(level, seed)
    matches: list[tuple[float, float]] = []
    for length, cube in itertools.cycle(TERMS):
        ruling = ruling_on(play.match(length, cube))
        matches.append(
            (
                ruling.checker_loss.white + ruling.checker_loss.orange,
                ruling.unforced_moves.white + ruling.unforced_moves.orange,
            )
        )
        if (moves := sum(unforced for _, unforced in matches)) >= least_moves:
            break
    seconds = play.cpu_seconds
    times = f"{spread_of(seconds['choose_play'])} | {spread_of(seconds['wants_double'] + seconds['answer_double'])}"
    return f"| {level} | {TARGETS[level]} | {ratio_of(matches, 500)} | {moves:.0f} | {times} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", type=int, default=list(NOISE))
    parser.add_argument("--moves", type=int, default=600, help="unforced moves for each level, at least")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--engine", choices=["bgsage", "own"], default="bgsage")
    options = parser.parse_args()
    evaluator.use_for_backgammon(options.engine)
    evaluator.probe()
    print("| Level | Aim | Loss | Unforced moves | Move, CPU ms: median / p95 / most | Cube, likewise |")
    print("| --- " * 6 + "|")
    for level in options.levels:
        print(measure(level, options.moves, options.seed), flush=True)


if __name__ == "__main__":
    main()

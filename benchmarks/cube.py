"""How well each level handles the cube, judged by GNU Backgammon at 2-ply.

    python benchmarks/cube.py [--games 40] [--engine own]

Every level answers the same questions: whether to double, and whether to take, wherever a double is worth a thought
in some games for money and at match scores.
"""

import argparse
from collections.abc import Iterator
from itertools import cycle, islice
from random import Random

from figures import mean_of
from gnubg_judge import CubeRuling, cube_rulings
from msgspec.structs import replace

from barpoint.engine import evaluator, sage
from barpoint.engine.analysis import BLUNDER, ERROR
from barpoint.engine.computer import NOISE, answer_double, wants_double
from barpoint.engine.search import estimate_take
from barpoint.engine.value import PASS
from barpoint.rules.scoring import has_won
from barpoint.rules.seats import Pair, other
from barpoint.rules.situation import Situation

STARTS = (
    Situation(),
    Situation(length=7),
    Situation(cube=2, owner="white"),
    Situation(length=7, score=Pair(3, 5)),
    Situation(length=7, score=Pair(4, 2)),
)
_WORTH_A_THOUGHT = 0.2
_CLEAR_PASS = 1.5
_MOST_A_GAME = 5


def questions_in(situation: Situation, chance: Random) -> Iterator[Situation]:
    """From one game at 1 ply, in which nobody doubles."""
    while not has_won(situation.board[other(situation.turn)]):
        if situation.may_double():
            take = estimate_take(situation, 1)
            if sage.before_roll(situation, 1).equity - _WORTH_A_THOUGHT < take < _CLEAR_PASS:
                yield situation
        [(after, _)] = sage.best_plays(situation, [(chance.randint(1, 6), chance.randint(1, 6))])
        situation = replace(situation, board=after.board(situation.turn), turn=other(situation.turn))


def losses_of(level: int, situation: Situation, ruling: CubeRuling, seed: int) -> tuple[float, float]:
    """What the level gives away as the doubler, and as the player who is doubled."""
    doubled = min(ruling.take, PASS)
    chosen = doubled if wants_double(situation, level, seed) else ruling.no_double
    answered = PASS if answer_double(replace(situation, doubled=True), level, seed) == "pass" else ruling.take
    return max(doubled, ruling.no_double) - chosen, answered - doubled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--engine", choices=["bgsage", "own"], default="bgsage")
    options = parser.parse_args()
    chance = Random(options.seed)
    questions: list[Situation] = []
    for start in islice(cycle(STARTS), options.games):
        found = list(questions_in(start, chance))
        questions += chance.sample(found, min(len(found), _MOST_A_GAME))
    # The questions are bgsage's for either engine.
    evaluator.use_for_backgammon(options.engine)
    losses: dict[int, list[tuple[float, float]]] = {level: [] for level in NOISE}
    for seed, (situation, ruling) in enumerate(zip(questions, cube_rulings(questions), strict=True)):
        for level, found_losses in losses.items():
            found_losses.append(losses_of(level, situation, ruling, seed))
    print(f"{len(questions)} positions. Loss is 500 × equity lost ÷ positions.")
    print("| Level | Loss in doubling | Loss in answering | Errors | Blunders |")
    print("| --- " * 5 + "|")
    for level, pairs in losses.items():
        doubling, answering = zip(*pairs, strict=True)
        means = " | ".join(mean_of(each, 500) for each in (doubling, answering))
        errors, blunders = (sum(loss >= least for loss in doubling + answering) for least in (ERROR, BLUNDER))
        print(f"| {level} | {means} | {errors - blunders} | {blunders} |")


if __name__ == "__main__":
    main()

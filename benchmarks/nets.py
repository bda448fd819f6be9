"""How well Barpoint's own nets play the games that GNU Backgammon cannot judge. It needs the `train` extra.

    python benchmarks/nets.py self-play GAME [--games 20000]    the starter's gain, and how games end
    python benchmarks/nets.py baseline GAME [--games 20000]     against a raw-board net of a million games of TD(0)
    python benchmarks/nets.py levels GAME [--moves 600]         each level's loss and time
    python benchmarks/nets.py rollouts GAME [--positions 200]   level 5's loss, judged by rollouts

The baseline and hypergammon's solution are taken from --folder, where `barpoint train` leaves them, or else made there.
A loss is 500 × the equity lost on an unforced move.
"""

import os

os.environ.setdefault("OMP_NUM_THREADS", "1")

import argparse
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
from figures import mean_of, spread_of
from msgspec.structs import replace

from barpoint.engine.computer import NOISE, choose_play
from barpoint.engine.own.boards import DRAWN, FINAL_CHANCES, RESULT_POINTS, boards_of, flipped
from barpoint.engine.own.net import shipped_net
from barpoint.engine.search import rank_plays
from barpoint.formats.ids import position_text
from barpoint.rules.notation import notation
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import Position
from barpoint.rules.situation import Situation
from barpoint.rules.variants import VARIANTS, Variant
from barpoint.training import duel, run
from barpoint.training.recipes import RECIPES

POINTS = FINAL_CHANCES @ RESULT_POINTS
_RIVALS, _RIVALS_WITHIN = 3, 0.05
_TRIALS, _TRIAL_TURNS = 288, 8


def self_play(variant: Variant, options: argparse.Namespace) -> None:
    player = duel.net_player(shipped_net(variant.game))
    results = duel.play_games(variant, (player, player), options.games, options.seed)
    points = POINTS[results].tolist()
    print("The starter gains", mean_of(points, digits=3), "and wins", mean_of([each > 0 for each in points], 100), "%")
    for worth in (1, 2, 3):
        print(f"Games of {worth}:", mean_of([abs(each) == worth for each in points], 100), "%")
    print("Drawn:", mean_of((results == DRAWN).tolist(), 100), "%")


def baseline(variant: Variant, options: argparse.Namespace) -> None:
    """Play each sequence of dice twice, with the seats changed."""
    trained = run.trained_baseline(variant, RECIPES[variant.game].baseline_games, 1, options.folder, _report)
    ours, theirs = duel.net_player(shipped_net(variant.game)), duel.raw_player(variant, trained)
    seats = (ours, theirs), (theirs, ours)
    first, second = (POINTS[duel.play_games(variant, each, options.games // 2, options.seed)] for each in seats)
    print("Points a game against the baseline:", mean_of(((first - second) / 2).tolist(), digits=3))


def levels(variant: Variant, options: argparse.Namespace) -> None:
    """Judge each level in its own games: by the solution if there is one, and otherwise by the review's search."""
    is_solved = variant.game in RECIPES and RECIPES[variant.game].teacher == "exact solution"
    judge = _exact_loss(variant, options.folder) if is_solved else _searched_loss
    for level in options.levels or NOISE:
        moves = list(islice(_moves(variant, level, Random(options.seed)), options.moves))
        judged = is_solved or NOISE[level]
        loss = mean_of([judge(situation, after) for situation, after, _ in moves], 500) if judged else "not judged"
        print(f"Level {level}: loss {loss}; CPU ms, median / p95 / most: {spread_of([each[2] for each in moves])}")


def rollouts(variant: Variant, options: argparse.Namespace) -> None:
    """Roll out level 5's play and its closest rivals, with the same dice, and value each trial's end by the net.

    The best of some noisy figures looks better than it is, so the plain loss is too high. Choosing the best play by
    half of the trials, and measuring it by the other half, gives a loss that is too low. The true one lies between.
    """
    chance, player = Random(options.seed), duel.net_player(shipped_net(variant.game))
    sampled = (situation for situation, _, _ in _moves(variant, 4, chance) if chance.random() < 0.2)
    found, seconds = [], []
    for seed, situation in enumerate(islice(sampled, options.positions)):
        began = time.process_time()
        ranked = rank_plays(situation, "wide")
        seconds.append(time.process_time() - began)
        close = [each.play for each in ranked if each.value.equity > ranked[0].value.equity - _RIVALS_WITHIN]
        plays = close[: _RIVALS + 1]
        gains = np.zeros((1, _TRIALS))
        if len(plays) > 1:
            trials = np.array([_trials(variant, player, play.after, seed) for play in plays])
            gains = trials - trials[0]
        first, second = (half.mean(axis=1) for half in np.hsplit(gains, 2))
        names = (
            notation(situation.position, situation.dice, plays[at].steps, variant)
            for at in (0, (first + second).argmax())
        )
        crossed = (first[second.argmax()] + second[first.argmax()]) / 2
        found.append((float(gains.mean(axis=1).max()), float(crossed), position_text(situation), *names))
    print("Level 5's loss is at most", mean_of([each[0] for each in found], 500), end=" ")
    print("and at least", mean_of([each[1] for each in found], 500), f"; CPU ms: {spread_of(seconds)}")
    for loss, _, text, played, best in sorted(found, reverse=True)[:5]:
        print(f"  {loss:.3f}  {text}  {played}, not {best}")


def _trials(variant: Variant, player: duel.Player, after: Position, seed: int) -> np.ndarray:
    """Return the equity of each trial for the side that played to `after`."""
    net, chance = shipped_net(variant.game), np.random.default_rng(seed)
    afters, equities = np.repeat(boards_of([after]), _TRIALS, axis=0), np.zeros(_TRIALS)
    playing = np.arange(_TRIALS)
    for turn in range(_TRIAL_TURNS + 1):
        chances, over = net.after_play(afters)
        equities[playing] = (-1) ** turn * (chances @ RESULT_POINTS)
        playing, afters = playing[~over], afters[~over]
        if turn == _TRIAL_TURNS or not len(playing):
            break
        # Each half of the trials has every throw equally often, at every turn.
        throws = np.concatenate([chance.permutation(36) for _ in range(_TRIALS // 36)])
        afters = player(flipped(afters), np.column_stack(divmod(throws[playing], 6)) + 1)
    return equities


def _moves(variant: Variant, level: int, chance: Random) -> Iterator[tuple[Situation, Position, float]]:
    """Yield a level's unforced moves in cubeless games against itself, each with its result and its CPU seconds."""
    while True:
        situation = Situation(board=variant.start, variant=variant.game, max_cube=1)
        while not variant.is_over(situation.position):
            situation = replace(situation, dice=(dice := (chance.randint(1, 6), chance.randint(1, 6))))
            began = time.process_time()
            after = variant.after(situation.position, choose_play(situation, level, chance.getrandbits(32)))
            seconds = time.process_time() - began
            if len(legal_plays(situation.position, dice, variant)) > 1:
                yield situation, after, seconds
            situation = situation.after_play(after)


def _searched_loss(situation: Situation, after: Position) -> float:
    ranked = rank_plays(situation, "narrow", after)
    return max(0, ranked[0].value.equity - next(each.value.equity for each in ranked if each.play.after == after))


def _exact_loss(variant: Variant, folder: Path) -> Callable[[Situation, Position], float]:
    solved = run.solution(variant, folder, _report)

    def loss(situation: Situation, after: Position) -> float:
        afters = [after, *(play.after for play in legal_plays(situation.position, situation.dice, variant))]
        opposing = solved(flipped(boards_of(afters))) @ RESULT_POINTS
        return float(opposing[0] - opposing.min())

    return loss


def _report(stage: str, share: float) -> None:
    print(f"{stage}: {share:.0%}", end="\r", flush=True)


def main() -> None:
    measures = {"self-play": self_play, "baseline": baseline, "levels": levels, "rollouts": rollouts}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("game", choices=["standard", "hypergammon", "tavla", "plakoto", "fevga", "long_nardy"])
    parser.add_argument("--folder", type=Path, default=Path("training"))
    parser.add_argument("--levels", type=int, nargs="+", choices=NOISE)
    for name, default in {"games": 20_000, "moves": 600, "positions": 200, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    measures[options.measure](VARIANTS[options.game], options)


if __name__ == "__main__":
    main()

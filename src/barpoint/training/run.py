"""Making a net from start to end, in stages that each keep a checkpoint."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from barpoint import __version__
from barpoint.engine.own.net import Net
from barpoint.engine.own.plain_net import PlainNet
from barpoint.rules.variant import Variant
from barpoint.training import baseline, sage_teacher
from barpoint.training.course import SETTLING_ROUNDS, Course
from barpoint.training.hypergammon import SWEEPS, Solver, exact_chances
from barpoint.training.raw_net import RawNet
from barpoint.training.recipes import Recipe
from barpoint.training.self_play import Judge

Report = Callable[[str, float], None]
"""Is told a stage's name, and the share of it that is done."""

_BASELINE_GAMES_A_ROUND = 1000
_ROUNDS_BETWEEN_CHECKPOINTS = 20


class BadCheckpoint(Exception):
    """A checkpoint is damaged, or is from a run with another seed or length."""


def train(variant: Variant, recipe: Recipe, seed: int, folder: Path, report: Report) -> Net:
    """Train a net, going on from the checkpoints in `folder` if there are any."""
    teacher: Judge | RawNet
    if recipe.teacher == "bgsage":
        teacher = sage_teacher.judge
    elif recipe.teacher == "exact solution":
        teacher = solution(variant, folder, report)
    else:
        teacher = trained_baseline(variant, recipe.baseline_games, seed, folder, report)
    course = Course(variant, recipe, seed, teacher)
    about = {"game": variant.game, "seed": seed, **recipe._asdict()}
    for number in _rounds(folder / f"{variant.game}-checkpoint.npz", about, recipe.rounds, course.arrays()):
        course.play_round(number)
        report("Training the net", (number + 1) / recipe.rounds)
    net = course.learner.net
    net.about = about | {"games": int(course.games.finished), "barpoint": __version__}
    if recipe.teacher == "itself" and not recipe.keeps_baseline:
        for number in range(SETTLING_ROUNDS):
            course.settle_screen(number)
            report("Settling the small net", (number + 1) / SETTLING_ROUNDS)
        net.plain = PlainNet(course.games.screen.first, course.games.screen.second)
    return net


def trained_baseline(variant: Variant, games: int, seed: int, folder: Path, report: Report) -> RawNet:
    net, rounds = RawNet.untrained(np.random.default_rng(seed)), games // _BASELINE_GAMES_A_ROUND
    arrays = {"first": net.first, "second": net.second}
    for number in _rounds(folder / f"{variant.game}-baseline.npz", {"seed": seed, "games": games}, rounds, arrays):
        chance = np.random.default_rng([seed, number])
        baseline.train_on_games(net, variant, _BASELINE_GAMES_A_ROUND, number / rounds, chance)
        report("Training the baseline", (number + 1) / rounds)
    return net


def solution(variant: Variant, folder: Path, report: Report) -> Judge:
    path = folder / f"{variant.game}-solution.npz"
    if not path.exists():
        solver = Solver(variant)
        for share in solver.list_plays():
            report("Listing every play", share)
        for sweep in range(SWEEPS):
            solver.sweep()
            report("Solving the game", (sweep + 1) / SWEEPS)
        _save(path, {"table": solver.table})
    return partial(exact_chances, _load(path)["table"])


def _rounds(path: Path, about: dict[str, Any], rounds: int, arrays: dict[str, Any]) -> Iterator[int]:
    """Fill `arrays` from the checkpoint, yield the number of each round that is still to do, and save them between."""
    done = 0
    if path.exists():
        saved = _load(path)
        if saved.get("about") != json.dumps(about):
            raise BadCheckpoint(f"{path} is from a run with {saved.get('about')}. Delete it, or choose another folder.")
        done = int(saved["done"])
        for name, array in arrays.items():
            array[...] = saved[name]
    for number in range(done, rounds):
        yield number
        if (number + 1) % _ROUNDS_BETWEEN_CHECKPOINTS == 0 or number + 1 == rounds:
            _save(path, arrays | {"about": json.dumps(about), "done": number + 1})


def _load(path: Path) -> dict[str, Any]:
    try:
        with np.load(path) as file:
            return dict(file)
    except (ValueError, EOFError, BadZipFile):
        raise BadCheckpoint(f"{path} is damaged. Delete it, and that stage begins again.") from None


def _save(path: Path, arrays: dict[str, Any]) -> None:
    """Write the file whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez(unfinished := path.with_suffix(".part.npz"), **arrays)
    unfinished.replace(path)

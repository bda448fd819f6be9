"""`barpoint train`: making one of the computer's nets again."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from barpoint.cli.refuse import refuse


def train(
    game: Annotated[str, typer.Argument(help="standard, hypergammon, plakoto, fevga or long_nardy.")],
    folder: Annotated[Path, typer.Option(help="Where the net and its checkpoints go.")] = Path("training"),
    seed: Annotated[int, typer.Option(min=0, help="The same seed on the same machine gives the same net.")] = 1,
    rounds: Annotated[
        int | None, typer.Option(min=1, help="How long to train.", show_default="as the shipped net was")
    ] = None,
) -> None:
    """Train a game's net. Stop it at any time: the same command goes on from the last checkpoint."""
    # The matrices are too small to gain from threads, and two nets can then train side by side.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    from rich.console import Console
    from rich.progress import Progress, TaskID

    from barpoint.rules.variants import VARIANTS
    from barpoint.training.recipes import RECIPES

    name = next((each for each in RECIPES if each == game.lower()), None)
    if name is None:
        refuse(f"There is no net for {game!r}. Choose from: {', '.join(RECIPES)}. Tavla uses the standard net.")
    recipe = RECIPES[name]._replace(rounds=rounds or RECIPES[name].rounds)
    if not find_spec("numba"):
        refuse("Training needs more libraries: pip install 'barpoint[train]'")

    from barpoint.training import run

    stages: dict[str, TaskID] = {}
    try:
        folder.mkdir(parents=True, exist_ok=True)  # so that a bad folder is named before any work is done
        with Progress(console=Console(stderr=True)) as bar:

            def report(stage: str, share: float) -> None:
                if stage not in stages:
                    stages[stage] = bar.add_task(stage, total=1)
                bar.update(stages[stage], completed=share)

            run.train(VARIANTS[name], recipe, seed, folder, report).save(path := folder / f"{name}.npz")
    except run.BadCheckpoint as error:
        refuse(str(error))
    except OSError as error:
        refuse(f"Cannot use the folder {folder}: {error.strerror}.")
    except ImportError as error:
        refuse(f"Backgammon's net learns from bgsage, which does not load ({error}): pip install 'barpoint[engine]'")
    typer.echo(f"Wrote {path}")

"""`barpoint review`: how well a match was played."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from barpoint.cli.refuse import refuse

if TYPE_CHECKING:
    from barpoint.engine.report import Review
    from barpoint.formats.record import MatchRecord

_MOST_WORKERS = 8


def review(
    file: Annotated[Path, typer.Argument(help="A .mat, .txt or .sgf match file.", metavar="FILE", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole review as JSON.")] = False,
    workers: Annotated[
        int | None,
        typer.Option(min=1, max=64, help="Engine processes.", show_default=f"one a core, up to {_MOST_WORKERS}"),
    ] = None,
) -> None:
    """Review a match file: each player's PR, luck and worst mistakes."""
    import asyncio

    import msgspec

    from barpoint.cli.convert import read_match_file
    from barpoint.cli.review_tables import print_review
    from barpoint.engine.errors import EngineAway, Unanalysable

    match = read_match_file(file)
    try:
        result = asyncio.run(_review(match, workers or min(_cores(), _MOST_WORKERS)))
    except (EngineAway, Unanalysable) as error:
        refuse(str(error))
    if as_json:
        players = [result.players.white, result.players.orange]
        typer.echo(msgspec.json.encode({"version": result.version, "players": players, "games": result.games}))
    else:
        print_review(result)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


async def _review(match: "MatchRecord", workers: int) -> "Review":
    from rich.console import Console
    from rich.progress import Progress

    from barpoint.engine.pool import Engine
    from barpoint.engine.review import check_reviewable, review_match

    check_reviewable(match)
    engine = Engine(workers)
    try:
        with Progress(console=Console(stderr=True)) as bar:
            task = bar.add_task("Reviewing")
            return await review_match(match, engine, lambda done, total: bar.update(task, completed=done, total=total))
    finally:
        await engine.close()

"""`barpoint review`: how well a match was played."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from barpoint.cli.refuse import refuse
from barpoint.engine.value import EngineChoice

if TYPE_CHECKING:
    from barpoint.engine.report import Review
    from barpoint.formats.record import MatchRecord
    from barpoint.formats.saved_position import SavedPosition
    from barpoint.rules.situation import Situation

_MOST_WORKERS = 8


def review(
    paths: Annotated[
        list[Path],
        typer.Argument(
            help="Match files (.mat, .txt, .sgf, .xg or .bgf), or folders of them; or one .xgp position.",
            metavar="FILE_OR_FOLDER...",
            readable=False,
        ),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as JSON.")] = False,
    workers: Annotated[
        int | None,
        typer.Option(min=1, max=64, help="Engine processes.", show_default=f"one a core, up to {_MOST_WORKERS}"),
    ] = None,
    engine: Annotated[
        EngineChoice, typer.Option(help="own: Barpoint's net judges backgammon too, in place of bgsage.")
    ] = "auto",
) -> None:
    """Review a match: each player's PR, luck and worst mistakes. For several, print one line each and the totals."""
    import asyncio

    from barpoint.cli.match_files import each_once, match_files, read_path
    from barpoint.cli.review_tables import print_review, print_reviews
    from barpoint.cli.review_totals import several_as_json, whole_as_json
    from barpoint.engine.errors import EngineAway
    from barpoint.formats.saved_position import SavedPosition

    # All are read before any is reviewed, so that a bad file is named at once.
    files = {file: read_path(file) for file in match_files(paths)}
    if len(paths) == 1 and isinstance(position := files.get(paths[0]), SavedPosition):
        _analyse(position.situation, engine, as_json=as_json)
        return
    readable = _reviewable(files)
    if not readable:
        raise typer.Exit(1)
    matches = each_once(readable)
    try:
        reviews = asyncio.run(_review(matches, workers or min(_cores(), _MOST_WORKERS), engine))
    except EngineAway as error:
        refuse(str(error))
    if len(paths) == 1 and not paths[0].is_dir():
        if as_json:
            typer.echo(whole_as_json(matches[paths[0]], reviews[paths[0]]))
        else:
            print_review(reviews[paths[0]])
    elif as_json:
        typer.echo(several_as_json(matches, reviews))
    else:
        print_reviews(matches, reviews)
    if len(readable) < len(files):
        raise typer.Exit(1)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _analyse(situation: "Situation", choice: EngineChoice, *, as_json: bool) -> None:
    import asyncio

    from msgspec import json

    from barpoint.cli.position_table import print_analysis
    from barpoint.engine.analysis import Analysis, analyse
    from barpoint.engine.errors import EngineAway, Unanalysable
    from barpoint.engine.pool import Engine
    from barpoint.formats.ids import xgid

    async def ask() -> Analysis:
        engine = Engine(1, choice=choice)
        try:
            return await engine.ask(analyse, situation, urgent=True)
        finally:
            await engine.close()

    try:
        analysis = asyncio.run(ask())
    except (EngineAway, Unanalysable) as error:
        refuse(str(error))
    if as_json:
        typer.echo(json.encode({"xgid": xgid(situation), "analysis": analysis}))
    else:
        print_analysis(xgid(situation), analysis)


def _reviewable(files: Mapping[Path, "MatchRecord | SavedPosition | None"]) -> dict[Path, "MatchRecord"]:
    """Return the matches that the engine can review, and say on standard error why any other cannot be."""
    from barpoint.cli.match_files import tell
    from barpoint.engine.errors import Unanalysable
    from barpoint.engine.review import check_reviewable
    from barpoint.formats.saved_position import SavedPosition

    matches = {}
    for file, match in files.items():
        if isinstance(match, SavedPosition):
            tell(file, "This is a position, not a match. Name it alone to have it analysed.")
        elif match:
            try:
                check_reviewable(match)
            except Unanalysable as error:
                tell(file, str(error))
            else:
                matches[file] = match
    return matches


async def _review(matches: dict[Path, "MatchRecord"], workers: int, choice: EngineChoice) -> dict[Path, "Review"]:
    from rich.console import Console
    from rich.progress import Progress

    from barpoint.engine.pool import Engine
    from barpoint.engine.review import review_match

    sizes = {file: sum(len(game.actions) for game in match.games) for file, match in matches.items()}
    engine, reviews, earlier = Engine(workers, choice=choice), {}, 0
    try:
        with Progress(console=Console(stderr=True)) as bar:
            task = bar.add_task("Reviewing", total=sum(sizes.values()))

            def show(done: int, _: int) -> None:
                bar.update(task, completed=earlier + done)

            for file, match in matches.items():
                reviews[file] = await review_match(match, engine, show)
                earlier += sizes[file]
    finally:
        await engine.close()
    return reviews

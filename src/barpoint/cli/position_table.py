"""The analysis of one position, for a terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table

from barpoint.engine.analysis import Analysis, Chances, CubeDecision, RatedPlay, cube_losses
from barpoint.engine.search import EXACT

_CHANCE_NAMES = "Win", "G", "BG", "Lose", "G", "BG"


def print_analysis(xgid: str, analysis: Analysis) -> None:
    console = Console(highlight=False)
    console.print(xgid, soft_wrap=True, emoji=False)
    console.print(f"On roll: wins {analysis.chances.win:.1%}, equity {analysis.equity:+.3f}")
    if analysis.plays:
        console.print(_plays_table(analysis.plays))
        return
    chances = _table("Chances, %", *_CHANCE_NAMES)
    chances.add_row("On roll", *six_chances(analysis.chances))
    console.print(chances)
    if analysis.cube:
        _print_cube(console, analysis.cube)
    else:
        console.print("There is nothing to decide.")


def six_chances(chances: Chances) -> list[str]:
    """Format the wins, their gammons and backgammons, and then the losses likewise, in per cent."""
    wins = chances.win, chances.win_gammon, chances.win_backgammon
    losses = 1 - chances.win, chances.lose_gammon, chances.lose_backgammon
    return [f"{100 * share:.1f}" for share in (*wins, *losses)]


def _table(first: str, *figures: str) -> Table:
    columns = (Column(name, justify="right", no_wrap=True) for name in figures)
    return Table(first, *columns, box=box.SIMPLE_HEAD, collapse_padding=True)


def _depth(plies: int) -> str:
    return "exact" if plies == EXACT else f"{plies}-ply"


def _plays_table(plays: Sequence[RatedPlay]) -> Table:
    table = _table("Play", "Loss", "Equity", *_CHANCE_NAMES, "Depth")
    for play in plays:
        figures = f"{play.loss:.3f}", f"{play.equity:+.3f}", *six_chances(play.chances)
        table.add_row(play.notation, *figures, _depth(play.plies))
    return table


def _print_cube(console: Console, cube: CubeDecision) -> None:
    outcomes = _table(f"Cube, {_depth(cube.plies)}", "Equity", *(["Wins match"] if cube.match_chances else []))
    for name in ("no_double", "double_take", "double_pass", "double_beaver"):
        if (equity := getattr(cube, name)) is not None:
            match = [f"{getattr(cube.match_chances, name):.2%}"] if cube.match_chances else []
            outcomes.add_row(name.replace("_", " "), f"{equity:+.3f}", *match)
    choices = _table("Choice", "Loss")
    for answering in (False, True):
        for choice, loss in sorted(cube_losses(cube, answering=answering).items(), key=lambda each: each[1]):
            choices.add_row(choice.replace("_", " "), f"{loss:.3f}")
    console.print(outcomes, choices)
    console.print(f"Take point: {cube.take_point:.1%} ({cube.plain_take_point:.1%} without gammons or redoubles)")

"""The analysis of one position, for a terminal."""

from rich import box
from rich.console import Console
from rich.table import Table

from barpoint.engine.analysis import Analysis


def print_analysis(xgid: str, analysis: Analysis) -> None:
    console = Console(highlight=False)
    console.print(xgid, soft_wrap=True, emoji=False)
    console.print(f"On roll: wins {analysis.chances.win:.1%}, equity {analysis.equity:+.3f}")
    losses = [(play.notation, play.loss) for play in analysis.plays] or [
        (choice.replace("_", " "), loss) for choice, loss in analysis.cube_losses.items()
    ]
    if not losses:
        console.print("There is nothing to decide.")
        return
    table = Table("Choice", "Loss", box=box.SIMPLE_HEAD)
    for choice, loss in sorted(losses, key=lambda each: each[1]):
        table.add_row(choice, f"{loss:.3f}")
    console.print(table)

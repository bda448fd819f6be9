"""How every subcommand says no."""

from typing import NoReturn

import typer


def refuse(message: str) -> NoReturn:
    """One line on standard error and a non-zero exit, with no traceback."""
    typer.echo(f"barpoint: {message}", err=True)
    raise typer.Exit(1)

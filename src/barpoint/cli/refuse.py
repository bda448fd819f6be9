"""Ending a subcommand with an error."""

from typing import NoReturn

import typer


def refuse(message: str) -> NoReturn:
    """Print one line on standard error and exit with status 1, with no traceback."""
    typer.echo(f"barpoint: {message}", err=True)
    raise typer.Exit(1)

"""The `barpoint` command. Each subcommand imports what it needs when it runs, so that all of them start quickly."""

import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from barpoint import __version__
from barpoint.cli import members, upkeep
from barpoint.cli.convert import convert
from barpoint.cli.review import review
from barpoint.cli.serve import serve
from barpoint.cli.train import train

# A traceback with locals could show a password or a table's secret.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

for command in (serve, convert, review, train):
    app.command()(command)
for member_command in (
    members.reset_password,
    members.login_link,
    members.ban,
    members.unban,
    members.grant,
    members.promote,
    members.demote,
):
    app.command(rich_help_panel="Players")(member_command)
for upkeep_command in (upkeep.backup, upkeep.restore, upkeep.copy, upkeep.check):
    app.command(rich_help_panel="The database")(upkeep_command)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"barpoint {__version__}")
        raise typer.Exit


@app.callback()
def _barpoint(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Online backgammon that anyone can host."""


def main() -> None:
    # Escape what cannot be encoded, as standard error does. On Windows a pipe or a file gets a code page such as
    # cp1252, which lacks most letters.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="barpoint")

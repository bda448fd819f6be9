"""The `barpoint` command. Each subcommand imports what it needs when it runs, so that all of them start quickly."""

import typer

app = typer.Typer(help="Online backgammon that anyone can host.", no_args_is_help=True, add_completion=False)


@app.callback()
def _root() -> None:
    pass


def main() -> None:
    app(prog_name="barpoint")

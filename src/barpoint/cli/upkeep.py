"""The host's commands about the whole database."""

import typer

from barpoint.cli.options import DatabaseOption, opened
from barpoint.cli.refuse import refuse


def check(database: DatabaseOption = None) -> None:
    """Verify that the ledger balances and that every table equals its events. Games may go on meanwhile."""
    from barpoint.store.check import each_fault

    faults = 0
    with opened(database) as club, club.snapshot() as connection:
        for fault in each_fault(connection):
            typer.echo(fault)
            faults += 1
    if faults:
        refuse(f"found {faults} {'fault' if faults == 1 else 'faults'} in {club.location}")
    typer.echo(f"No faults in {club.location}")

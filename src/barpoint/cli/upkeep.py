"""The host's commands about the whole database."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from barpoint.cli.options import DatabaseOption, only_read, opened, refusals, settings_from
from barpoint.cli.refuse import refuse

if TYPE_CHECKING:
    from barpoint.club.restoring import Restored
    from barpoint.store.admin.roster import Roster
    from barpoint.store.db.database import Database

ReplaceClub = Annotated[bool, typer.Option("--replace", help="Overwrite the club that is there.")]


def check(database: DatabaseOption = None) -> None:
    """Look for damage, and verify the ledger and every table's events. Games may go on meanwhile."""
    from barpoint.store.admin.check import each_fault
    from barpoint.store.admin.reading import advice_on, damage_in, up_to_date

    def report(faults: Iterable[str], advice: str = "") -> None:
        count = 0
        for fault in faults:
            typer.echo(fault)
            count += 1
        if count:
            refuse(f"found {count} {'fault' if count == 1 else 'faults'} in {club.location}{advice}")

    with only_read(database) as club:
        if damage := damage_in(club):  # stop here, since auditing damaged data would fail or report false faults
            report((each.fault for each in damage), f"; {advice_on(club, damage)}")
        with up_to_date(club) as current, current.snapshot() as connection:
            report(each_fault(connection))
    typer.echo(f"No faults in {club.location}")


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    database: DatabaseOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")] = False,
) -> None:
    """Save the whole club in one file. Games may go on meanwhile."""
    from barpoint.store.admin.backup import back_up

    with only_read(database) as club:
        typer.echo(f"Saved {back_up(club, file, replace=replace)} in {file}")


def restore(
    file: Annotated[Path, typer.Argument(help="A file written by barpoint backup.")],
    database: DatabaseOption = None,
    replace: ReplaceClub = False,
    carry_from: Annotated[
        str | None,
        typer.Option(
            help="The database to take newer bans, deletions, demotions and passwords from. It may be damaged.",
            show_default="the one that is replaced",
        ),
    ] = None,
) -> None:
    """Put a backup into a database of either kind. No server may be running on it."""
    from barpoint.club import restoring
    from barpoint.store.admin.backup import opened_backup
    from barpoint.store.admin.reading import url_of
    from barpoint.store.admin.roster import read_roster

    with refusals(), opened_backup(file) as saved:
        replaced = _roster_at(carry_from) if carry_from else None
        with _target(database, url_of(file), "the backup", replace=replace) as club:
            replaced = replaced or read_roster(club)
            restored = restoring.restore(saved, club, replaced, settings_from(database=database), replace=replace)
    typer.echo(f"Restored {restored.size} to {club.location}")
    for line in _restore_report(restored, replaced):
        typer.echo(line)


def _roster_at(url: str) -> "Roster":
    """Read the members of the database that `--carry-from` names, or exit with the reason."""
    from barpoint.store.admin.reading import read_only
    from barpoint.store.admin.roster import read_roster
    from barpoint.store.db.database import StoreError

    try:
        with read_only(url) as replaced:
            return read_roster(replaced)
    except StoreError as error:
        refuse(f"--carry-from: {error}; without that option, the backup's members are restored as they were")


def _restore_report(restored: "Restored", replaced: "Roster") -> Iterator[str]:
    """Yield the lines that tell the host what a restore kept, ended and undid."""
    yield f"Unfinished tables with a new dice secret: {restored.new_secrets:,}"
    yield "Accounts must log in again, and keys and one-time links have ended. Guests stay logged in."
    carried = restored.carried
    if restored.members_compared:
        yield (
            f"Carried over: deletions {len(carried.deleted):,}, bans {len(carried.banned):,}, "
            f"demotions {len(carried.demoted):,}, newer passwords {len(carried.passwords):,}"
        )
    undone = "bans, deletions, demotions and changes of password since the backup are undone"
    if replaced.damage:
        yield f"Only {len(replaced.members):,} of the replaced club's players could be read ({replaced.damage})."
        yield f"For the others, {undone}."
    elif not restored.members_compared:
        yield f"No later state of this club was there to read, so {undone}; see --carry-from."
    for registered, kept in restored.other_names:
        yield f"{registered} must log in as {kept}, since another player has that name in the backup."


def copy(
    to: Annotated[str, typer.Option(help="The database to fill, such as postgresql://USER@HOST/NAME.")],
    database: DatabaseOption = None,
    replace: ReplaceClub = False,
) -> None:
    """Copy the club into another database, as from SQLite to PostgreSQL. No server may be running on either."""
    from barpoint.store.admin.copy import check_stopped, transfer
    from barpoint.store.admin.reading import check_sound, up_to_date

    with only_read(database) as source:
        check_sound(source, to_copy=True)
        check_stopped(source)  # or the moves made from now on would be left behind
        with up_to_date(source) as current, _target(to, database, "the club", replace=replace) as target:
            typer.echo(f"Copied {transfer(current, target, replace=replace)} to {target.location}")


@contextmanager
def _target(url: str | None, source_url: str | None, source: str, *, replace: bool) -> Iterator["Database"]:
    """Open the database that is to be filled. It is checked first, because opening it may migrate it."""
    from barpoint.store.admin.reading import check_sound, refuse_club_at
    from barpoint.store.db.database import location_of, parse_url

    filled, read = (location_of(parse_url(settings_from(database=each).database)) for each in (url, source_url))
    if filled == read or (Path(filled).exists() and Path(read).exists() and Path(filled).samefile(read)):
        refuse(f"{read} is both {source} and the place to copy it to")
    if not replace:
        refuse_club_at(settings_from(database=url).database)
    with opened(url, create=True) as target:
        if target.is_sqlite:  # PostgreSQL needs no check, since it gives emptied tables new files
            check_sound(target)
        yield target

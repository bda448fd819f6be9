"""Opening a club only to read it. It may be a backup, or an earlier release's, and is neither changed nor migrated."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, exc

from barpoint.store.admin.copy import check_empty, transfer
from barpoint.store.admin.damage import Damage, find_damage
from barpoint.store.db.database import Database, StoreError, parse_url
from barpoint.store.db.db_errors import first_line, is_damage
from barpoint.store.db.file_copies import copy_pages
from barpoint.store.db.migrate import open_scratch, revision_of, revisions
from barpoint.store.db.schema import metadata


def url_of(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def cause_of(error: BaseException) -> str:
    return getattr(error, "strerror", None) or first_line(error)


@contextmanager
def read_only(url: str, *, backup_name: Path | None = None) -> Iterator[Database]:
    """Open a club without changing it. It may be damaged, or have an earlier release's schema."""
    with ExitStack() as stack:
        club = stack.enter_context(closing(Database(url)))
        name = str(backup_name or club.location)
        try:
            if club.is_sqlite:
                club = stack.enter_context(closing(_open_without_trace(url, stack)))
            _check_is_club(club, name)
        except (exc.DBAPIError, sqlite3.Error, OSError) as error:
            if backup_name:
                raise StoreError(f"cannot read {name} as a backup: {cause_of(error)}") from None
            if isinstance(error, FileNotFoundError):
                raise StoreError(f"there is no database at {name}") from error
            raise StoreError(f"cannot use the database at {name}: {cause_of(error)}") from error
        yield club


@contextmanager
def up_to_date(club: Database) -> Iterator[Database]:
    """Yield a club from `read_only` with this release's schema. An earlier one is migrated in a temporary copy."""
    if _revision(club) == revisions()[-1]:
        yield club
        return
    with tempfile.TemporaryDirectory(prefix="barpoint-") as folder:
        scratch = Path(folder) / "club.db"
        try:
            if club.is_sqlite:
                copy_pages(club, scratch)
            else:
                write_as_sqlite(club, scratch)
            migrated = open_scratch(url_of(scratch))
        except (StoreError, sqlite3.Error, OSError) as error:
            doing = f"cannot bring a copy of {club.location} up to this release in {Path(folder).parent}"
            raise StoreError(f"{doing}: {cause_of(error.__cause__ or error)}") from None
        with closing(migrated):
            yield migrated


def write_as_sqlite(club: Database, file: Path) -> str:
    """Copy a club into a new SQLite file with the same schema, and return a phrase for its size."""
    with closing(open_scratch(url_of(file), _revision(club))) as copy:
        return transfer(club, copy, replace=False)


def refuse_club_at(url: str) -> None:
    """Refuse a database that already has players. Any other fault is reported later, when it is opened."""
    with ExitStack() as stack:
        try:
            club = stack.enter_context(read_only(url))
        except StoreError:
            return
        with club.snapshot() as connection:
            check_empty(connection, club.location)


def _revision(club: Database) -> str:
    with club.snapshot() as connection:
        revision = revision_of(connection, club.location)
    assert revision is not None  # `read_only` has seen a club
    return revision


def damage_in(club: Database) -> list[Damage]:
    with club.engine.connect() as connection:
        return find_damage(connection)


def check_sound(club: Database, *, to_copy: bool = False) -> None:
    """Raise StoreError if the club is damaged. With `to_copy`, damage that a copy would not inherit is allowed."""
    if (found := damage_in(club)) and not (to_copy and _only_search_indexes(found)):
        parts = ", ".join(f"{each.kind} {each.name}" for each in found)
        raise StoreError(f"{club.location} is damaged ({parts}); {advice_on(club, found)}")


def advice_on(club: Database, found: list[Damage]) -> str:
    if _only_search_indexes(found):
        return "no row is lost, and barpoint copy --to a new database rebuilds the indexes"
    if club.is_sqlite:
        return "move that file aside, with its -wal and -shm, and restore a sound backup with --carry-from it"
    return "restore a backup into a new database, with --carry-from this one"


def _only_search_indexes(found: list[Damage]) -> bool:
    """Whether all the damage is in secondary indexes, which a copy never reads."""
    spare = {index.name for table in metadata.tables.values() for index in table.indexes}
    return all(damage.kind == "index" and damage.name in spare for damage in found)


def _open_without_trace(url: str, stack: ExitStack) -> Database:
    """Open a SQLite file in a way that changes no data and leaves no files beside it.

    SQLite reads a file in WAL mode through a -wal and a -shm beside it, and only a writer clears them away.
    """
    file = Path(str(parse_url(url).database)).resolve()
    if file.is_dir():
        raise StoreError(f"{file} is a folder; the database must be a file in it")
    file.stat()
    if not os.access(file, os.R_OK):  # SQLite would not say why it cannot
        raise PermissionError("Permission denied")
    wal, shm = Path(f"{file}-wal"), Path(f"{file}-shm")
    if wal.exists() and shm.exists():  # a server runs on it, or crashed
        return Database(url, file=file, mode="ro")
    if wal.exists():  # it was copied with its -wal
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="barpoint-"))) / "club.db"
        shutil.copyfile(file, copy)
        shutil.copyfile(wal, f"{copy}-wal")
        return Database(url, file=copy, mode="rw")
    if os.access(file, os.W_OK) and os.access(file.parent, os.W_OK):
        return Database(url, file=file, mode="rw")  # it takes SQLite's locks, since a server may start meanwhile
    return Database(url, file=file, mode="ro", immutable="1")


def _check_is_club(club: Database, name: str) -> None:
    with club.snapshot() as connection:
        if club.is_sqlite:
            connection.exec_driver_sql("SELECT * FROM sqlite_master").all()
        try:
            if revision_of(connection, name) is None:
                raise StoreError(f"there is no club in {name}")
        except exc.DBAPIError as error:
            if not is_damage(error):  # damage is left for `damage_in` to report
                raise

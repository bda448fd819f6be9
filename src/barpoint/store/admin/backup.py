"""Backups. A backup is a SQLite club in one file, whichever database it was taken from."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, exc

from barpoint.store.admin.copy import size_of
from barpoint.store.admin.reading import cause_of, check_sound, read_only, up_to_date, url_of, write_as_sqlite
from barpoint.store.db.database import Database, StoreError
from barpoint.store.db.db_errors import code_of, is_damage, is_locked

_SYNC_BYTES = 4 * 2**20
_STEPS_BETWEEN_LOOKS = 2000


def back_up(database: Database, file: Path, *, replace: bool) -> str:
    """Write the club to a backup file, and return a phrase for its size. The file appears whole or not at all."""
    try:
        _check_free(file, database, replace=replace)
        check_sound(database)  # a damaged club must not overwrite its last good backup
        with tempfile.TemporaryDirectory(prefix=".barpoint-partial-", dir=file.parent) as folder:
            partial = Path(folder) / "backup.db"
            size = _clone(database, partial) if database.is_sqlite else write_as_sqlite(database, partial)
            _sync(partial)
            _check_free(file, database, replace=replace)
            partial.replace(file)
        sync_folder(file.parent)
    except (OSError, exc.DBAPIError, StoreError) as error:
        if not (cause := error.__cause__ if isinstance(error, StoreError) else error):
            raise
        side = f"read {database.location}" if _is_read_error(cause, database) else f"write {file}"
        raise StoreError(f"cannot {side}: {cause_of(cause)}") from error
    return size


def bytes_needed(database: Database) -> int:
    """Return about how large a backup of the club will be."""
    query = "SELECT pg_database_size(current_database())"
    if database.is_sqlite:
        query = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count"
        query += ", pragma_page_size"
    with database.snapshot() as connection:
        return int(connection.exec_driver_sql(query).scalar_one())


def sync_folder(folder: Path) -> None:
    """Put a folder's new names on the disk."""
    if os.name == "posix":
        _sync(folder)


@contextmanager
def opened_backup(file: Path) -> Iterator[Database]:
    """Open a backup as a database with this release's schema. The file itself is only read."""
    with read_only(url_of(file), backup_name=file) as saved:
        check_sound(saved, to_copy=True)
        with up_to_date(saved) as current:
            yield current


def _check_free(file: Path, database: Database, *, replace: bool) -> None:
    if file.is_dir():
        raise StoreError(f"{file} is a folder; name a file in it")
    own = {Path(database.location + suffix).resolve() for suffix in ("", "-wal", "-shm") if database.is_sqlite}
    if file.resolve() in own or Path(f"{file}-wal").exists():
        raise StoreError(f"{file} belongs to a database in use; choose another name")
    if file.exists() and not (replace and file.is_file()):
        raise StoreError(f"{file} exists; choose another name{', or add --replace' if file.is_file() else ''}")


def _clone(database: Database, target: Path) -> str:
    """Copy a consistent snapshot of a SQLite database into one file, and return a phrase for its size.

    The copy includes the write-ahead log's changes, and none of the remains of deleted rows.
    """
    target.touch(mode=0o600)
    with database.engine.connect() as connection, _synced_as_it_grows(target, connection):
        connection.exec_driver_sql("VACUUM INTO ?", (str(target),))
    with closing(Database(url_of(target))) as backup:
        _make_one_file(backup)
        with backup.snapshot() as connection:
            return size_of(connection)


@contextmanager
def _synced_as_it_grows(file: Path, writer: Connection) -> Iterator[None]:
    """Put a file on the disk in small pieces while SQLite writes it. A move's commit would wait for one large piece."""
    driver, synced = writer.connection.driver_connection, 0
    assert driver is not None

    def sync_if_grown() -> None:
        nonlocal synced
        if (size := os.fstat(opened.fileno()).st_size) >= synced + _SYNC_BYTES:
            os.fsync(opened)
            synced = size

    with file.open("r+b") as opened:
        driver.set_progress_handler(sync_if_grown, _STEPS_BETWEEN_LOOKS)
        try:
            yield
        finally:
            driver.set_progress_handler(None, 0)


def _is_read_error(error: BaseException, database: Database) -> bool:
    """Whether an error came from reading the club's database, and not from writing the backup."""
    if database.is_sqlite:
        return is_damage(error) or is_locked(error) or code_of(error).endswith("_READ")
    return not isinstance(getattr(error, "orig", error), OSError | sqlite3.Error)


def _make_one_file(backup: Database) -> None:
    with backup.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = DELETE")


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

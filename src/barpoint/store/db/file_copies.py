"""Copying a SQLite file, and keeping the copies that are made before upgrades."""

import glob
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from barpoint.store.db.database import Database, StoreError, first_line

COPIES_KEPT = 3
_ROOM_FOR_UPGRADE = 1.25  # times the file's size: its copy, and what the migration itself writes


def copy_pages(database: Database, target: Path) -> None:
    """Copy a snapshot of the database, page by page, into one file. Damage is copied too, and does not stop it."""
    target.touch(mode=0o600)
    with database.engine.connect() as connection, closing(sqlite3.connect(target)) as copy:
        driver = connection.connection.driver_connection
        assert driver is not None
        driver.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def keep_copy(database: Database, revision: str) -> Path:
    """Copy the database as it is before an upgrade, or refuse. The caller holds its write lock."""
    file = Path(database.location)
    kept, partial = Path(f"{file}.before-upgrade-{revision}"), Path(f"{file}.partial-copy")
    _remove(partial)  # left by an attempt that was killed
    with database.engine.connect() as connection:
        size = connection.exec_driver_sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        needed = int(size.scalar_one() * _ROOM_FOR_UPGRADE)
    refusal = f"{file} was not upgraded, since a copy cannot be kept beside it"
    advice = f"it needs {-(-needed // 10**6):,} MB free in {file.parent}"
    if shutil.disk_usage(file.parent).free < needed:
        raise StoreError(f"{refusal}: {advice}")
    try:
        copy_pages(database, partial)
        return partial.replace(kept)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"{refusal} ({first_line(error)}): {advice}") from None
    finally:
        _remove(partial)


def drop_old_copies(database: Database, newest: Path) -> None:
    file = Path(database.location)
    earlier = set(file.parent.glob(f"{glob.escape(file.name)}.before-upgrade-[0-9][0-9][0-9][0-9]")) - {newest}
    for copy in sorted(earlier, reverse=True)[COPIES_KEPT - 1 :]:
        copy.unlink(missing_ok=True)


def _remove(file: Path) -> None:
    for suffix in ("", "-journal", "-wal", "-shm"):
        Path(f"{file}{suffix}").unlink(missing_ok=True)

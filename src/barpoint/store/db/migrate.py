"""Bringing a database up to this release, and refusing one that is ahead of it."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, exc, inspect, text

from barpoint.store.db import file_copies, servers
from barpoint.store.db.database import Database, StoreError, advisory_lock, first_line, lift_timeouts

_SCRIPTS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x42415201
_OLDEST_SQLITE = 3, 35  # for RETURNING and DROP COLUMN


def revisions() -> list[str]:
    """List the migrations' revisions, oldest first.

    They are read from the files' names, so that a usual start need not load Alembic.
    """
    return sorted(path.name.partition("_")[0] for path in (_SCRIPTS / "versions").glob("[0-9]*.py"))


def open_database(url: str, *, create: bool = True, on_copy: Callable[[Path], None] | None = None) -> Database:
    """Return a database that is ready to use, or raise StoreError.

    An earlier release's is migrated, unless a server is running on it. A SQLite file is copied first, and `on_copy` is
    told where to.
    """
    with _opening(url, create=create) as database:
        if kept := _migrate(database, create=create):
            file_copies.drop_old_copies(database, kept)
            if on_copy:
                on_copy(kept)
        if database.is_sqlite:
            with database.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    return database


def open_scratch(url: str, revision: str = "head") -> Database:
    """Open a SQLite file of the caller's own making, and migrate it as far as `revision`. No copy is kept."""
    with _opening(url, create=True) as database, database.transaction() as connection:
        _upgrade(connection, revision)
    return database


@contextmanager
def _opening(url: str, *, create: bool) -> Iterator[Database]:
    """Open a database, and turn errors in the block into StoreError. It stays open unless the block fails."""
    database = Database(url)
    try:
        if database.is_sqlite:
            _check_sqlite()
            _prepare_file(Path(database.location), create=create)
        yield database
    except (exc.DBAPIError, sqlite3.Error, OSError) as error:
        database.close()
        cause = error.strerror if isinstance(error, OSError) else first_line(error)
        raise StoreError(f"cannot use the database at {database.location}: {cause}") from error
    except StoreError:
        database.close()
        raise


def _check_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        found, needed = (".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, _OLDEST_SQLITE))
        raise StoreError(f"this Python has SQLite {found}; use one with SQLite {needed} or later")


def _prepare_file(path: Path, *, create: bool) -> None:
    if not create and not path.exists():
        raise StoreError(f"there is no database at {path}")
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_dir():
        raise StoreError(f"{path} is a folder; the database must be a file in it")
    # It holds password hashes and the secrets of running games.
    if not path.exists():
        path.touch(mode=0o600)
    if not os.access(path, os.W_OK) or not os.access(path.parent, os.W_OK):
        raise StoreError(f"cannot write to {path} or its folder")


def _migrate(database: Database, *, create: bool) -> Path | None:
    """Bring the schema up to date, and return the path of the copy kept from before, if one was."""
    with _migration_lock(database) as connection:
        revision = revision_of(connection, database.location)
        if revision is None and not create:
            raise StoreError(f"there is no club in {database.location}")
        if revision is None:
            _upgrade(connection)
        if revision in (None, revisions()[-1]):
            return None
    first = servers.read_heartbeat(database)
    sign = servers.sign_of_server(database, first)  # outside the lock, which on SQLite would stop a server's heartbeat
    with _migration_lock(database) as connection:
        revision = revision_of(connection, database.location)
        if revision is None or revision == revisions()[-1]:  # another node has migrated it, and was the server seen
            return None
        if sign or servers.has_beaten_since(connection, first):
            raise StoreError(
                f"an earlier release's server is running on {database.location} ({sign or 'it has just started'}); "
                "stop every such server first, or use that release for this command"
            )
        kept = file_copies.keep_copy(database, revision) if database.is_sqlite else None
        _upgrade(connection)
    return kept


@contextmanager
def _migration_lock(database: Database) -> Iterator[Connection]:
    with database.transaction() as connection:
        lift_timeouts(connection)
        if not database.is_sqlite and (encoding := connection.scalar(text("SHOW server_encoding"))) != "UTF8":
            advice = "make one with: createdb --encoding UTF8 --template template0"
            raise StoreError(f"{database.location} is in {encoding}, which cannot hold every name; {advice}")
        advisory_lock(connection, _MIGRATION_LOCK)
        yield connection


def revision_of(connection: Connection, location: str) -> str | None:
    """Return the schema's revision, or None for an empty database. Another program's or a newer one is refused."""
    names = inspect(connection).get_table_names()
    if "barpoint_version" not in names:
        if names:
            raise StoreError(f"{location} holds another program's tables; give Barpoint a database of its own")
        return None
    revision: str = connection.execute(text("SELECT version_num FROM barpoint_version")).scalar_one()
    if revision not in revisions():
        raise StoreError(f"{location} was written by a newer release of Barpoint; upgrade to open it")
    return revision


def _upgrade(connection: Connection, revision: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    command.upgrade(config, revision)

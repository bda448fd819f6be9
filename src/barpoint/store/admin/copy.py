"""Putting a whole club into another database, in one transaction."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, MetaData, delete, exc, func, select, update

from barpoint.store.admin import bulk
from barpoint.store.db import servers
from barpoint.store.db.codec import FORMAT
from barpoint.store.db.database import Database, StoreError, first_line, lift_timeouts
from barpoint.store.db.migrate import revision_of, revisions
from barpoint.store.db.schema import changes, clock, metadata, nodes, players, presence, seasons, tables, tournaments
from barpoint.store.heartbeat import RECONNECT_MS


def transfer(
    source: Database, target: Database, *, replace: bool, amend: Callable[[Connection], None] | None = None
) -> str:
    """Copy a snapshot of `source` over `target`, and return a phrase for its size.

    `source` may be in use, but `target` may not, and both must have the same revision. `amend` may change the copy in
    the same transaction.
    """
    stopped = check_stopped(target)
    if sign := servers.sign_of_server(target, stopped):  # a suspended server has no heartbeat, but may wake
        raise StoreError(f"a server hangs on {target.location} ({sign}); stop it first")
    with _failures(target), source.snapshot() as reading, target.transaction() as writing:
        lift_timeouts(writing)
        schema = _schema_of(writing, target.location)
        _check_formats(reading, schema)
        if servers.has_beaten_since(writing, stopped):
            raise _in_use(target)
        if not replace:
            check_empty(writing, target.location)
        _empty(writing, schema)
        for table in schema.sorted_tables:
            if table.name not in (nodes.name, presence.name):  # those describe servers, and none runs on the copy
                # In key order, which is the order in which the target's index grows best.
                rows = reading.execute(select(table).order_by(*table.primary_key).execution_options(yield_per=1000))
                bulk.insert_rows(writing, table, rows)
        for table in metadata.sorted_tables:
            if table.name in schema.tables and table.autoincrement_column is not None:
                bulk.number_after(writing, table, bulk.last_id(reading, table))
        # Club time stands still until a server starts. As after a clean stop, pages get time to reconnect.
        writing.execute(update(clock).values(club_ms=clock.c.club_ms - RECONNECT_MS))
        if not target.is_sqlite:
            writing.exec_driver_sql(f"ANALYZE {_all_tables()}")
        if amend:
            amend(writing)
        return size_of(writing)


def check_stopped(database: Database) -> servers.HeartbeatReading:
    """Refuse a database that a server is using. A crashed server is still listed, so this waits for a heartbeat."""
    first = servers.read_heartbeat(database)
    if servers.wait_for_heartbeat(database, first):
        raise _in_use(database)
    return first


def check_empty(connection: Connection, location: str) -> None:
    if connection.scalar(select(players.c.id).limit(1)):
        raise StoreError(f"{location} already holds {size_of(connection)}; to lose them, add --replace")


def size_of(connection: Connection) -> str:
    """Return a phrase for the club's size, such as "3 players and 1 table"."""
    counts = {
        noun: connection.execute(select(func.count()).select_from(table)).scalar_one()
        for noun, table in (("player", players), ("table", tables))
    }
    return " and ".join(f"{count:,} {noun}{'' if count == 1 else 's'}" for noun, count in counts.items())


def _schema_of(connection: Connection, location: str) -> MetaData:
    """Return the database's tables: this release's schema, or an earlier one as read from the database itself."""
    if revision_of(connection, location) == revisions()[-1]:
        return metadata
    earlier = MetaData()
    earlier.reflect(connection, only=lambda name, _: name != "barpoint_version")
    return earlier


def _check_formats(connection: Connection, schema: MetaData) -> None:
    of_tables = ("table", tables.c.id), ("table", changes.c.table_id)
    for noun, column in (*of_tables, ("tournament", tournaments.c.code), ("season", seasons.c.code)):
        if column.table.name not in schema.tables:
            continue
        if newer := connection.scalar(select(column).where(column.table.c.format > FORMAT).limit(1)):
            raise StoreError(
                f"nothing was copied: {noun} {newer} was written by a newer release of Barpoint; upgrade first"
            )


def _in_use(database: Database) -> StoreError:
    return StoreError(f"a server is running on {database.location}; stop it first")


def _all_tables() -> str:
    return ", ".join(f'"{name}"' for name in metadata.tables)


def _empty(connection: Connection, schema: MetaData) -> None:
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"TRUNCATE {_all_tables()}")
    else:
        for table in reversed(schema.sorted_tables):
            connection.execute(delete(table))


@contextmanager
def _failures(target: Database) -> Iterator[None]:
    # COPY goes straight to the driver, whose errors SQLAlchemy then does not wrap.
    try:
        yield
    except (exc.DBAPIError, target.engine.dialect.loaded_dbapi.Error) as error:
        raise StoreError(f"nothing was copied: {first_line(error)}") from error

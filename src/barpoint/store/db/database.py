"""Connections, transactions and the threads that keep them off the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, func, make_url, select

from barpoint.store.db import postgres
from barpoint.store.db.db_errors import DB_ERRORS, ErrorReporter, first_line, is_deadlock, is_trouble
from barpoint.store.db.lock_waits import LockWaits
from barpoint.store.db.writer import GroupWriter

__all__ = [
    "Database",
    "StoreError",
    "advisory_lock",
    "allow_long_statements",
    "first_line",
    "lift_timeouts",
    "location_of",
    "parse_url",
    "signal_after_commit",
]

P = ParamSpec("P")
T = TypeVar("T")

_POSTGRES_THREADS = 8
_SQLITE_READERS = 4
_DEADLOCK_RETRIES = 3
_SIGNALS = "signals"


class StoreError(Exception):
    """The database cannot be used at all. The message is one line for the host."""


def parse_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        url = None
    if url and url.drivername == "sqlite" and url.database and url.database != ":memory:" and not url.host:
        return url.set(database=str(Path(url.database).expanduser().absolute()))
    if url and url.drivername in ("postgresql", "postgres", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg")
    raise StoreError("the database must be given as sqlite:///FILE or postgresql://USER@HOST/NAME")


def location_of(url: URL) -> str:
    """Where the data lives, without a password."""
    if url.drivername == "sqlite":
        return str(url.database)
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


class Database:
    """The club's database, with the threads that run queries off the event loop.

    Store functions take a Connection first, and `read` and `write` run them.

    Outside `write`, `read_together`, `transaction` and `snapshot`, each statement commits by itself.
    """

    def __init__(self, url: str, *, file: Path | None = None, **opening: str) -> None:
        """Connect to `url` when first used.

        For SQLite, `file` is opened instead, with `opening` as its URI's parameters.
        """
        self.url = parse_url(url)
        self.is_sqlite = self.url.drivername == "sqlite"
        opened = self.url.set(database=file.as_uri(), query={"uri": "true", **opening}) if file else self.url
        try:
            self.engine = _sqlite_engine(opened) if self.is_sqlite else _postgres_engine(self.url)
        except (exc.ArgumentError, ValueError) as error:
            raise StoreError(f"the database's URL has a bad parameter: {error}") from error
        self.failed_writes = 0
        self.on_signal: list[Callable[[object], None]] = []
        self.errors = ErrorReporter()
        self._lock_waits = LockWaits()
        self._threads = ThreadPoolExecutor(_SQLITE_READERS if self.is_sqlite else _POSTGRES_THREADS, "database")
        self._writer = GroupWriter(self.engine) if self.is_sqlite else None

    @property
    def location(self) -> str:
        return location_of(self.url)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                postgres.begin(connection, "READ COMMITTED")
            with connection.get_transaction() or connection.begin():
                yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Yield a connection for a long read that sees one consistent state and blocks no writer."""
        with self.engine.connect() as connection:
            self._begin_snapshot(connection)
            lift_timeouts(connection)
            yield connection

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        job = partial(self._run, lambda connection: query(connection, *args, **kwargs))
        try:
            return await self._in_thread(job)
        except DB_ERRORS as error:
            if not is_trouble(error):
                raise
            raise self.errors.refusal_for(error) from error

    async def read_together(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a query as `read` does, with all its statements seeing the same state, as a list and its count must."""

        def job(connection: Connection) -> T:
            self._begin_snapshot(connection)
            return query(connection, *args, **kwargs)

        return await self.read(job)

    async def write(self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `change` in a transaction, and return once it is on disk. If `change` raises, nothing is written."""
        signals: list[object] = []

        def job(connection: Connection) -> T:
            info = connection.info
            info[_SIGNALS] = signals
            signals.clear()  # of an attempt that was rolled back
            try:
                return change(connection, *args, **kwargs)
            finally:
                info.pop(_SIGNALS, None)

        result = await self._written(
            self._writer.submit(job) if self._writer else self._in_thread(partial(self._transact, job))
        )
        for signal, react in product(signals, self.on_signal):
            react(signal)
        return result

    async def write_statement(
        self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a change of a single statement with no BEGIN and COMMIT, which saves two round trips on PostgreSQL."""
        job = partial(self._run, lambda connection: change(connection, *args, **kwargs))
        return await self._written(self._in_thread(job))

    def close(self) -> None:
        if self._writer:
            self._writer.close()
        self._threads.shutdown()
        self.engine.dispose()

    def _in_thread(self, job: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._threads, self._lock_waits.queued(job))

    async def _written(self, writing: asyncio.Future[T]) -> T:
        """Await a write, and turn trouble with the database into a refusal."""
        try:
            return await writing
        except DB_ERRORS as error:
            if not is_trouble(error):
                raise
            self.failed_writes += 1
            raise self.errors.refusal_for(error) from error

    def _begin_snapshot(self, connection: Connection) -> None:
        if self.is_sqlite:
            connection.exec_driver_sql("BEGIN")
        else:
            postgres.begin(connection, "REPEATABLE READ")

    def _run(self, job: Callable[[Connection], T]) -> T:
        with self.engine.connect() as connection:
            return job(connection)

    def _transact(self, change: Callable[[Connection], T]) -> T:
        def attempt() -> T:
            with self.transaction() as connection:
                postgres.bound_statements(connection)
                return change(connection)

        # PostgreSQL undoes one side of a deadlock. Its next try may get in before the other side wakes, and lose again.
        for _ in range(_DEADLOCK_RETRIES):
            try:
                return attempt()
            except exc.OperationalError as error:
                if not is_deadlock(error):
                    raise
        return attempt()


def signal_after_commit(connection: Connection, signal: object) -> None:
    """Send `signal` to `Database.on_signal` once the change is on disk. It does nothing outside `Database.write`."""
    connection.info.get(_SIGNALS, []).append(signal)


def advisory_lock(connection: Connection, lock: int) -> None:
    """Take a numbered lock until the transaction ends. It does nothing on SQLite, which has only one writer."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(lock)))


def allow_long_statements(connection: Connection) -> None:
    """Lift the statement timeout for the rest of a `write` whose own work may take seconds."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL statement_timeout TO DEFAULT")


def lift_timeouts(connection: Connection) -> None:
    """Lift the timeouts meant for a serving node, for this transaction."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")


def _sqlite_engine(url: URL) -> Engine:
    # With isolation_level None the driver starts no transactions of its own; we say BEGIN IMMEDIATE ourselves.
    arguments = {"isolation_level": None, "check_same_thread": False, "timeout": 10}
    engine = create_engine(url, connect_args=arguments, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # on macOS, plain fsync does not reach the disk
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def _postgres_engine(url: URL) -> Engine:
    try:
        return postgres.create(url, _POSTGRES_THREADS)
    except ImportError:
        raise StoreError("PostgreSQL needs the postgres extra: install Barpoint as '.[postgres]'") from None

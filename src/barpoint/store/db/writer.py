"""SQLite's one writer: it commits whatever is waiting together, so many changes share one sync."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Engine

from barpoint.store.db.db_errors import is_damage, is_locked
from barpoint.store.db.lock_waits import LOCK_WAIT_MS

T = TypeVar("T")

_LARGEST_GROUP = 256


class _Job(NamedTuple):
    change: Callable[[Connection], Any]
    future: asyncio.Future[Any]


_Outcome = tuple[Any, Exception | None]


class GroupWriter:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._connection: Connection | None = None
        self._locked_out = False

    def submit(self, change: Callable[[Connection], T]) -> asyncio.Future[T]:
        if self._thread is None:
            self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
            self._thread.start()
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put(_Job(change, future))
        return future

    def close(self) -> None:
        if self._thread:
            self._jobs.put(None)
            self._thread.join()
            self._thread = None
        if self._connection:
            self._connection.close()
            self._connection = None

    def _run(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while len(waiting) < _LARGEST_GROUP and not self._jobs.empty():
                waiting.append(self._jobs.get())
            if group := [job for job in waiting if job]:
                outcomes = self._outcomes(group)
                with suppress(RuntimeError):  # the loop has closed, and nobody waits
                    group[0].future.get_loop().call_soon_threadsafe(_deliver, group, outcomes)
            if len(group) < len(waiting):
                return

    def _outcomes(self, group: list[_Job]) -> list[_Outcome]:
        try:
            return self._commit(group)
        except Exception as error:
            if is_damage(error) and len(group) > 1:  # SQLite commits nothing of a transaction that has met damage
                return [self._outcomes([job])[0] for job in group]
            return [(None, error)] * len(group)

    def _begin(self) -> Connection:
        """Begin a write transaction.

        After a wait for another process's lock has timed out, later tries fail at once until that lock has gone.
        """
        if self._connection is None:
            self._connection = self._engine.connect()
            _wait_for_locks(self._connection, LOCK_WAIT_MS)
        driver: Any = self._connection.connection.driver_connection
        try:
            driver.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if is_locked(error):
                self._locked_out = True
                _wait_for_locks(self._connection, 0)
            raise
        if self._locked_out:
            self._locked_out = False
            _wait_for_locks(self._connection, LOCK_WAIT_MS)
        return self._connection

    def _commit(self, group: list[_Job]) -> list[_Outcome]:
        connection = self._begin()
        driver: Any = connection.connection.driver_connection
        with driver:  # it commits, and rolls back if that or anything before it fails
            if len(group) == 1:
                return [(group[0].change(connection), None)]
            return [_in_savepoint(job, connection, driver) for job in group]


def _wait_for_locks(connection: Connection, ms: int) -> None:
    driver: Any = connection.connection.driver_connection
    driver.execute(f"PRAGMA busy_timeout = {ms}")


def _in_savepoint(job: _Job, connection: Connection, driver: sqlite3.Connection) -> _Outcome:
    driver.execute("SAVEPOINT job")
    try:
        outcome: _Outcome = job.change(connection), None
    except Exception as error:
        if not driver.in_transaction or is_damage(error):
            raise  # a full disk or damage makes SQLite drop the whole group
        driver.execute("ROLLBACK TO job")
        outcome = None, error
    driver.execute("RELEASE job")
    return outcome


def _deliver(group: list[_Job], outcomes: list[_Outcome]) -> None:
    for job, (result, error) in zip(group, outcomes, strict=True):
        if job.future.cancelled():
            continue
        if error:
            job.future.set_exception(error)
        else:
            job.future.set_result(result)

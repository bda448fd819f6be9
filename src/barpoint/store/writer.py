"""SQLite's one writer: it commits whatever is waiting together, so many changes share one sync."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Engine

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

    def _run(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while len(waiting) < _LARGEST_GROUP and not self._jobs.empty():
                waiting.append(self._jobs.get())
            if group := [job for job in waiting if job]:
                try:
                    outcomes = self._commit(group)
                except Exception as error:
                    outcomes = [(None, error)] * len(group)
                with suppress(RuntimeError):  # the loop has closed, and nobody waits
                    group[0].future.get_loop().call_soon_threadsafe(_deliver, group, outcomes)
            if len(group) < len(waiting):
                return

    def _commit(self, group: list[_Job]) -> list[_Outcome]:
        outcomes: list[_Outcome] = []
        with self._engine.begin() as connection:
            driver = connection.connection.driver_connection
            assert driver is not None
            driver.execute("BEGIN IMMEDIATE")
            for job in group:
                driver.execute("SAVEPOINT job")
                try:
                    outcomes.append((job.change(connection), None))
                except Exception as error:
                    if not driver.in_transaction:
                        raise  # a full disk makes SQLite drop the whole group
                    driver.execute("ROLLBACK TO job")
                    outcomes.append((None, error))
                driver.execute("RELEASE job")
        return outcomes


def _deliver(group: list[_Job], outcomes: list[_Outcome]) -> None:
    for job, (result, error) in zip(group, outcomes, strict=True):
        if job.future.cancelled():
            continue
        if error:
            job.future.set_exception(error)
        else:
            job.future.set_result(result)

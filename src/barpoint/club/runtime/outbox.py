"""Running the outbox's jobs. Each kind has its own worker, so a slow kind holds up no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import json
from sqlalchemy import Connection

from barpoint.club.runtime.tasks import Tasks
from barpoint.errors import Unavailable
from barpoint.store import outbox
from barpoint.store.db.database import Database
from barpoint.store.jobs import Job
from barpoint.store.outbox import Claimed

log = logging.getLogger(__name__)

J = TypeVar("J", bound=Job)

_WRITES_AT_ONCE = 4


class Later(Exception):
    """Raised by a handler that wants its job run again after this long."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


@dataclass(frozen=True)
class Handler(Generic[J]):
    job: type[J]
    run: Callable[[J], Awaitable[None]]
    """Does one job. It must be harmless to run twice, even on two nodes at once. If it raises, it is retried."""
    at_once: int = 1
    """How many jobs a node runs at a time. No two of them are of the same lane."""
    timeout_seconds: float | None = 60
    ready: Callable[[], Awaitable[bool]] | None = None
    """Says whether this node can run such jobs now. While it cannot, they are left to other nodes."""


class Outbox:
    """Runs the jobs stored in the outbox. One added on this node starts at once; others are found by polling."""

    def __init__(self, database: Database, node: str, tasks: Tasks, poll_seconds: float = 1) -> None:
        self._database = database
        self._node = node
        self._tasks = tasks
        self._poll_seconds = poll_seconds
        self._wake: dict[str, asyncio.Event] = {}
        database.on_signal.append(self._added)

    def serve(self, handler: Handler[Any]) -> None:
        """Run this kind's jobs until the tasks are stopped."""
        busy_lanes: set[str] = set()
        self._when_woken(handler.job.kind, lambda: self._start_jobs(handler, busy_lanes))

    def serve_write(self, job: type[J], write: Callable[[Connection, J], None]) -> None:
        """Run the jobs of a kind that only changes the database. One transaction both takes a job and does it."""

        async def write_all() -> None:
            at_once = 1
            while any(await asyncio.gather(*(self._write_next(job, write) for _ in range(at_once)))):
                at_once = min(2 * at_once, _WRITES_AT_ONCE)

        self._when_woken(job.kind, write_all)

    def _when_woken(self, kind: str, work: Callable[[], Awaitable[None]]) -> None:
        async def repeat() -> None:
            while True:
                wake.clear()
                with suppress(Unavailable):
                    await work()
                await wake.wait()

        if not self._wake:
            self._tasks.every(self._poll_seconds, self._poll)
        wake = self._wake[kind] = asyncio.Event()
        self._tasks.keep_running(repeat)

    async def _poll(self) -> None:
        for kind in await self._database.read(outbox.kinds_waiting, tuple(self._wake)):
            self._wake[kind].set()

    def _added(self, kind: object) -> None:
        if isinstance(kind, str) and kind in self._wake:
            self._wake[kind].set()

    async def _write_next(self, job: type[J], write: Callable[[Connection, J], None]) -> bool:
        """Take the next job of a kind and do it in one transaction. Return whether more may be waiting."""
        taken: Claimed | None = None

        def work(connection: Connection) -> bool:
            nonlocal taken
            if not (taken := outbox.take(connection, job.kind, self._node)):
                return False
            write(connection, json.decode(taken.payload, type=job))
            return outbox.peek(connection, job.kind, self._node, ())

        try:
            return await self._database.write(work)
        except Exception as error:
            if taken is None:
                raise
            _log_failure(job.kind, taken, error)
            await self._database.write(outbox.back_off, taken, self._node)
            return True

    async def _start_jobs(self, handler: Handler[Any], busy_lanes: set[str]) -> None:
        while len(busy_lanes) < handler.at_once and (job := await self._claim(handler, tuple(busy_lanes))):
            busy_lanes.add(job.lane)
            self._tasks.start(self._settle(handler, job, busy_lanes))

    async def _claim(self, handler: Handler[Any], busy_lanes: tuple[str, ...]) -> Claimed | None:
        if not await self._database.read(outbox.peek, handler.job.kind, self._node, busy_lanes):
            return None
        if handler.ready and not await handler.ready():
            return None
        return await self._database.write(outbox.claim, handler.job.kind, self._node, busy_lanes)

    async def _settle(self, handler: Handler[Any], job: Claimed, busy_lanes: set[str]) -> None:
        try:
            if await _succeeds(handler, job):
                await self._database.write(outbox.remove, job)
            else:
                await self._database.write(outbox.back_off, job, self._node)
        except Later as later:
            await self._database.write(outbox.postpone, job, self._node, int(later.seconds * 1000))
        finally:
            busy_lanes.remove(job.lane)
        self._wake[handler.job.kind].set()


async def _succeeds(handler: Handler[Any], job: Claimed) -> bool:
    try:
        async with asyncio.timeout(handler.timeout_seconds):
            await handler.run(json.decode(job.payload, type=handler.job))
    except Later:
        raise
    except Exception as error:
        _log_failure(handler.job.kind, job, error)
        return False
    return True


def _log_failure(kind: str, job: Claimed, error: Exception) -> None:
    # Unavailable is expected trouble, for which a traceback would say nothing more.
    traceback = not isinstance(error, Unavailable)
    log.warning("%s job %d failed, and will be retried: %r", kind, job.id, error, exc_info=traceback)

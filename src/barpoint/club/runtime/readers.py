"""Reads that can be large, kept out of the way of moves.

Threads share one interpreter lock, so a long read in any of them slows every table. A heavy read therefore runs in a
process. Its route says that it is heavy, or a stored size does.
"""

import asyncio
import gzip
import threading
import time
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Concatenate, Generic, Literal, NamedTuple, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from barpoint.errors import Unavailable
from barpoint.messages import tr
from barpoint.processes.pool import Pool
from barpoint.processes.worker import NoAnswer
from barpoint.store.db.database import Database, lift_timeouts

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")

LIGHT_BYTES = 128_000
"""The most that a read may fetch in a thread: about a 7-point match."""
_THREADS = 2
_PROCESSES = 2
_LONGEST_SECONDS = 900
_READY_SECONDS = 24 * 3600
_COMPRESSION = 4

Size = Literal["light", "heavy", "archive"]
"""A light read runs in a thread, and the others in a process. An archive can take minutes."""

asker: ContextVar[str] = ContextVar("asker", default="")
"""Identifies whose request is being served. The node's own work counts as one asker."""


@dataclass(frozen=True)
class Read(Generic[T]):
    """A read to be run later by `Readers`. It may be pickled for a process, so its function must be at module level."""

    work: Callable[..., T]
    connected: bool = True
    """Whether `work` takes a connection."""
    one_moment: bool = False
    size: Size = "light"
    stored_bytes: Callable[[Connection], int] | None = None
    """Tells how much the read would fetch. Over `LIGHT_BYTES`, it is heavy."""
    everyday: bool = False

    @staticmethod
    def of(query: Callable[Concatenate[Connection, P], R], *args: P.args, **kwargs: P.kwargs) -> "Read[R]":
        return Read(partial(_connection_first, query, args, kwargs))

    @staticmethod
    def together(query: Callable[Concatenate[Connection, P], R], *args: P.args, **kwargs: P.kwargs) -> "Read[R]":
        """Make a read whose queries all see the database at one moment, as `Database.read_together` does."""
        return Read(partial(_connection_first, query, args, kwargs), one_moment=True)

    @staticmethod
    def computed(function: Callable[..., R], *args: object, heavy: bool = False) -> "Read[R]":
        """Make a read of work that needs no database. It runs in a process if `heavy`, else in a thread."""
        return Read(partial(function, *args), connected=False, size="heavy" if heavy else "light")

    def sized(self, size: Size) -> "Read[T]":
        return replace(self, size=size)

    def sized_by(
        self, stored_bytes: Callable[Concatenate[Connection, P], int], *args: P.args, **kwargs: P.kwargs
    ) -> "Read[T]":
        return replace(self, stored_bytes=partial(_connection_first, stored_bytes, args, kwargs))

    def opened_often(self) -> "Read[T]":
        """Mark the read of an everyday page. In a club so large that it is heavy, a process is kept ready for it."""
        return replace(self, everyday=True)

    def then(self, step: Callable[[T], R]) -> "Read[R]":
        """Return a read that passes this one's result through `step`, in the same thread or process."""
        return replace(cast("Read[R]", self), work=partial(_chained, self.work, step))


class Packed(NamedTuple):
    """A large reply, gzipped so that it takes little memory while it is sent."""

    content: bytes
    unpacked_size: int


class _MetDamage(Exception):
    """Carries a refusal back from a worker process, and tells the node that the database is damaged."""


class Readers:
    def __init__(self, database: Database, seconds: Callable[[], float] = time.monotonic) -> None:
        self._database = database
        self._seconds = seconds
        self._threads = asyncio.Semaphore(_THREADS)  # the database's other threads stay free for moves
        self._turns: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._archiving = asyncio.Lock()  # one archive at a time, which leaves a process for other reads
        self._processes = Pool(_PROCESSES, _LONGEST_SECONDS, preload="barpoint.club.node")
        self._used = False
        self._ready_until = 0.0
        self._fresh = False  # whether the only process is one that has made no read yet

    async def value_of(self, read: Read[T]) -> T:
        """Run a read and return its result, which should be small.

        Unpickling a large one would hold the interpreter lock, so use `reply` for those.
        """
        return await self._make(read, read)

    async def reply(self, read: Read[bytes]) -> bytes | Packed:
        return await self._make(read.then(_packed_if_large), read.then(_packed))

    async def close_if_idle(self) -> None:
        """Stop the worker processes to free their memory, if they have not been used since the last call.

        For a day after an everyday page was heavy, a fresh one takes their place, so that the page need not wait.
        """
        used, self._used = self._used, False
        wanted = self._seconds() < self._ready_until
        if used or (wanted and self._fresh):
            return
        await self._processes.stop_idle_workers()
        self._fresh = wanted
        if wanted:
            with suppress(NoAnswer):  # a read will try again, and say so
                await self._processes.ask_when_idle(_nothing)

    async def close(self) -> None:
        await self._processes.close()

    async def _make(self, if_light: Read[T], if_heavy: Read[R]) -> T | R:
        if if_light.size == "light":
            async with self._turn("thread"), self._threads:
                if not if_light.stored_bytes or await self._database.read(if_light.stored_bytes) <= LIGHT_BYTES:
                    return await _run(self._database, if_light, if_light.work)
            if if_light.everyday:
                self._ready_until = self._seconds() + _READY_SECONDS
        async with self._turn("process"), self._archiving if if_heavy.size == "archive" else nullcontext():
            return await self._in_process(if_heavy)

    def _turn(self, place: str) -> asyncio.Lock:
        """Return the lock that allows the current asker one read at a time, so that nobody takes every worker."""
        return self._turns.setdefault((place, asker.get()), asyncio.Lock())

    async def _in_process(self, read: Read[T]) -> T:
        url = self._database.url.render_as_string(hide_password=False)
        try:
            return await self._processes.ask(_alone, url, read, urgent=False)
        except NoAnswer:
            raise Unavailable("reader_away", tr("The server could not put this reply together. Try again.")) from None
        except _MetDamage as damage:
            self._database.errors.report_damage()
            raise damage.args[0] from None
        finally:
            self._used, self._fresh = True, False


def _nothing() -> None:
    """Do nothing, in a process that is only to be started."""


def _connection_first(query: Callable[..., T], args: Any, kwargs: Any, connection: Connection) -> T:
    return query(connection, *args, **kwargs)


def _chained(work: Callable[..., T], step: Callable[[T], R], *connection: Connection) -> R:
    return step(work(*connection))


def _packed_if_large(content: bytes) -> bytes | Packed:
    return _packed(content) if len(content) > LIGHT_BYTES else content


def _packed(content: bytes) -> Packed:
    return Packed(gzip.compress(content, _COMPRESSION, mtime=0), len(content))


async def _run(database: Database, read: Read[T], query: Callable[[Connection], T]) -> T:
    if not read.connected:
        return await asyncio.to_thread(read.work)
    return await (database.read_together if read.one_moment else database.read)(query)


def _however_long(read: Read[T], connection: Connection) -> T:
    if read.one_moment:
        lift_timeouts(connection)
    return read.work(connection)


def _alone(url: str, read: Read[T]) -> T:
    """Run a read in a worker process, on a connection that is opened for it and closed afterwards."""
    with closing(Database(url)) as database:
        database.errors.on_damage.append((damaged := threading.Event()).set)
        try:
            return asyncio.run(_run(database, read, partial(_however_long, read)))
        except Unavailable as refusal:
            raise _MetDamage(refusal) if damaged.is_set() else refusal from None

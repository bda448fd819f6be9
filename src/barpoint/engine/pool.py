"""A bounded pool of engine processes. Urgent calls go first and idle ones last; within each, askers take turns."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from barpoint.engine import sage
from barpoint.engine.errors import EngineAway
from barpoint.engine.turns import Turns
from barpoint.engine.worker import Call, Reply, Worker, WorkerLost
from barpoint.messages import Phrase, tr

__all__ = ["NOBODY", "Asker", "Engine", "EngineAway"]

T = TypeVar("T")
Args = TypeVarTuple("Args")

_ATTEMPTS = 3
_PROBE_SECONDS = 60
_CLOSED = tr("The computer is away: the server is stopping.")
_SILENT = tr("The computer gave no answer. Try again in a moment.")
_BROKEN = tr("The computer is away: its engine does not work on this machine. The server's log says why.")
_CRASHES = tr(
    "The computer is away: its engine stops as soon as it starts on this machine. "
    "On x86 it needs a processor with AVX2 and FMA."
)

log = logging.getLogger(__name__)


class Asker(NamedTuple):
    """Who a call is made for, so that callers take turns and can be charged for the engine's time."""

    address: str
    player: int
    charge: Callable[[float], None] | None = None
    """A callback that is given the seconds for which each call held a worker."""


NOBODY = Asker("", 0)
"""The asker of the club's own work."""

_Job = tuple[Call, Asker, asyncio.Future[Any]]


class Engine:
    """A pool of worker processes that run functions for one event loop.

    `timeout` is the seconds that a call gets at first; each retry doubles them.
    """

    def __init__(self, workers: int, timeout: float = 10, preload: str = Worker.__module__) -> None:
        if workers < 1:
            raise ValueError("The engine needs at least one worker.")
        self.workers = workers
        self._timeouts = [timeout * 2**attempt for attempt in range(_ATTEMPTS)]
        self._all = [Worker(preload) for _ in range(workers)]
        # A stack, so that a second process starts only when the first is busy.
        self._idle = list(self._all)
        self._urgent = Turns[_Job]()
        self._ordinary = Turns[_Job]()
        self._when_idle = Turns[_Job]()
        self._running: set[asyncio.Task[None]] = set()
        # Blocking pipes in threads work on every event loop; asyncio's subprocesses do not. One more is the probe's.
        self._threads = ThreadPoolExecutor(workers + 1, thread_name_prefix="engine")
        self._prober = Worker()
        self._probe: asyncio.Task[Phrase | None] | None = None
        self._closed = False

    async def absence(self) -> Phrase | None:
        """Why the engine cannot run on this machine, as a sentence for the page; None when it can."""
        if self._closed:
            return _CLOSED
        self._probe = self._probe or asyncio.create_task(self._try_engine())
        return await asyncio.shield(self._probe)

    async def ask(self, function: Callable[[*Args], T], *args: *Args, urgent: bool, asker: Asker = NOBODY) -> T:
        """Run a module-level function in a worker. It may be run again, and what it raises is raised here."""
        result: T = await self._ask(self._urgent if urgent else self._ordinary, Call(function, args), asker)
        return result

    async def ask_when_idle(self, function: Callable[[*Args], T], *args: *Args, asker: Asker = NOBODY) -> T:
        """Run a function as `ask` does, but only when no other call is waiting. The time is not charged."""
        result: T = await self._ask(self._when_idle, Call(function, args), asker._replace(charge=None))
        return result

    async def _ask(self, queue: Turns[_Job], call: Call, asker: Asker) -> Any:
        if self._closed:
            raise EngineAway(_CLOSED)
        answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        queue.add(asker.address, asker.player, (call, asker, answer))
        if self._idle:
            task = asyncio.create_task(self._work(self._idle.pop()))
            self._running.add(task)
            task.add_done_callback(self._running.discard)
        return await answer

    async def close(self) -> None:
        """End every process. Calls that are still waiting raise EngineAway."""
        self._closed = True
        workers = [*self._all, self._prober]
        pending = {*self._running, *([self._probe] if self._probe else [])}
        while pending:
            # Repeated, because a thread may be just about to start a process.
            for worker in workers:
                worker.kill()
            _, pending = await asyncio.wait(pending, timeout=0.05)
        for worker in workers:
            worker.stop()
        self._threads.shutdown(wait=False)

    async def _work(self, worker: Worker) -> None:
        while queue := self._urgent or self._ordinary or self._when_idle:
            call, asker, answer = queue.take()
            if answer.cancelled():
                continue
            began = time.monotonic()
            try:
                result, error = await self._call_with_retries(worker, call)
            except Exception as failure:
                result, error = None, failure
            if asker.charge:
                asker.charge(time.monotonic() - began)
            if answer.cancelled():
                continue
            if error:
                answer.set_exception(error)
            else:
                answer.set_result(result)
            if self._ordinary or self._when_idle:
                await asyncio.sleep(0)  # let the caller queue its next question first, so that it keeps its turn
        self._idle.append(worker)

    async def _call_with_retries(self, worker: Worker, call: Call) -> Reply:
        for seconds in self._timeouts:
            try:
                return await self._call(worker, call, seconds)
            except WorkerLost:
                if absence := await self.absence():
                    raise EngineAway(absence) from None
                log.warning("An engine worker hung or died in %s; replacing it.", call.function.__name__)
        raise EngineAway(_SILENT)

    async def _call(self, worker: Worker, call: Call, seconds: float) -> Reply:
        if self._closed:
            raise EngineAway(_CLOSED)
        loop = asyncio.get_running_loop()
        deadline = loop.call_later(seconds, worker.kill)
        try:
            return await loop.run_in_executor(self._threads, worker.call, call, seconds + 1)
        except asyncio.CancelledError:
            # The loop is ending without `close`, and the thread would keep the interpreter waiting.
            worker.kill()
            raise
        finally:
            deadline.cancel()

    async def _try_engine(self) -> Phrase | None:
        """Run a test question in a separate worker, and return why the engine cannot run, or None if it can."""
        for _ in range(_ATTEMPTS):
            try:
                error = (await self._call(self._prober, Call(sage.probe, ()), _PROBE_SECONDS)).error
            except WorkerLost:
                continue
            except EngineAway as away:
                # No process could be started, which says nothing about the engine: ask again next time.
                self._probe = None
                return away.detail
            await asyncio.get_running_loop().run_in_executor(self._threads, self._prober.stop)
            if error is None or isinstance(error, EngineAway):
                return error.detail if error else None
            log.error("The engine failed its first question.", exc_info=error)
            return _BROKEN
        return _CRASHES

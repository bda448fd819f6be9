"""A bounded pool of worker processes. Urgent calls go first and idle ones last; within each, askers take turns."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from barpoint.processes.fair_queue import FairQueue
from barpoint.processes.worker import Call, NoAnswer, Reply, Worker, WorkerLost

T = TypeVar("T")
Args = TypeVarTuple("Args")

_ATTEMPTS = 3

log = logging.getLogger(__name__)


class Asker(NamedTuple):
    """Who a call is made for, so that callers take turns and can be charged for a worker's time."""

    address: str
    player: int
    charge: Callable[[float], None] | None = None
    """A callback that is given the seconds for which each call held a worker."""


NOBODY = Asker("", 0)
"""The asker of the club's own work."""

_Job = tuple[Call, Asker, asyncio.Future[Any]]


class PoolClosed(NoAnswer):
    pass


class Pool:
    """A pool of worker processes that run functions for one event loop.

    `timeout` is the seconds that a call gets at first; each retry doubles them. The last raises WorkerLost.
    """

    def __init__(self, workers: int, timeout: float, preload: str = Worker.__module__) -> None:
        if workers < 1:
            raise ValueError("A pool needs at least one worker.")
        self.workers = workers
        self._timeouts = [timeout * 2**attempt for attempt in range(_ATTEMPTS)]
        self._preload = preload
        self._all = [Worker(preload) for _ in range(workers)]
        # A stack, so that a second process starts only when the first is busy.
        self._idle = list(self._all)
        self._urgent = FairQueue[_Job]()
        self._ordinary = FairQueue[_Job]()
        self._when_idle = FairQueue[_Job]()
        self._running: set[asyncio.Task[None]] = set()
        # Blocking pipes in threads work on every event loop; asyncio's subprocesses do not.
        self._threads = ThreadPoolExecutor(workers, thread_name_prefix="pool")
        self._closed = False

    async def ask(self, function: Callable[[*Args], T], *args: *Args, urgent: bool, asker: Asker = NOBODY) -> T:
        """Run a module-level function in a worker. It may be run again, and what it raises is raised here."""
        result: T = await self._ask(self._urgent if urgent else self._ordinary, Call(function, args), asker)
        return result

    async def ask_when_idle(self, function: Callable[[*Args], T], *args: *Args, asker: Asker = NOBODY) -> T:
        """Run a function as `ask` does, but only when no other call is waiting. The time is not charged."""
        result: T = await self._ask(self._when_idle, Call(function, args), asker._replace(charge=None))
        return result

    async def _ask(self, queue: FairQueue[_Job], call: Call, asker: Asker) -> Any:
        self._check_open()
        answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        queue.add(asker.address, asker.player, (call, asker, answer))
        if self._idle:
            task = asyncio.create_task(self._work(self._idle.pop()))
            self._running.add(task)
            task.add_done_callback(self._running.discard)
        return await answer

    async def stop_idle_workers(self) -> None:
        """End the processes that have no call, to free their memory. A later call starts one again."""
        idle, self._idle = self._idle, [Worker(self._preload) for _ in self._idle]
        self._all = [worker for worker in self._all if worker not in idle] + self._idle
        await asyncio.gather(*(asyncio.to_thread(worker.stop) for worker in idle))

    async def close(self) -> None:
        """End every process. Calls that are still waiting raise PoolClosed."""
        self._closed = True
        while self._running:
            # Repeated, because a thread may be just about to start a process.
            for worker in self._all:
                worker.kill()
            await asyncio.wait(self._running, timeout=0.05)
        for worker in self._all:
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
                await self._before_retry()
                log.warning("A worker hung or died in %s; replacing it.", call.function.__name__)
        raise WorkerLost

    async def _before_retry(self) -> None:
        """Raise if a call that lost its worker should not be run again."""
        self._check_open()

    def _check_open(self) -> None:
        if self._closed:
            raise PoolClosed

    async def _call(self, worker: Worker, call: Call, seconds: float) -> Reply:
        self._check_open()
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

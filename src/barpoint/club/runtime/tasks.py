"""Background work that is logged when it fails and ended when the node stops."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from barpoint.errors import Unavailable

log = logging.getLogger(__name__)

_RESTART_SECONDS = 5
_CANCEL_AGAIN_SECONDS = 5  # on Python 3.11 `asyncio.wait_for` can swallow a cancellation


class _Chore:
    def __init__(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        self.seconds = seconds
        self.name: str = getattr(work, "__qualname__", "chore")
        self.failing = False
        self._work = work
        self._one_at_a_time = asyncio.Lock()

    async def run(self) -> None:
        async with self._one_at_a_time:
            try:
                await self._work()
            except Exception:
                self.failing = True
                raise
            self.failing = False

    async def repeat(self) -> None:
        while True:
            await asyncio.sleep(self.seconds)
            try:
                await self.run()
            except Exception as error:
                _report(error)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._chores: list[_Chore] = []

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._ended)

    def every(self, seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
        """Run `chore` again and again, with a pause of `seconds` before each run."""
        self._chores.append(_Chore(seconds, chore))
        self.start(self._chores[-1].repeat())

    async def run_chores(self, due_within_seconds: float = math.inf) -> None:
        """Run each periodic chore once, now, in the order in which they were added. A failure is raised.

        `due_within_seconds` leaves out the chores whose pause is longer.
        """
        for chore in self._chores:
            if chore.seconds <= due_within_seconds:
                await chore.run()

    def failing_chores(self) -> list[str]:
        """Return the names of the chores whose last run failed."""
        return [chore.name for chore in self._chores if chore.failing]

    def keep_running(self, work: Callable[[], Awaitable[None]]) -> None:
        """Run `work` in the background, and start it again whenever it fails."""

        async def restart() -> None:
            while True:
                try:
                    return await work()
                except Exception as error:
                    _report(error)
                await asyncio.sleep(_RESTART_SECONDS)

        self.start(restart())

    async def stop(self) -> None:
        self._chores.clear()
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running, timeout=_CANCEL_AGAIN_SECONDS)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)


def _report(error: BaseException) -> None:
    # Trouble with the database is logged where it happens, and every chore comes round again.
    if not isinstance(error, Unavailable):
        log.error("background work failed", exc_info=error)

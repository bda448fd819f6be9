"""Background work that is logged when it fails and ended when the node stops."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from barpoint.errors import Unavailable

log = logging.getLogger(__name__)

_RESTART_SECONDS = 5
_CANCEL_AGAIN_SECONDS = 5  # on Python 3.11 `asyncio.wait_for` can swallow a cancellation


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._ended)

    def every(self, seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
        async def repeat() -> None:
            while True:
                await asyncio.sleep(seconds)
                try:
                    await chore()
                except Exception as error:
                    _report(error)

        self.start(repeat())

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

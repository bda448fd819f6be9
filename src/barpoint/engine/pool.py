"""The engine's pool of processes, which finds out whether the engine runs on this machine, and says why not."""

import asyncio
import logging
from typing import Any

from barpoint.engine import sage
from barpoint.engine.errors import EngineAway
from barpoint.messages import Phrase, tr
from barpoint.processes.pool import Pool, PoolClosed
from barpoint.processes.worker import CannotStart, NoAnswer, WorkerLost

_PROBE_SECONDS = 30
_CLOSED = tr("The computer is away: the server is stopping.")
_SILENT = tr("The computer gave no answer. Try again in a moment.")
_BROKEN = tr("The computer is away: its engine does not work on this machine. The server's log says why.")
_CRASHES = tr(
    "The computer is away: its engine stops as soon as it starts on this machine. "
    "On x86 it needs a processor with AVX2 and FMA."
)

log = logging.getLogger(__name__)


class Engine(Pool):
    """A pool whose calls raise EngineAway, with a sentence for the player, when they get no answer."""

    def __init__(self, workers: int, timeout: float = 10) -> None:
        super().__init__(workers, timeout)
        self._prober = Pool(1, _PROBE_SECONDS)
        self._probe: asyncio.Task[Phrase | None] | None = None
        self._installed = sage.is_installed()

    @property
    def seems_to_run(self) -> bool:
        """Whether the engine has passed its test or, until that has ended, whether it is installed. It never waits."""
        probe = self._probe
        return probe.result() is None if probe and probe.done() and not probe.cancelled() else self._installed

    async def unavailable_reason(self) -> Phrase | None:
        """Return why the engine cannot run on this machine, as a sentence for the page, or None if it can."""
        if self._closed:
            return _CLOSED
        self._probe = self._probe or asyncio.create_task(self._try_engine())
        return await asyncio.shield(self._probe)

    async def close(self) -> None:
        # Together, because a call that lost its worker may be waiting for the probe.
        await asyncio.gather(super().close(), self._prober.close(), *([self._probe] if self._probe else []))

    async def _ask(self, *job: Any) -> Any:
        try:
            return await super()._ask(*job)
        except NoAnswer as failure:
            raise EngineAway(_explained(failure)) from None

    async def _before_retry(self) -> None:
        if reason := await self.unavailable_reason():
            raise EngineAway(reason)

    async def _try_engine(self) -> Phrase | None:
        """Run a test question in a separate worker, and return why the engine cannot run, or None if it can."""
        try:
            await self._prober.ask(sage.probe, urgent=True)
        except WorkerLost:
            return _CRASHES
        except NoAnswer as failure:
            self._probe = None  # this says nothing about the engine: ask again next time
            return _explained(failure)
        except EngineAway as away:
            return away.detail
        except Exception:
            log.exception("The engine failed its first question.")
            return _BROKEN
        finally:
            await self._prober.stop_idle_workers()
        return None


def _explained(failure: NoAnswer) -> Phrase:
    if isinstance(failure, CannotStart):
        return tr("The computer is away: no process could be started for it ({cause}).", cause=str(failure))
    return _CLOSED if isinstance(failure, PoolClosed) else _SILENT

"""The engine's pool of processes, which finds out whether bgsage runs on this machine, and does without it if not."""

import asyncio
import logging
from typing import Any

from barpoint.engine import sage
from barpoint.engine.errors import EngineAway
from barpoint.engine.evaluator import engine_for, probe, run_with
from barpoint.engine.value import EngineChoice, EngineName
from barpoint.messages import Phrase, tr
from barpoint.processes.pool import Pool, PoolClosed
from barpoint.processes.worker import Call, CannotStart, NoAnswer, Reply, Worker, WorkerLost
from barpoint.rules.variant import GameName

_PROBE_SECONDS = 30
_CLOSED = tr("The computer is away: the server is stopping.")
_SILENT = tr("The computer gave no answer. Try again in a moment.")
_BROKEN = tr("The computer is away: its engine does not work on this machine. The server's log says why.")

log = logging.getLogger(__name__)


class Engine(Pool):
    """A pool whose calls raise EngineAway, with a sentence for the player, when they get no answer."""

    def __init__(self, workers: int, timeout: float = 10, choice: EngineChoice = "auto") -> None:
        super().__init__(workers, timeout)
        self._prober = Pool(1, _PROBE_SECONDS)
        self._probe: asyncio.Task[Phrase | None] | None = None
        self._for_backgammon: EngineName = "bgsage" if choice == "auto" and sage.is_installed() else "own"

    def judge_of(self, game: GameName) -> EngineName:
        """Return the engine that answers for a game. It is sure once a question has been answered."""
        return engine_for(game, self._for_backgammon)

    @property
    def seems_to_run(self) -> bool:
        """Whether the engine has not failed its test. It never waits for that."""
        probe = self._probe
        return probe.result() is None if probe and probe.done() and not probe.cancelled() else True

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

    async def _call(self, worker: Worker, call: Call, seconds: float) -> Reply:
        engine = self._for_backgammon
        reply = await super()._call(worker, Call(run_with, (engine, *call)), seconds)
        if isinstance(reply.error, ImportError | OSError):
            await self._before_retry()
            if engine != self._for_backgammon:
                return await self._call(worker, call, seconds)
        return reply

    async def _before_retry(self) -> None:
        if reason := await self.unavailable_reason():
            raise EngineAway(reason)

    async def _try_engine(self) -> Phrase | None:
        """Run a test question in a separate worker, and return why no engine can run, or None if one can."""
        try:
            if self._for_backgammon == "bgsage" and (failure := await self._failure_of_probe()):
                log.warning("bgsage does not run here (%r), so Barpoint's own net plays backgammon.", failure)
                self._for_backgammon = "own"
            if self._for_backgammon == "own" and (failure := await self._failure_of_probe()):
                log.error("The engine failed its first question.", exc_info=failure)
                return _BROKEN
        except NoAnswer as failure:
            self._probe = None  # this says nothing about the engine: ask again next time
            return _explained(failure)
        finally:
            await self._prober.stop_idle_workers()
        return None

    async def _failure_of_probe(self) -> Exception | None:
        try:
            await self._prober.ask(run_with, self._for_backgammon, probe, (), urgent=True)
        except Exception as failure:
            if isinstance(failure, NoAnswer) and not isinstance(failure, WorkerLost):
                raise
            return failure
        return None


def _explained(failure: NoAnswer) -> Phrase:
    if isinstance(failure, CannotStart):
        return tr("The computer is away: no process could be started for it ({cause}).", cause=str(failure))
    return _CLOSED if isinstance(failure, PoolClosed) else _SILENT

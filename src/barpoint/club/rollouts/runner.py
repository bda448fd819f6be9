"""The outbox's handler for rollouts."""

import logging

from barpoint.club.runtime.engine_time import STUDIES, EngineTime
from barpoint.engine.errors import EngineAway
from barpoint.engine.pool import Engine
from barpoint.engine.rollout import Tally, run_trials
from barpoint.engine.value import EngineChoice
from barpoint.messages import tr
from barpoint.store import rollouts
from barpoint.store.db.database import Database
from barpoint.store.jobs import ContinueRollout
from barpoint.store.rollouts import StoredRollout

log = logging.getLogger(__name__)

_SLICE_SECONDS = 0.5
# A slice is a few seconds of CPU at most, but on a busy machine it is served last.
_TIMEOUT_SECONDS = 300


class RolloutRunner:
    """Runs rollouts, a short slice of trials at a time, in a worker process of their own.

    A slice cannot be interrupted, so in the shared engine it would hold up moves and hints.
    """

    def __init__(self, database: Database, engine_time: EngineTime, engine: EngineChoice) -> None:
        self._database = database
        self._engine_time = engine_time
        self._engine = Engine(1, _TIMEOUT_SECONDS, engine)

    async def run(self, job: ContinueRollout) -> None:
        stored = await self._database.write(rollouts.start, job)
        if stored is None:
            return
        try:
            tally = await self._next_slice(stored)
        except EngineAway as away:
            await self._database.write(rollouts.fail, job, away.detail)
        except Exception:
            log.exception("rollout %s failed", stored.code)
            await self._database.write(rollouts.fail, job, tr("The rollout failed."))
        else:
            await self._database.write(lambda db: rollouts.advance(db, job, tally, finished=tally.done == stored.total))

    async def _next_slice(self, stored: StoredRollout) -> Tally:
        question = stored.tally, stored.total, stored.code, _SLICE_SECONDS
        asker = self._engine_time.asker(STUDIES, stored.player)
        if self._engine_time.has_left(STUDIES, stored.player):
            return await self._engine.ask(run_trials, *question, urgent=False, asker=asker)
        return await self._engine.ask_when_idle(run_trials, *question, asker=asker)

    async def close_if_idle(self) -> None:
        """Stop the worker process if no rollout is pending, to free its memory."""
        if not await self._database.read(rollouts.any_pending):
            await self._engine.stop_idle_workers()

    async def close(self) -> None:
        await self._engine.close()

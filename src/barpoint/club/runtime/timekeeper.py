"""This node's heartbeat, and its reading of club time between beats."""

import asyncio
import secrets
import time
from collections.abc import Callable

from barpoint.store import heartbeat
from barpoint.store.db.database import Database
from barpoint.store.heartbeat import LATE_MS, LONGEST_GAP_MS, Beat
from barpoint.store.tables import Moment


def wall_ms() -> int:
    return time.time_ns() // 1_000_000


class Timekeeper:
    def __init__(self, database: Database) -> None:
        self.node = secrets.token_hex(8)
        self.last = Beat(0, 0, 0, joined=False, removed_others=False, others_running=False)
        self.on_beat: list[Callable[[Beat], None]] = []
        self.is_stopping: Callable[[], bool] = lambda: False
        """Whether this node is shutting down. Club time then stops, since its players can no longer move."""
        self._database = database
        self._beaten_at = float("-inf")
        self._failed_writes = 0
        self._beating: asyncio.Future[None] | None = None

    @property
    def sees_every_commit(self) -> bool:
        """Whether this is a lone SQLite server. On PostgreSQL even a node's own commit may succeed unanswered."""
        return self._database.is_sqlite and not self.last.others_running

    def now(self) -> int:
        if self.last.club_ms - self.last.horizon_ms > LATE_MS:
            return self.last.horizon_ms  # a node is late, and whether it returns or not, the clock will go back
        return self.last.club_ms + int(min(self._since_beat(), LONGEST_GAP_MS))

    async def moment(self) -> Moment:
        """Return the club time and wall time at which to decide a command.

        After an outage it first writes a heartbeat, to learn how much of the outage counts on the clocks.
        """
        for _ in range(2):  # the first may share a beat that began before the outage
            if self._since_beat() > LONGEST_GAP_MS:
                await self.beat()
        return Moment(self.now(), wall_ms())

    async def beat(self) -> None:
        """Write this node's heartbeat, and read club time. Callers that overlap share one write."""
        if self._beating is None or self._beating.done():
            self._beating = asyncio.ensure_future(self._beat())
        await asyncio.shield(self._beating)

    async def retire(self) -> None:
        if self._beating:
            await asyncio.gather(self._beating, return_exceptions=True)
        await self._database.write(heartbeat.retire, self.node)

    async def _beat(self) -> None:
        database, failed_writes = self._database, self._database.failed_writes
        # A SQLite file has one server, so whoever served it before this start is gone.
        alone = database.is_sqlite and self._beaten_at < 0
        stalled = self.is_stopping() or failed_writes != self._failed_writes
        began = time.monotonic()  # not afterwards: the process may be frozen before it reads the reply
        self.last = await database.write(heartbeat.beat, self.node, wall_ms(), alone=alone, stalled=stalled)
        self._beaten_at, self._failed_writes = began, failed_writes
        for react in self.on_beat:
            react(self.last)

    def _since_beat(self) -> float:
        return (time.monotonic() - self._beaten_at) * 1000

"""Looking for damage in the database while a node serves, so that the host hears of it before the players."""

import asyncio
import logging
import time
from contextlib import suppress

from barpoint.errors import Unavailable
from barpoint.messages import tr
from barpoint.store.admin.damage import Damage, find_damage_aside
from barpoint.store.db.database import Database
from barpoint.store.db.db_errors import DB_ERRORS, is_trouble

log = logging.getLogger(__name__)

# Pauses are multiples of the time that an inspection took, so their cost is the same for a club of any size.
_USUAL_PAUSE = 500
_SHORTEST_PAUSE = 20
_LEAST_SECONDS = 2
_MOST_SECONDS = 6 * 3600
_VERDICT_SECONDS = 0.25


class Inspector:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._found: list[Damage] = []
        self._suspected = False
        self._asked = asyncio.Event()
        self._answered = asyncio.Event()
        self._asked_at = time.monotonic()
        database.errors.on_damage.append(self._suspect)

    async def run(self) -> None:
        """Inspect the database at the start, from time to time, and whenever a query has met damage."""
        self._asked_at = time.monotonic()
        while True:
            began = time.monotonic()
            await self._inspect()
            took = time.monotonic() - began
            await asyncio.sleep(min(_SHORTEST_PAUSE * took, _MOST_SECONDS) if self._found or self._suspected else 0)
            pause = 0 if self._found else min(_USUAL_PAUSE * took, _MOST_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(max(pause, _LEAST_SECONDS)):
                    await self._asked.wait()

    async def check(self) -> None:
        """Raise Unavailable while the database is known or suspected to be damaged.

        It first waits a moment for an inspection that is due, which is long enough in a small club.
        """
        if not self._answered.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(self._asked_at + _VERDICT_SECONDS - time.monotonic()):
                    await self._answered.wait()
        if self._found:
            parts = ", ".join(damage.name for damage in self._found)
            raise Unavailable("database_damaged", tr("The database is damaged in: {parts}.", parts=parts))
        if self._asked.is_set() or (self._suspected and not self._answered.is_set()):
            raise Unavailable("database_damaged", tr("The server's database is damaged. Tell the host."))

    async def _inspect(self) -> None:
        self._suspected = self._asked.is_set()
        self._asked.clear()
        try:
            found = await find_damage_aside(self._database)
        except DB_ERRORS as error:
            if not is_trouble(error):
                raise
            found = self._found  # an outage tells nothing either way, and every other query reports it
        for damage in found:
            if damage.name not in {known.name for known in self._found}:
                log.error("%s; run barpoint check", damage.fault)
        self._found = found
        self._answered.set()

    def _suspect(self) -> None:
        if not self._found and not self._asked.is_set():
            self._asked_at = time.monotonic()
            self._asked.set()
            self._answered.clear()

"""Pruning the uploads, rollouts and free boards of guests who have not been seen for a year.

Their logins, tokens and results stay, so a guest who does come back is still the same player.
"""

from collections.abc import Callable

from barpoint.store import pruning
from barpoint.store.db.database import Database
from barpoint.store.players import UNUSED_MS

_GUESTS_AT_ONCE = 100


class Pruning:
    def __init__(self, database: Database, wall_ms: Callable[[], int]) -> None:
        self._database = database
        self._wall_ms = wall_ms

    async def run(self) -> None:
        before = self._wall_ms() - UNUSED_MS
        for guest in await self._database.read(pruning.idle_guests, before, _GUESTS_AT_ONCE):
            while await self._database.write(pruning.prune_some, guest, before):
                pass

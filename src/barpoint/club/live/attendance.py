"""This node's open sockets: their limits, their presence rows, and ending those whose login has ended."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from barpoint.club.listener import Listener
from barpoint.club.live.confirmations import Confirmations
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.timekeeper import Timekeeper
from barpoint.club.tables.room import Room
from barpoint.club.tables.rooms import Rooms
from barpoint.store import players, presence
from barpoint.store.db.database import Database
from barpoint.store.heartbeat import Beat
from barpoint.store.presence import ANONYMOUS, Spot

# A proxy's restart cuts every socket off in one instant. They leave in portions, and moves pass in between.
_LEAVING_AT_ONCE = 100
_SPOTS_A_WRITE = 200


class Attendance:
    def __init__(
        self,
        database: Database,
        keeper: Timekeeper,
        caps: Limits,
        confirmations: Confirmations,
        rooms: Rooms,
    ) -> None:
        self.listeners: set[Listener] = set()
        self._database = database
        self._keeper = keeper
        self._caps = caps
        self._confirmations = confirmations
        self._rooms = rooms
        self._sockets: Counter[Spot] = Counter()
        self._by_caller: Counter[int | str] = Counter()
        self._unwritten: set[Spot] = set()
        self._exit = asyncio.Semaphore(_LEAVING_AT_ONCE)
        self._departures = True
        self._revocations = 0
        keeper.on_beat.append(self._on_beat)

    @asynccontextmanager
    async def attending(self, place: str, listener: Listener) -> AsyncIterator[None]:
        await self._check_caps(listener)
        self._count(place, listener, 1)
        self.listeners.add(listener)
        try:
            yield
            async with self._exit:
                await asyncio.sleep(0)
        finally:
            self.listeners.discard(listener)
            self._count(place, listener, -1)

    async def flush(self) -> None:
        """Write the pending changes of presence, in batches, so that a crowd arriving causes one frame and not many."""
        if self._departures:
            await self._database.write(presence.clear_departed)
            self._departures = False
            self._confirmations.recheck_all()
        due = sorted(self._unwritten)  # so that a table's spots stay together
        for start in range(0, len(due), _SPOTS_A_WRITE):
            await self._write(set(due[start : start + _SPOTS_A_WRITE]))

    async def check_confirmations(self) -> None:
        await self._confirmations.check(self._sockets)

    async def end_revoked(self) -> None:
        if (revocations := self._keeper.last.revocations) != self._revocations:
            known = {listener: listener.token_hash for listener in self.listeners if listener.token_hash}
            valid = await self._database.read(players.valid_logins, list(set(known.values())))
            for listener, token_hash in known.items():
                if token_hash not in valid:
                    listener.end("revoked")
            self._revocations = revocations

    async def _write(self, spots: set[Spot]) -> None:
        self._unwritten -= spots
        try:
            crowds = await self._database.write(
                presence.record, self._keeper.node, {s: self._sockets[s] for s in spots}
            )
        except Exception:
            self._unwritten |= spots
            raise
        self._confirmations.recheck(place for place, player in spots if player != ANONYMOUS)
        for table_id, (stamp, crowd) in crowds.items():
            self._rooms.show(table_id, stamp, partial(Room.show_crowd, crowd=crowd))

    async def _check_caps(self, listener: Listener) -> None:
        elsewhere = 0
        if listener.player and self._caps.enabled and not self._database.is_sqlite:
            elsewhere = await self._database.read(presence.sockets_elsewhere, self._keeper.node, listener.player)
        self._caps.check(limits.SOCKETS_BY_ADDRESS, self._by_caller[listener.address])
        if listener.player:
            self._caps.check(limits.SOCKETS_BY_PLAYER, elsewhere + self._by_caller[listener.player])

    def _count(self, place: str, listener: Listener, change: int) -> None:
        spot = (place, listener.player or ANONYMOUS)
        self._unwritten.add(spot)
        self._sockets[spot] += change
        if not self._sockets[spot]:
            del self._sockets[spot]
        for caller in (listener.address, listener.player or ANONYMOUS):
            self._by_caller[caller] += change
            if not self._by_caller[caller]:
                del self._by_caller[caller]

    def _on_beat(self, beat: Beat) -> None:
        self._departures |= beat.removed_others
        if beat.joined:
            self._unwritten.update(self._sockets)

"""Limiting how many reviews a node holds in memory at once. Those that it holds take turns at the engine."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple
from weakref import WeakValueDictionary


class SlotLimits(NamedTuple):
    by_address: int
    in_all: int


LONGEST_MATCH = 2000
"""The most moves that count as a match. A longer file is a session, and waits only for other sessions."""
FOR_MATCHES = SlotLimits(40, 160)
FOR_SESSIONS = SlotLimits(20, 40)


class ReviewSlots:
    def __init__(self) -> None:
        self._counts: WeakValueDictionary[tuple[object, ...], asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, kind: str, address: str, moves: int) -> AsyncIterator[None]:
        """Wait for a slot in memory for one review, and hold it during the block. Each kind of job has its
        own slots.
        """
        limits = FOR_SESSIONS if moves > LONGEST_MATCH else FOR_MATCHES
        of_address = self._counts.setdefault((kind, limits, address), asyncio.Semaphore(limits.by_address))
        of_all = self._counts.setdefault((kind, limits), asyncio.Semaphore(limits.in_all))
        async with of_address, of_all:
            yield

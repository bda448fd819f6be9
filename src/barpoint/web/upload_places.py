"""Limiting how many uploads of one address a node reads at once. The next ones wait, unread, for a place."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from barpoint.club.runtime.limits import UPLOADS_AT_ONCE
from barpoint.errors import TooMany

MOST_WAITING = 100
WAIT_SECONDS = 45
"""How long an upload waits for a place: longer than a stalled one keeps it, and less than a proxy's usual minute."""


@dataclass
class _Address:
    places: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(UPLOADS_AT_ONCE.most))
    waiting: int = 0


class UploadPlaces:
    """Limits how many uploads of one address are read at once, since each holds memory until it has been read."""

    def __init__(self) -> None:
        self._addresses: WeakValueDictionary[str, _Address] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, address: str) -> AsyncIterator[None]:
        sender = self._addresses.setdefault(address, _Address())
        if sender.waiting >= MOST_WAITING:
            raise _no_place()
        sender.waiting += 1
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                await sender.places.acquire()
        except TimeoutError:
            raise _no_place() from None
        finally:
            sender.waiting -= 1
        try:
            yield
        finally:
            sender.places.release()


def _no_place() -> TooMany:
    return TooMany("too_many", UPLOADS_AT_ONCE.detail(UPLOADS_AT_ONCE.most))

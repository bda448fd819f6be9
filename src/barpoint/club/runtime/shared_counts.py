"""Counts that all nodes keep together, in the broker. While it is away every count is 0."""

import asyncio
import logging
import time

from redis.asyncio import Redis
from redis.exceptions import RedisError

from barpoint.store.db.batches import Batches

log = logging.getLogger(__name__)

_PREFIX = "barpoint:count:"
_TIMEOUT_SECONDS = 1
_REST_SECONDS = 1
_COUNT_EACH = """
    local counts = {}
    for place, key in ipairs(KEYS) do
        counts[place] = redis.call('INCR', key)
        if counts[place] == 1 or ARGV[place] == '0' then redis.call('EXPIRE', key, ARGV[place]) end
    end
    return counts
"""

_Hit = tuple[str, int]
"""A key, and how many seconds its count lasts. 0 deletes it."""


class SharedCounts:
    """Keeps rate counts in the broker. One batch is sent at a time, so a burst of any size takes one connection."""

    def __init__(self, url: str) -> None:
        self._client = Redis.from_url(url)
        self._count_each = self._client.register_script(_COUNT_EACH)
        self._hits = Batches[_Hit, int](self._send)
        self._away = False
        self._rests_until = 0.0

    async def add(self, key: str, seconds: int) -> int:
        """Add one to a key's count, and return the new count. It expires `seconds` after its first hit."""
        count = self._hits.ask((_PREFIX + key, seconds))
        # While the broker is away, answer at once; the request only finds out whether it is back.
        return 0 if self._away else await count

    async def clear(self, key: str) -> None:
        await self.add(key, 0)

    async def close(self) -> None:
        await self._client.aclose()

    async def _send(self, hits: list[_Hit]) -> list[int]:
        if time.monotonic() >= self._rests_until:
            keys, seconds = zip(*hits, strict=True)
            try:
                async with asyncio.timeout(_TIMEOUT_SECONDS):
                    counts: list[int] = await self._count_each(keys, seconds)
            except (RedisError, OSError) as error:
                if not self._away:
                    log.warning("the broker counts no rates (%s); each node counts its own", str(error) or "no answer")
                self._away, self._rests_until = True, time.monotonic() + _REST_SECONDS
            else:
                self._away = False
                return counts
        return [0] * len(hits)

"""The bytes that this node holds for readers who have yet to take them."""

from collections import Counter

from barpoint.club.runtime.limits import Limits, Size


class Backlogs:
    """Counts unsent bytes by address against a limit, since one visitor can open thousands of connections."""

    def __init__(self, caps: Limits, limit: Size) -> None:
        self._caps = caps
        self._limit = limit
        self._bytes: Counter[str] = Counter()

    def add(self, address: str, size: int) -> None:
        """Add to an address's count of unsent bytes. A negative size subtracts."""
        self._bytes[address] += size
        if not self._bytes[address]:
            del self._bytes[address]

    def is_full(self, address: str) -> bool:
        return self._caps.enabled and self._bytes[address] >= self._limit.most

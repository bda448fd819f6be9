"""How much each player and each address has added to the database today."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from barpoint.club.runtime.limits import DAY_SECONDS, Limits, Quota, Rate, Windows, try_again
from barpoint.errors import TooMany
from barpoint.messages import tr


class Quotas:
    """Enforces the daily quotas of each player and each address.

    Each node counts its own, so that no move waits for the broker. A refused request is not counted.
    """

    def __init__(self, caps: Limits, address_of: Callable[[int], str]) -> None:
        self._caps = caps
        self._address_of = address_of
        self._windows = cache(Windows)

    @contextmanager
    def using(self, quota: Quota, player: int) -> Iterator[None]:
        """Refuse if nothing is left, and otherwise count one if the block succeeds."""
        self.check(quota, player)
        yield
        self.charge(quota, player, 1)

    def check(self, quota: Quota, player: int, amount: int = 1) -> None:
        if refusal := self.refusal(quota, player, amount):
            raise refusal

    def refusal(self, quota: Quota, player: int, amount: int) -> TooMany | None:
        """Return the error to raise if `amount` would exceed the quota, else None."""
        for rate, key in self._accounts(quota, player):
            wanted = self._windows(rate).add((key,), time.monotonic(), 0) + amount
            if key == player and wanted <= quota.assured:
                return None
            if wanted > rate.most:
                return TooMany("too_many", try_again(rate))  # not `too_fast`, after which a page sends its move again
        return None

    def charge(self, quota: Quota, player: int, amount: int) -> None:
        for rate, key in self._accounts(quota, player):
            self._windows(rate).add((key,), time.monotonic(), amount)

    def _accounts(self, quota: Quota, player: int) -> list[tuple[Rate, str | int]]:
        by_player, by_address = _rates(quota)
        return [(by_player, player), (by_address, self._address_of(player))] if self._caps.enabled else []


class Meter(NamedTuple):
    """One player's use of one quota, for code that must check and charge at different moments."""

    quotas: Quotas
    quota: Quota
    player: int

    def check(self) -> None:
        self.quotas.check(self.quota, self.player)

    def charge(self) -> None:
        self.quotas.charge(self.quota, self.player, 1)


@cache
def _rates(quota: Quota) -> tuple[Rate, Rate]:
    shared = tr("{reason} This counts everyone at your address.", reason=quota.detail)
    return (
        Rate("player", quota.by_player, DAY_SECONDS, quota.detail),
        Rate("address", quota.by_address, DAY_SECONDS, shared),
    )

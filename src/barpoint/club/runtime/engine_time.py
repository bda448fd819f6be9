"""How much of this node's engine each player and each address has used."""

import time
from collections import OrderedDict
from functools import cache, partial
from typing import NamedTuple

from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits, Rate, Windows, try_again
from barpoint.errors import TooMany
from barpoint.processes.pool import Asker

_ADDRESSES_KEPT = 50_000


class Budget(NamedTuple):
    """The engine time that a player and an address may use, in seconds of a worker's time."""

    by_player: Rate
    by_address: Rate


# Two budgets, so that a long rollout does not cost a player their hints.
ANSWERS = Budget(limits.ANSWER_SECONDS_BY_PLAYER, limits.ANSWER_SECONDS_BY_ADDRESS)
STUDIES = Budget(limits.STUDY_SECONDS_BY_PLAYER, limits.STUDY_SECONDS_BY_ADDRESS)


class EngineTime:
    """Counts engine time against the budgets of each player and each address.

    A player's work counts for the address that this node last saw them at. Those it has not seen share one.
    """

    def __init__(self, caps: Limits) -> None:
        self._caps = caps
        self._windows = cache(Windows)
        self._addresses: OrderedDict[int, str] = OrderedDict()

    def note_address(self, player: int, address: str) -> None:
        self._addresses[player] = address
        self._addresses.move_to_end(player)
        if len(self._addresses) > _ADDRESSES_KEPT:
            self._addresses.popitem(last=False)

    def address_of(self, player: int) -> str:
        return self._addresses.get(player, "")

    def asker(self, budget: Budget, player: int) -> Asker:
        return Asker(self.address_of(player), player, partial(self.charge, budget, player))

    def charge(self, budget: Budget, player: int, seconds: float) -> None:
        for rate, key in self._accounts(budget, player):
            self._windows(rate).add((key,), time.monotonic(), seconds)

    def check(self, budget: Budget, player: int) -> None:
        if rate := self._exhausted(budget, player):
            raise TooMany("too_fast", try_again(rate))

    def has_left(self, budget: Budget, player: int) -> bool:
        return self._exhausted(budget, player) is None

    def _exhausted(self, budget: Budget, player: int) -> Rate | None:
        for rate, key in self._accounts(budget, player) if self._caps.enabled else ():
            if self._windows(rate).add((key,), time.monotonic(), 0) >= rate.most:
                return rate
        return None

    def _accounts(self, budget: Budget, player: int) -> list[tuple[Rate, str | int]]:
        return [(budget.by_player, player), (budget.by_address, self.address_of(player))]

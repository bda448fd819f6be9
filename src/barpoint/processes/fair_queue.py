"""A queue in which addresses take turns, and so do the players behind each address."""

from collections import OrderedDict, deque
from typing import Generic, TypeVar

T = TypeVar("T")

_REMEMBERED = 10_000


class FairQueue(Generic[T]):
    """Whoever was served longest ago goes next, so one who seldom asks waits little.

    >>> queue = FairQueue[str]()
    >>> for address, player, question in [("club", 1, "a"), ("club", 1, "b"), ("club", 2, "c"), ("home", 3, "d")]:
    ...     queue.add(address, player, question)
    >>> [queue.take() for _ in range(4)]
    ['a', 'd', 'c', 'b']
    """

    def __init__(self) -> None:
        self._waiting: dict[str, dict[int, deque[T]]] = {}
        self._last_served: OrderedDict[str | int, int] = OrderedDict()
        self._turn = 0

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, address: str, player: int, item: T) -> None:
        self._waiting.setdefault(address, {}).setdefault(player, deque()).append(item)

    def take(self) -> T:
        address = min(self._waiting, key=self._last_turn)
        players = self._waiting[address]
        player = min(players, key=self._last_turn)
        item = players[player].popleft()
        if not players[player]:
            del players[player]
        if not players:
            del self._waiting[address]
        self._turn += 1
        self._note_served(address)
        self._note_served(player)
        return item

    def _last_turn(self, who: str | int) -> int:
        return self._last_served.get(who, 0)

    def _note_served(self, who: str | int) -> None:
        self._last_served[who] = self._turn
        self._last_served.move_to_end(who)
        if len(self._last_served) > _REMEMBERED:
            self._last_served.popitem(last=False)

"""Keeping sockets current. A topic is something that sockets follow, such as a table or a player's notices."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from barpoint.club.runtime.bus import Bus
from barpoint.club.runtime.tasks import Tasks

Loaded = TypeVar("Loaded")


class Topic(ABC, Generic[Loaded]):
    """One node's copy of something that its sockets follow. A subclass says how to load it and how to deliver it."""

    def __init__(self) -> None:
        self.version = -1
        """The count of changes, as the database keeps it, that this copy is up to. Not every topic has one."""
        self.followers = 0
        self._stale = True
        self._loading = asyncio.Lock()

    @abstractmethod
    async def load(self) -> Loaded:
        """Read what is new from the database."""

    @abstractmethod
    async def deliver(self, loaded: Loaded) -> None:
        """Take in what was loaded, and send the sockets their frames."""

    def refresh(self) -> Coroutine[Any, Any, None]:
        """Mark the topic as stale, and return a coroutine that loads and delivers it.

        Callers that arrive during a load share the next one.
        """
        self._stale = True
        return self.load_if_stale()

    def advance(self, version: int) -> bool:
        """Move to `version` and return True, unless a change before it has been missed or a load is due."""
        if self._stale or self._loading.locked() or version != self.version + 1:
            return False
        self.version = version
        return True

    async def load_if_stale(self) -> None:
        async with self._loading:
            if self._stale:
                self._stale = False
                try:
                    await self.deliver(await self.load())
                except BaseException:
                    self._stale = True
                    raise


Key = TypeVar("Key", str, int)
T = TypeVar("T", bound=Topic[Any])


class Topics(ABC, Generic[Key, T]):
    """This node's topics of one kind, by key. Each exists for as long as a socket follows it."""

    channel_prefix: ClassVar[str]
    """What comes before a key in the name of its channel on the bus."""

    def __init__(self, bus: Bus, tasks: Tasks) -> None:
        self.topics: dict[Key, T] = {}
        self._bus = bus
        self._tasks = tasks

    @abstractmethod
    def create(self, key: Key) -> T: ...

    @abstractmethod
    async def poll(self) -> None:
        """Refresh the topics that may be behind the database, as after a lost hint."""

    @contextmanager
    def following(self, key: Key) -> Iterator[T]:
        """Keep a topic in being. It exists before its first load, so that no change is missed meanwhile."""
        if (topic := self.topics.get(key)) is None:
            topic = self.topics[key] = self.create(key)
            self._bus.subscribe(self._channel(key), partial(self._receive, key))
        topic.followers += 1
        try:
            yield topic
        finally:
            topic.followers -= 1
            if not topic.followers:
                del self.topics[key]
                self._bus.unsubscribe(self._channel(key))

    def committed(self, key: Key, version: int, apply: Callable[[T], None]) -> None:
        """Apply a change that this node has committed, and hint to the other nodes.

        If this node's copy was not at the version before, it is loaded instead.
        """
        self.hint(key)
        if (topic := self.topics.get(key)) and topic.advance(version):
            apply(topic)
        else:
            self.wake(key)

    def changed(self, key: Key) -> None:
        """Have every node load a topic again. It is for rare changes, such as a new name."""
        self.hint(key)
        self.wake(key)

    def hint(self, key: Key) -> None:
        """Tell the other nodes that a topic has changed."""
        self._bus.publish(self._channel(key))

    def wake(self, key: Key) -> None:
        """Start refreshing a topic, if a socket on this node follows it."""
        if topic := self.topics.get(key):
            self._tasks.start(topic.refresh())

    def _receive(self, key: Key, message: bytes) -> None:
        self.wake(key)

    def _channel(self, key: Key) -> str:
        return f"{self.channel_prefix}{key}"

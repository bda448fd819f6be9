"""Telling other nodes of changes, over Valkey or Redis. A lost message only delays news until the next poll."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from redis.asyncio import Redis
    from redis.asyncio.client import PubSub

log = logging.getLogger(__name__)

_PREFIX = "barpoint:"
_PLAYER = "@"  # no table's id begins with it
_BACKLOG = 10_000
_RETRY_SECONDS = 1


class Bus:
    """Publishes changes to other nodes, and receives theirs. Without a broker it does nothing.

    Each table and each player has a channel, so a node hears only of those that it has sockets for.
    """

    def __init__(self, url: str | None, node: str) -> None:
        self.on_hint: Callable[[str, bytes], None] = lambda table_id, note: None
        self.on_player_hint: Callable[[int], None] = lambda player: None
        self.connected = False
        self._url = url
        self._node = node.encode()
        self._unsent: deque[tuple[str, bytes]] = deque(maxlen=_BACKLOG)
        self._followed: set[str] = set()
        self._unsettled: set[str] = set()
        self._work = asyncio.Event()

    def publish(self, table_id: str, note: bytes = b"") -> None:
        """Send a note about a table to the other nodes. An empty one means "reload"; any other is a frame to
        pass on.
        """
        if self.connected:
            self._unsent.append((_PREFIX + table_id, self._node + note))
            self._work.set()

    def follow(self, table_id: str, *, following: bool) -> None:
        if self._url:
            (self._followed.add if following else self._followed.discard)(table_id)
            self._unsettled.add(table_id)
            self._work.set()

    def publish_player(self, player: int) -> None:
        self.publish(f"{_PLAYER}{player}")

    def follow_player(self, player: int, *, following: bool) -> None:
        self.follow(f"{_PLAYER}{player}", following=following)

    async def run(self) -> None:
        if not self._url:
            return
        from redis.asyncio import Redis
        from redis.exceptions import RedisError

        warned = False
        while True:
            try:
                client = Redis.from_url(self._url, socket_connect_timeout=2, socket_keepalive=True)
                async with client, client.pubsub(ignore_subscribe_messages=True) as pubsub:
                    await pubsub.subscribe(_PREFIX)
                    self.connected, warned = True, False
                    self._unsettled = set(self._followed)
                    self._work.set()
                    async with asyncio.TaskGroup() as group:
                        group.create_task(self._speak(client, pubsub))
                        group.create_task(self._listen(pubsub))
            except* (RedisError, OSError) as errors:
                if not warned:
                    log.warning("the broker is away (%s); nodes poll the database meanwhile", errors.exceptions[0])
                self.connected, warned = False, True
                self._unsent.clear()
                self._unsettled.clear()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _speak(self, client: "Redis", pubsub: "PubSub") -> None:
        while not _cancelled():
            await self._work.wait()
            self._work.clear()
            unsettled, self._unsettled = self._unsettled, set()
            added, dropped = unsettled & self._followed, unsettled - self._followed
            if added:
                await pubsub.subscribe(*(_PREFIX + table_id for table_id in added))
            if dropped:
                await pubsub.unsubscribe(*(_PREFIX + table_id for table_id in dropped))
            pipeline = client.pipeline(transaction=False)
            while self._unsent:
                pipeline.publish(*self._unsent.popleft())
            await pipeline.execute()

    async def _listen(self, pubsub: "PubSub") -> None:
        while not _cancelled():
            message = await pubsub.get_message(timeout=1)
            if message and not message["data"].startswith(self._node):
                subject = message["channel"].decode().removeprefix(_PREFIX)
                if subject.startswith(_PLAYER):
                    self.on_player_hint(int(subject.removeprefix(_PLAYER)))
                else:
                    self.on_hint(subject, message["data"][len(self._node) :])


def _cancelled() -> bool:
    """Whether the current task has been asked to cancel.

    The Redis client sends through `asyncio.wait_for`, which on Python 3.11 can swallow a cancellation.
    """
    task = asyncio.current_task()
    return bool(task and task.cancelling())

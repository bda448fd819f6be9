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
_BACKLOG = 10_000
_RETRY_SECONDS = 1


class Bus:
    """Publishes changes to other nodes, and receives theirs. Without a broker it does nothing.

    Each topic has a channel, so a node hears only of those that it has sockets for.
    """

    def __init__(self, url: str | None, node: str) -> None:
        self.connected = False
        self._url = url
        self._node = node.encode()
        self._unsent: deque[tuple[str, bytes]] = deque(maxlen=_BACKLOG)
        self._receivers: dict[str, Callable[[bytes], None]] = {}
        self._changed_channels: set[str] = set()
        self._work = asyncio.Event()

    def publish(self, channel: str, message: bytes = b"") -> None:
        """Send a message to the other nodes. An empty one is a hint to load a topic; any other is a frame."""
        if self.connected:
            self._unsent.append((_PREFIX + channel, self._node + message))
            self._work.set()

    def subscribe(self, channel: str, receive: Callable[[bytes], None]) -> None:
        if self._url:
            self._receivers[channel] = receive
            self._changed_channels.add(channel)
            self._work.set()

    def unsubscribe(self, channel: str) -> None:
        if self._receivers.pop(channel, None):
            self._changed_channels.add(channel)
            self._work.set()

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
                    self._changed_channels = set(self._receivers)
                    self._work.set()
                    async with asyncio.TaskGroup() as group:
                        group.create_task(self._send(client, pubsub))
                        group.create_task(self._receive(pubsub))
            except* (RedisError, OSError) as errors:
                if not warned:
                    log.warning("the broker is away (%s); nodes poll the database meanwhile", errors.exceptions[0])
                self.connected, warned = False, True
                self._unsent.clear()
                self._changed_channels.clear()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _send(self, client: "Redis", pubsub: "PubSub") -> None:
        while not _cancelled():
            await self._work.wait()
            self._work.clear()
            changed, self._changed_channels = self._changed_channels, set()
            added, dropped = self._receivers.keys() & changed, changed.difference(self._receivers)
            if added:
                await pubsub.subscribe(*(_PREFIX + channel for channel in added))
            if dropped:
                await pubsub.unsubscribe(*(_PREFIX + channel for channel in dropped))
            pipeline = client.pipeline(transaction=False)
            while self._unsent:
                pipeline.publish(*self._unsent.popleft())
            await pipeline.execute()

    async def _receive(self, pubsub: "PubSub") -> None:
        while not _cancelled():
            message = await pubsub.get_message(timeout=1)
            if not message or message["data"].startswith(self._node):
                continue
            if receive := self._receivers.get(message["channel"].decode().removeprefix(_PREFIX)):
                receive(message["data"][len(self._node) :])


def _cancelled() -> bool:
    """Whether the current task has been asked to cancel.

    The Redis client sends through `asyncio.wait_for`, which on Python 3.11 can swallow a cancellation.
    """
    task = asyncio.current_task()
    return bool(task and task.cancelling())

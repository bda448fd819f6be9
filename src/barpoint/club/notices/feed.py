"""Sending notices to the sockets that players have on this node. Each such player's notices are a topic."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club.listener import Listener, frame
from barpoint.club.notices import matches
from barpoint.club.notices.kinds import notice_view, url_of
from barpoint.club.runtime import limits
from barpoint.club.runtime.bus import Bus
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.tasks import Tasks
from barpoint.club.runtime.topics import Topic, Topics
from barpoint.club.schemas.notices import Notice, NoticeFrame, UnreadFrame, UnreadNotice
from barpoint.languages.language import Language
from barpoint.store import notices, sweeps
from barpoint.store.db.database import Database


class _Subscriber(NamedTuple):
    language: Language
    wants_unread: bool


class _Loaded(NamedTuple):
    version: int
    last_id: int
    fresh: list[Notice]
    unread: UnreadFrame


class _NoticeTopic(Topic[_Loaded]):
    def __init__(self, player: int, database: Database) -> None:
        super().__init__()
        self.subscribers: dict[Listener, _Subscriber] = {}
        self._player = player
        self._database = database
        self._last_id: int | None = None
        self.unread = UnreadFrame([], [])

    async def load(self) -> _Loaded:
        return await self._database.read_together(_load, self._player, self._last_id)

    async def deliver(self, loaded: _Loaded) -> None:
        self.version, self._last_id, fresh, self.unread = loaded
        self._send(fresh)

    def add(self, listener: Listener, subscriber: _Subscriber) -> None:
        self.subscribers[listener] = subscriber
        if subscriber.wants_unread:
            listener.send(frame(self.unread))

    def apply(self, update: notices.Update) -> None:
        fresh = [notice_view(notice) for notice in update.added]
        unread = self.unread.notices + [UnreadNotice(each.id, each.kind, each.url) for each in fresh if not each.read]
        self.unread = replace(self.unread, notices=[notice for notice in unread if notice.id not in update.read])
        self._last_id = fresh[-1].id if fresh else self._last_id
        self._send(fresh)

    def _send(self, fresh: list[Notice]) -> None:
        for listener, subscriber in self.subscribers.items():
            for notice in fresh:
                listener.send(frame(NoticeFrame(replace(notice, text=subscriber.language.say(notice.text)))))
            if subscriber.wants_unread:
                listener.send(frame(self.unread))


class Feed(Topics[int, _NoticeTopic]):
    """The players' notice sockets. Every page holds one, so they have their own limits and write no presence."""

    channel_prefix = "@"

    def __init__(self, database: Database, bus: Bus, tasks: Tasks, caps: Limits, listeners: set[Listener]) -> None:
        """`listeners` are the node's sockets, which are closed when their login ends."""
        super().__init__(bus, tasks)
        self._database = database
        self._caps = caps
        self._listeners = listeners
        self._by_address: Counter[str] = Counter()
        database.on_signal.append(self._on_signal)

    def create(self, key: int) -> _NoticeTopic:
        return _NoticeTopic(key, self._database)

    async def poll(self) -> None:
        known = {player: topic.version for player, topic in self.topics.items()}
        for player in await self._database.read(sweeps.notices_ahead_of, known) if known else ():
            self.wake(player)

    @asynccontextmanager
    async def visit(self, listener: Listener, language: Language, *, wants_unread: bool) -> AsyncIterator[None]:
        assert listener.player is not None
        with self.following(listener.player) as topic:
            self._caps.check(limits.NOTICE_SOCKETS_BY_ADDRESS, self._by_address[listener.address])
            self._caps.check(limits.NOTICE_SOCKETS_BY_PLAYER, topic.followers - 1)
            self._by_address[listener.address] += 1
            self._listeners.add(listener)
            try:
                await topic.refresh()
                topic.add(listener, _Subscriber(language, wants_unread))
                yield
            finally:
                topic.subscribers.pop(listener, None)
                self._listeners.discard(listener)
                self._by_address[listener.address] -= 1
                if not self._by_address[listener.address]:
                    del self._by_address[listener.address]

    def _on_signal(self, update: object) -> None:
        if isinstance(update, notices.Update):
            topic = self.topics.get(update.player)
            if update.complete and not (topic and topic.unread.matches):  # a match's countdown must be read afresh
                self.committed(update.player, update.version, lambda topic: topic.apply(update))
            else:
                self.changed(update.player)


def _load(connection: Connection, player: int, after: int | None) -> _Loaded:
    version, last_id = notices.version_and_last_id(connection, player)
    fresh = notices.since(connection, player, after) if after is not None and last_id > after else []
    unread = [
        UnreadNotice(id_, kind, url_of(kind, table, tournament, opponent))
        for id_, kind, table, tournament, opponent in notices.unread(connection, player)
    ]
    fresh_views = [notice_view(notice) for notice in fresh]
    return _Loaded(version, last_id, fresh_views, UnreadFrame(unread, matches.awaiting(connection, player)))

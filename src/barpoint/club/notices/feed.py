"""Passing notices to the sockets that players have on this node: from its own commits, from hints, and by polling."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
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
from barpoint.club.schemas.notices import Notice, NoticeFrame, UnreadFrame, UnreadNotice
from barpoint.languages.language import Language
from barpoint.store import notices
from barpoint.store.db.database import Database


@dataclass(slots=True)
class _Reader:
    language: Language
    wants_unread: bool
    last: int | None = None
    """The newest notice that it has been sent, or that was there before it came."""


@dataclass(slots=True)
class _Following:
    readers: dict[Listener, _Reader] = field(default_factory=dict)
    stamp: int = -1
    stale: bool = False
    refreshing: asyncio.Lock = field(default_factory=asyncio.Lock)


class _News(NamedTuple):
    stamp: int
    last: int
    fresh: list[Notice]
    unread: UnreadFrame


class Feed:
    """Sends new notices to the players' notice sockets on this node.

    These sockets have limits of their own and write no presence, because every page holds one.
    """

    def __init__(self, database: Database, bus: Bus, tasks: Tasks, caps: Limits, listeners: set[Listener]) -> None:
        """`listeners` are the node's sockets, which are closed when their login ends."""
        self._database = database
        self._bus = bus
        self._tasks = tasks
        self._caps = caps
        self._listeners = listeners
        self._players: dict[int, _Following] = {}
        self._by_address: Counter[str] = Counter()
        database.on_signal.append(self._committed)
        bus.on_player_hint = self._look_again

    @asynccontextmanager
    async def visit(self, listener: Listener, language: Language, *, wants_unread: bool) -> AsyncIterator[None]:
        player = listener.player
        assert player is not None
        following = self._players.get(player) or _Following()
        self._caps.check(limits.NOTICE_SOCKETS_BY_ADDRESS, self._by_address[listener.address])
        self._caps.check(limits.NOTICE_SOCKETS_BY_PLAYER, len(following.readers))
        self._players[player] = following
        following.readers[listener] = _Reader(language, wants_unread)
        self._by_address[listener.address] += 1
        self._listeners.add(listener)
        self._bus.follow_player(player, following=True)
        try:
            following.stale = True
            await self._refresh(player, following)
            yield
        finally:
            self._listeners.discard(listener)
            self._by_address[listener.address] -= 1
            if not self._by_address[listener.address]:
                del self._by_address[listener.address]
            del following.readers[listener]
            if not following.readers:
                del self._players[player]
                self._bus.follow_player(player, following=False)

    async def poll(self) -> None:
        known = {player: following.stamp for player, following in self._players.items()}
        for player in await self._database.read(notices.ahead_of, known) if known else ():
            self._look_again(player)

    def _committed(self, signal: str) -> None:
        if signal.startswith(notices.SIGNAL):
            player = int(signal.removeprefix(notices.SIGNAL))
            self._bus.publish_player(player)
            self._look_again(player)

    def _look_again(self, player: int) -> None:
        if following := self._players.get(player):
            following.stale = True
            self._tasks.start(self._refresh(player, following))

    async def _refresh(self, player: int, following: _Following) -> None:
        async with following.refreshing:
            if not following.stale:
                return
            following.stale, readers = False, dict(following.readers)
            after = min((reader.last for reader in readers.values() if reader.last is not None), default=None)
            try:
                news = await self._database.read_together(_news, player, after)
            except BaseException:
                following.stale = True
                raise
            following.stamp = news.stamp
            for listener, reader in readers.items():
                _send(listener, reader, news)


def _news(connection: Connection, player: int, after: int | None) -> _News:
    stamp, last = notices.stamp_and_last(connection, player)
    fresh = notices.since(connection, player, after) if after is not None and last > after else []
    unread = [
        UnreadNotice(id_, kind, url_of(kind, *subject)) for id_, kind, *subject in notices.unread(connection, player)
    ]
    return _News(
        stamp, last, [notice_view(kept) for kept in fresh], UnreadFrame(unread, matches.awaiting(connection, player))
    )


def _send(listener: Listener, reader: _Reader, news: _News) -> None:
    if reader.last is None:
        reader.last = news.last
    for notice in news.fresh:
        if notice.id > reader.last:
            reader.last = notice.id
            listener.send(frame(NoticeFrame(replace(notice, text=reader.language.say(notice.text)))))
    if reader.wants_unread:
        listener.send(frame(news.unread))

"""The sockets of tournaments' pages. Each tournament that has one on this node is a topic."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec.json import encode
from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club.caller import Caller
from barpoint.club.listener import Listener, frame
from barpoint.club.runtime.bus import Bus
from barpoint.club.runtime.tasks import Tasks
from barpoint.club.runtime.timekeeper import Timekeeper
from barpoint.club.runtime.topics import Topic, Topics
from barpoint.club.schemas.tournaments import CallerView, TournamentFrame, TournamentView
from barpoint.club.tournaments import views
from barpoint.club.tournaments.caller_view import caller_view
from barpoint.club.tournaments.snapshot import read_snapshot
from barpoint.store import tournaments
from barpoint.store.db.database import Database
from barpoint.store.players import Player

Viewers = dict[Listener, tuple[Player | None, bool]]
"""Each socket's player, and whether they came by a key."""
_Loaded = tuple[TournamentView, dict[Listener, CallerView]]


class _TournamentTopic(Topic[_Loaded | None]):
    """Sends a tournament's view to its open pages whenever it changes.

    A page that has yet to read its last frame is passed over, and gets the newest state once it has.
    """

    def __init__(self, tournament_id: str, database: Database, keeper: Timekeeper) -> None:
        super().__init__()
        self.viewers: Viewers = {}
        self.served: set[Listener] = set()
        """Those who have been sent the newest view."""
        self._view: TournamentView | None = None
        """The newest view. It is made for club time 0, so that a running countdown does not count as a change."""
        self._tournament_id = tournament_id
        self._database = database
        self._keeper = keeper

    async def load(self) -> _Loaded | None:
        if ready := {listener: viewer for listener, viewer in self.viewers.items() if listener.is_ready()}:
            return await self._database.read_together(_load, self._tournament_id, ready, self._view, set(self.served))
        return None

    async def deliver(self, loaded: _Loaded | None) -> None:
        if not loaded:
            return
        view, own_parts = loaded
        if view is not self._view:
            self._view, self.served = view, set()
        opening = _opening(view, self._keeper.now()) if own_parts else ""
        for listener, you in own_parts.items():
            if listener in self.viewers and listener.is_ready():
                self.served.add(listener)
                listener.send(opening + encode(you).decode() + "}}")
                await asyncio.sleep(0)  # a large tournament has many viewers, and tables must not wait for them


class TournamentPages(Topics[str, _TournamentTopic]):
    """A view shows the scores at a tournament's tables too, so it has no version, and each poll refreshes it."""

    channel_prefix = "#"

    def __init__(self, database: Database, keeper: Timekeeper, bus: Bus, tasks: Tasks) -> None:
        super().__init__(bus, tasks)
        self._database = database
        self._keeper = keeper

    def create(self, key: str) -> _TournamentTopic:
        return _TournamentTopic(key, self._database, self._keeper)

    async def poll(self) -> None:
        for topic in list(self.topics.values()):
            await topic.refresh()

    @asynccontextmanager
    async def visit(self, tournament_id: str, listener: Listener, caller: Caller | None) -> AsyncIterator[None]:
        await self._database.read(tournaments.check_readable, tournament_id)
        with self.following(tournament_id) as topic:
            topic.viewers[listener] = (caller.player, caller.by_key) if caller else (None, False)
            listener.on_connect = lambda: self.wake(tournament_id)
            try:
                yield
            finally:
                listener.on_connect = None
                topic.served.discard(listener)
                del topic.viewers[listener]


def _load(
    connection: Connection, tournament_id: str, viewers: Viewers, last: TournamentView | None, served: set[Listener]
) -> _Loaded:
    """Return the tournament's view, and the `you` part for each viewer who has not been sent that view.

    The view is `last` itself if nothing has changed.
    """
    seen = read_snapshot(connection, tournament_id)
    view = views.public_view(seen, 0)
    if last and view == last:
        view, viewers = last, {listener: viewers[listener] for listener in viewers.keys() - served}
    return view, {listener: caller_view(seen, player, by_key=by_key) for listener, (player, by_key) in viewers.items()}


def _opening(view: TournamentView, now: int) -> str:
    """Return the frame's JSON up to the value of its last field, `you`, so that it is encoded once for all viewers."""
    pairings = [
        replace(each, show_ms_left=max(0, each.show_ms_left - now)) if each.show_ms_left else each
        for each in view.pairings
    ]
    return "".join(frame(TournamentFrame(replace(view, pairings=pairings))).rpartition(',"you":')[:2])

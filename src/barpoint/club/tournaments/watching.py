"""The sockets of tournaments' pages. They are polled, as the lobby's are, so they work alike on any number of nodes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from msgspec.json import encode
from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club.caller import Caller
from barpoint.club.listener import Listener, frame
from barpoint.club.runtime.tasks import Tasks
from barpoint.club.runtime.timekeeper import Timekeeper
from barpoint.club.schemas.tournaments import Standpoint, TournamentFrame, TournamentView
from barpoint.club.tournaments import views
from barpoint.store import tournaments
from barpoint.store.db.database import Database
from barpoint.store.players import Player

Readers = dict[Listener, tuple[Player | None, bool]]
"""Each socket's player, and whether they came by a key."""


@dataclass(slots=True)
class _Audience:
    readers: Readers = field(default_factory=dict)
    view: TournamentView | None = None
    """The newest view. It is made for club time 0, so that a running countdown does not count as a change."""
    served: set[Listener] = field(default_factory=set)
    """Those who have been sent that view."""
    refreshing: asyncio.Lock = field(default_factory=asyncio.Lock)

    def is_due(self, listener: Listener) -> bool:
        return listener in self.readers and listener not in self.served and listener.is_ready()


class Watching:
    """Sends a tournament's view to its open pages whenever it changes.

    A page that has yet to read its last frame is passed over, and gets the newest state once it has.
    """

    def __init__(self, database: Database, keeper: Timekeeper, tasks: Tasks) -> None:
        self._database = database
        self._keeper = keeper
        self._tasks = tasks
        self._audiences: dict[str, _Audience] = {}

    @asynccontextmanager
    async def visit(self, tournament_id: str, listener: Listener, caller: Caller | None) -> AsyncIterator[None]:
        await self._database.read(tournaments.check_readable, tournament_id)
        audience = self._audiences.setdefault(tournament_id, _Audience())
        audience.readers[listener] = (caller.player, caller.by_key) if caller else (None, False)
        listener.on_connect = lambda: self._tasks.start(self._greet(tournament_id, audience, listener))
        try:
            yield
        finally:
            listener.on_connect = None
            audience.served.discard(listener)
            del audience.readers[listener]
            if not audience.readers:
                del self._audiences[tournament_id]

    async def refresh(self) -> None:
        for tournament_id, audience in list(self._audiences.items()):
            async with audience.refreshing:
                await self._serve(tournament_id, audience)

    async def _greet(self, tournament_id: str, audience: _Audience, listener: Listener) -> None:
        """Send a new socket its first frame. Sockets that arrive together share one read."""
        async with audience.refreshing:
            if audience.is_due(listener):
                await self._serve(tournament_id, audience)

    async def _serve(self, tournament_id: str, audience: _Audience) -> None:
        ready = {listener: reader for listener, reader in audience.readers.items() if listener.is_ready()}
        if not ready:
            return
        view, standpoints = await self._database.read_together(
            _look, tournament_id, ready, audience.view, set(audience.served)
        )
        if view is not audience.view:
            audience.view, audience.served = view, set()
        opening = _opening(view, self._keeper.now()) if standpoints else ""
        for listener, you in standpoints.items():
            if audience.is_due(listener):
                audience.served.add(listener)
                listener.send(opening + encode(you).decode() + "}}")
                await asyncio.sleep(0)  # a large tournament has many readers, and tables must not wait for them


def _look(
    connection: Connection, tournament_id: str, readers: Readers, last: TournamentView | None, served: set[Listener]
) -> tuple[TournamentView, dict[Listener, Standpoint]]:
    """Return the tournament's view, and the `you` part for each reader who has not been sent that view.

    The view is `last` itself if nothing has changed.
    """
    seen = views.sight(connection, tournament_id)
    view = views.public_view(seen, 0)
    if last and view == last:
        view, readers = last, {listener: readers[listener] for listener in readers.keys() - served}
    return view, {
        listener: views.standpoint(seen, player, by_key=by_key) for listener, (player, by_key) in readers.items()
    }


def _opening(view: TournamentView, now: int) -> str:
    """Return the frame's JSON up to the value of its last field, `you`, so that it is encoded once for all readers."""
    pairings = [
        replace(each, show_ms_left=max(0, each.show_ms_left - now)) if each.show_ms_left else each
        for each in view.pairings
    ]
    return "".join(frame(TournamentFrame(replace(view, pairings=pairings))).rpartition(',"you":')[:2])

"""The lobby, and its live updates."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from math import ceil
from typing import TypeVar

from msgspec.structs import asdict
from sqlalchemy import Connection

from barpoint.club.listener import Listener, frame
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.readers import Read, Readers
from barpoint.club.runtime.timekeeper import Timekeeper, wall_ms
from barpoint.club.runtime.topics import Topic
from barpoint.club.schemas.live import Listed, LobbyFrame, OwnTable, RecentTable, RecentTables
from barpoint.club.schemas.live import Lobby as View
from barpoint.club.schemas.people import Card
from barpoint.club.schemas.tables import TableView
from barpoint.club.tables import opponent_checks
from barpoint.club.tables.views import table_view
from barpoint.rules.seats import Seat
from barpoint.store import lobby, players, seat_names, tables
from barpoint.store.db.database import Database
from barpoint.store.presence import LOBBY
from barpoint.store.tables import Stored
from barpoint.table.state import State

Entry = TypeVar("Entry", bound=Listed)

_HOUR_MS = 3_600_000


class Lobby(Topic[dict[int | None, View]]):
    """Serves the lobby, and sends it again to each open page whose view of it has changed.

    Almost any commit can change it, so it has no version. It is refreshed every second, in one read for all pages.
    """

    place = LOBBY
    """The name that lobby sockets are counted under in `Attendance`, in place of a table's id."""

    def __init__(self, database: Database, readers: Readers, keeper: Timekeeper, caps: Limits) -> None:
        super().__init__()
        self._database = database
        self._readers = readers
        self._keeper = keeper
        self._caps = caps
        self._sent: dict[Listener, View] = {}

    async def seen_by(self, player: int | None) -> View:
        read = Read.of(_views, self._caps, {player}, self._keeper.now())
        return (await self._readers.value_of(read))[player]

    async def played_on_one_device(self, player: int) -> RecentTables:
        return await self._database.read(_played_on_one_device, player, self._keeper.now())

    @asynccontextmanager
    async def visit(self, listener: Listener) -> AsyncIterator[None]:
        self._send(listener, await self.seen_by(listener.player))
        try:
            yield
        finally:
            del self._sent[listener]

    async def load(self) -> dict[int | None, View]:
        viewers = {listener.player for listener in self._sent if listener.is_ready()}
        return await self._database.read(_views, self._caps, viewers, self._keeper.now()) if viewers else {}

    async def deliver(self, loaded: dict[int | None, View]) -> None:
        """Send the lobby to each page whose view has changed. One that has not read the last gets it later."""
        for listener, sent in self._sent.items():
            if listener.is_ready() and (view := loaded.get(listener.player, sent)) != sent:
                self._send(listener, view)

    def _send(self, listener: Listener, view: View) -> None:
        self._sent[listener] = view
        listener.send(frame(LobbyFrame(**asdict(view))))


def _views(connection: Connection, caps: Limits, viewers: Collection[int | None], now: int) -> dict[int | None, View]:
    waiting, playing = lobby.open_tables(connection), lobby.to_watch(connection, wall_ms())
    ended = lobby.recent(connection)
    known = [viewer for viewer in viewers if viewer]
    own, apart = lobby.unfinished_of(connection, known, to_arrange=False), lobby.kept_apart(connection, known)
    states = (*waiting, *playing, *own, *(state for state, _ in ended))
    cards = tables.cards_by_table(connection, states)
    names = seat_names.of_tables(connection, own)

    def view_of(state: State) -> TableView:
        return table_view(Stored(state, cards[state.id], 0, {}, None, names=names.get(state.id)), now)

    best, online_count = lobby.online(connection)
    online = [Card(*player) for player in best]
    to_join, to_watch = ([_listed(view_of(state)) for state in each] for each in (waiting, playing))
    recent = [_recent(view_of(state), at) for state, at in ended]
    mine: dict[int | None, list[OwnTable]] = {viewer: [] for viewer in viewers}
    unplayable = {id_: refusal.code for id_, refusal in opponent_checks.of_challenges(connection, caps, own).items()}
    for state in own:
        entry = _own(view_of(state), unplayable.get(state.id))
        for player in {state.players.white, state.players.orange, state.terms.invited}:
            if player is not None and player in mine:
                mine[player].append(entry)
    return {
        viewer: View(
            open=_without(to_join, apart[viewer]),
            playing=_without(to_watch, apart[viewer]),
            mine=entries,
            recent=_without(recent, apart[viewer]),
            online=online,
            online_count=online_count,
            kept_apart=[card.id for card in online if card.id in apart[viewer]],
        )
        for viewer, entries in mine.items()
    }


def _played_on_one_device(connection: Connection, player: int, now: int) -> RecentTables:
    ended = lobby.finished_on_one_device(connection, player)
    cards = players.cards_of(connection, {player})
    names = seat_names.of_tables(connection, [state for state, _ in ended])
    return RecentTables(
        [_recent(table_view(Stored(state, cards, 0, {}, None, names=names[state.id]), now), at) for state, at in ended]
    )


def _listed(view: TableView, turn: Seat | None = None) -> Listed:
    return Listed(
        id=view.id,
        kind=view.kind,
        status=view.status,
        seats=view.seats,
        terms=view.terms,
        wager=view.wager,
        score=view.match.score if view.match else None,
        turn=turn,
    )


def _own(view: TableView, hindrance: str | None) -> OwnTable:
    """Build the lobby's entry for one of the viewer's own tables, with its board and whose turn it is.

    Other entries leave those out, or every move in the club would change the lobby.
    """
    listed = _listed(view, view.awaiting.seat if view.awaiting else None)
    ms_left = view.awaiting.ms_left if view.awaiting and view.terms.slow else None
    hours_left = None if ms_left is None else ceil(ms_left / _HOUR_MS)
    return OwnTable(
        **asdict(listed), board=view.board, dice=view.dice, cube=view.cube, hours_left=hours_left, hindrance=hindrance
    )


def _recent(view: TableView, at: int) -> RecentTable:
    assert view.result is not None
    return RecentTable(**asdict(_listed(view)), result=view.result, at=at)


def _without(entries: list[Entry], people: set[int]) -> list[Entry]:
    if not people:
        return entries
    return [e for e in entries if not any(seat and seat.id in people for seat in (e.seats.white, e.seats.orange))]

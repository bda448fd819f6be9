"""Keeping this node's rooms up to date: from its own commits, from hints, and by polling."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.listener import Listener
from barpoint.club.runtime.bus import Bus
from barpoint.club.runtime.tasks import Tasks
from barpoint.club.runtime.timekeeper import Timekeeper
from barpoint.club.schemas import history
from barpoint.club.tables.room import Room
from barpoint.errors import NotFound
from barpoint.store import chat, lobby, players, presence, sweeps, tables, visits
from barpoint.store.db import codec
from barpoint.store.db.codec import Event
from barpoint.store.db.database import Database
from barpoint.store.move_commits import MoveCommits
from barpoint.store.tables import Change, Stored
from barpoint.table.state import State, seat_of

MOST_MISSED = 200
"""How many changes a socket's first frame carries at most. A game has about a hundred."""


class _News(NamedTuple):
    stored: Stored
    changes: list[Change]
    messages: list[chat.Message]
    crowd: presence.Crowd | None


@dataclass(slots=True)
class _RoomSlot:
    """A room and its refresh state. It exists before the room's first load, so that no change is missed meanwhile."""

    room: Room | None = None
    visitors: int = 0
    stamp: int = -1
    stale: bool = False
    newcomer: bool = False
    """Whether someone is entering. The chat is then reloaded, so that they see nothing deleted or renamed."""
    refreshing: asyncio.Lock = field(default_factory=asyncio.Lock)


class Rooms:
    def __init__(self, database: Database, keeper: Timekeeper, bus: Bus, tasks: Tasks) -> None:
        self._database = database
        self._plain = MoveCommits(database)
        self._keeper = keeper
        self._bus = bus
        self._tasks = tasks
        self._slots: dict[str, _RoomSlot] = {}
        bus.on_hint = self._hinted

    def __len__(self) -> int:
        return len(self._slots)

    def cached(self, table_id: str) -> Stored | None:
        """Return the table as its room last saw it, or None. It may be stale: a commit's check of `seq`
        catches that.
        """
        slot = self._slots.get(table_id)
        return slot.room.stored if slot and slot.room else None

    @asynccontextmanager
    async def visit(self, table_id: str, listener: Listener, after: int | None = None) -> AsyncIterator[None]:
        """Keep a listener in a table's room. With `after`, its first frame has the changes since that `seq`."""
        slot = self._slots.setdefault(table_id, _RoomSlot())
        slot.visitors += 1
        if slot.visitors == 1:
            self._bus.follow(table_id, following=True)
        try:
            slot.stale = slot.newcomer = True
            await self._refresh(table_id, slot)
            assert slot.room is not None
            shares_talk = await self._admit_to_talk(slot.room.stored.state, listener.player)
            missed = UNSET if after is None else await self._changes_after(slot.room, after)
            slot.room.enter(listener, self._keeper.now(), missed, shares_talk=shares_talk)
            try:
                yield
            finally:
                slot.room.leave(listener)
                if _is_seeker(slot.room.stored.state, listener.player):
                    self._tasks.start(self._database.write(lobby.note_host_left, table_id))
        finally:
            slot.visitors -= 1
            if not slot.visitors:
                del self._slots[table_id]
                self._bus.follow(table_id, following=False)

    async def _admit_to_talk(self, state: State, player: int | None) -> bool:
        """Return whether they may hear the chat. A private table's spectator is noted, so as to hear it afterwards."""
        if not permissions.is_talk_open(state):
            return await self._database.read(permissions.may_share_talk, state, player)
        if player and not state.terms.public and not seat_of(state.players, player):
            self._tasks.start(self._database.write(_note_spectator, state.id, player))
        return True

    async def _changes_after(self, room: Room, after: int) -> list[history.Change]:
        """Return the latest changes after this `seq`, up to the one that the room shows when the call returns."""
        after, changes = max(after, room.stored.state.seq - MOST_MISSED), []
        while after < room.stored.state.seq:
            shown = room.stored.state
            changes += await self._database.read(tables.history, shown.id, after)
            after = max(shown.seq, changes[-1].seq) if changes else shown.seq
        return [history.Change(*change) for change in changes if change.seq <= room.stored.state.seq]

    def publish(self, stored: Stored, events: Sequence[Event], *, reloaded: bool) -> None:
        """Show a committed change to the table's sockets, and tell the other nodes.

        Unless the table was `reloaded` from the database, only `stored.state` is taken as current.
        """
        table_id = stored.state.id
        self._bus.publish(table_id)
        for other in stored.also_changed if reloaded else ():
            self.changed(other)
        slot = self._slots.get(table_id)
        room = slot.room if slot else None
        if room and stored.state.seq == room.stored.state.seq + 1:
            room.show_table(
                stored if reloaded else replace(room.stored, state=stored.state), events, self._keeper.now()
            )
            if not reloaded:
                return
        self._look_again(table_id)

    def changed(self, table_id: str) -> None:
        """Have every node reload a table after a change beside its play, such as chat or a new name."""
        self._bus.publish(table_id)
        self._look_again(table_id)

    def pass_on(self, table_id: str, text: str) -> None:
        """Send a frame to the table's sockets on every node, without storing it."""
        self._bus.publish(table_id, text.encode())
        self._hinted(table_id, text.encode())

    async def poll(self) -> None:
        known = {id_: slot.room.stored.state.seq + slot.stamp for id_, slot in self._slots.items() if slot.room}
        for table_id in await self._database.read(sweeps.ahead_of, known) if known else ():
            self._look_again(table_id)

    def _hinted(self, table_id: str, note: bytes) -> None:
        if not note:
            self._look_again(table_id)
        elif (slot := self._slots.get(table_id)) and slot.room:
            slot.room.tell_all(note.decode())

    def _look_again(self, table_id: str) -> None:
        if slot := self._slots.get(table_id):
            slot.stale = True
            self._tasks.start(self._refresh(table_id, slot))

    async def _refresh(self, table_id: str, slot: _RoomSlot) -> None:
        async with slot.refreshing:
            if not slot.stale:
                return
            room, afresh = slot.room, slot.newcomer
            slot.stale = slot.newcomer = False
            try:
                if room and not afresh:
                    news = await self._what_is_new(room.stored, slot.stamp, room.heard)
                else:
                    news = await self._database.read(_everything, table_id, room.stored.state.seq if room else None, 0)
            except BaseException:
                slot.stale, slot.newcomer = True, slot.newcomer or afresh
                raise
            slot.room = room = room or Room(news.stored, self._tasks)
            self._deliver(room, news)
            if news.crowd is not None:
                slot.stamp = news.stored.stamp
                room.show_chat(news.messages, whole=afresh)
                room.show_crowd(news.crowd)

    async def _what_is_new(self, shown: Stored, stamp: int, heard: int) -> _News:
        """Read what has changed since the table was `shown`. Plain moves, the usual case, come from one
        shared query.
        """
        state, changes = shown.state, await self._plain.since(shown.state, stamp)
        if changes is None:
            return await self._database.read(_everything, state.id, state.seq, heard)
        for change in changes:
            state = codec.next_state(state, change.events)
        return _News(replace(shown, state=state), changes, [], None)

    def _deliver(self, room: Room, news: _News) -> None:
        """Show the room whatever in `news` it has not seen. This node's own commits may have reached it meanwhile."""
        shown, stored = room.stored, news.stored
        if stored.state.seq > shown.state.seq:
            fresh = (change for change in news.changes if shown.state.seq < change.seq <= stored.state.seq)
            room.show_table(stored, [event for change in fresh for event in change.events], self._keeper.now())
        elif stored.stamp >= shown.stamp and _beside_state(stored) != _beside_state(shown):
            room.show_table(replace(stored, state=shown.state), [], self._keeper.now())


def _beside_state(stored: Stored) -> tuple[object, ...]:
    return stored.cards, stored.rematch, stored.review, stored.in_tournament


def _note_spectator(connection: Connection, table_id: str, player: int) -> None:
    lobby.lock_player(connection, player)
    if not visits.has_visited(connection, table_id, player):
        with suppress(NotFound):  # they have deleted their account meanwhile
            players.lock_players(connection, [player])
            visits.note(connection, table_id, player, visits.Seen())


def _is_seeker(state: State, player: int | None) -> bool:
    return state.terms.seeking and state.status == "waiting" and player == state.players.white


def _everything(connection: Connection, table_id: str, seq: int | None, heard: int) -> _News:
    stored = tables.load(connection, table_id)
    state = stored.state
    changes = tables.history(connection, table_id, seq) if seq is not None and state.seq > seq else []
    seated = {player for player in (state.players.white, state.players.orange) if player}
    crowd = presence.crowd_at(connection, table_id, seated)
    return _News(stored, changes, chat.latest(connection, table_id, heard), crowd)

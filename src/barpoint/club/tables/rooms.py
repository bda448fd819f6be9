"""Keeping this node's rooms current. Each table that has a socket here is a topic, whose version is its stamp."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.listener import Listener
from barpoint.club.runtime.bus import Bus
from barpoint.club.runtime.tasks import Tasks
from barpoint.club.runtime.timekeeper import Timekeeper
from barpoint.club.runtime.topics import Topic, Topics
from barpoint.club.schemas import history
from barpoint.club.tables.room import Room
from barpoint.errors import NotFound
from barpoint.store import chat, lobby, players, presence, sweeps, tables, visits
from barpoint.store.db import codec
from barpoint.store.db.codec import Event
from barpoint.store.db.database import Database
from barpoint.store.move_commits import MoveCommits
from barpoint.store.tables import Change, Rematch, Stored
from barpoint.table.state import State, seat_of

MOST_MISSED = 200
"""How many changes a socket's first frame carries at most. A game has about a hundred."""


class _Loaded(NamedTuple):
    stored: Stored
    changes: list[Change]
    messages: list[chat.Message]
    crowd: presence.Crowd | None
    """None if there were only moves, so that neither the chat nor the crowd was read."""
    whole_chat: bool = False


class _TableTopic(Topic[_Loaded]):
    def __init__(self, table_id: str, database: Database, moves: MoveCommits, keeper: Timekeeper, tasks: Tasks) -> None:
        super().__init__()
        self.room: Room | None = None
        self.reload_all = False
        self._table_id = table_id
        self._database = database
        self._moves = moves
        self._keeper = keeper
        self._tasks = tasks

    async def load(self) -> _Loaded:
        """Read what the room lacks. Other nodes' moves, the usual case, come from a query that tables share."""
        reload_all, self.reload_all = self.reload_all, False
        if not (room := self.room):
            return await self._database.read(_load, self._table_id, None, 0)
        shown = room.stored
        if reload_all or (changes := await self._moves.since(shown.state, self.version)) is None:
            last_message_id = 0 if reload_all else room.last_message_id
            try:
                return await self._database.read(_load, self._table_id, shown.state.seq, last_message_id)
            except BaseException:
                self.reload_all |= reload_all
                raise
        state = shown.state
        for change in changes:
            state = codec.next_state(state, change.events)
        return _Loaded(replace(shown, state=state), changes, [], None)

    async def deliver(self, loaded: _Loaded) -> None:
        """Show the room whatever it has not seen. This node's own commits may have reached it during the load."""
        self.room = room = self.room or Room(loaded.stored, self._tasks)
        shown, stored = room.stored, loaded.stored
        if stored.state.seq > shown.state.seq:
            fresh = (change for change in loaded.changes if shown.state.seq < change.seq <= stored.state.seq)
            room.show_table(stored, [event for change in fresh for event in change.events], self._keeper.now())
        elif stored.stamp >= shown.stamp and _shown_beside_state(stored) != _shown_beside_state(shown):
            room.show_table(replace(stored, state=shown.state), [], self._keeper.now())
        if loaded.crowd is not None:
            self.version = stored.stamp
            room.show_chat(loaded.messages, whole=loaded.whole_chat)
            room.show_crowd(loaded.crowd)


class Rooms(Topics[str, _TableTopic]):
    channel_prefix = ""

    def __init__(self, database: Database, keeper: Timekeeper, bus: Bus, tasks: Tasks) -> None:
        super().__init__(bus, tasks)
        self._database = database
        self._moves = MoveCommits(database)
        self._keeper = keeper

    def create(self, key: str) -> _TableTopic:
        return _TableTopic(key, self._database, self._moves, self._keeper, self._tasks)

    async def poll(self) -> None:
        known = {id_: topic.room.stored.state.seq + topic.version for id_, topic in self.topics.items() if topic.room}
        for table_id in await self._database.read(sweeps.tables_ahead_of, known) if known else ():
            self.wake(table_id)

    def cached(self, table_id: str) -> Stored | None:
        """Return the table as its room last saw it, or None. If it is stale, a commit's check of `seq` fails."""
        topic = self.topics.get(table_id)
        return topic.room.stored if topic and topic.room else None

    @asynccontextmanager
    async def visit(self, table_id: str, listener: Listener, after: int | None = None) -> AsyncIterator[None]:
        """Keep a listener in a table's room. With `after`, its first frame has the changes since that `seq`."""
        with self.following(table_id) as topic:
            # Some changes raise no stamp here, such as a rating won at another table, or a chatter's new name.
            topic.reload_all = True
            await topic.refresh()
            room = topic.room
            assert room is not None
            reads_chat = await self._may_read_chat(room.stored.state, listener.player)
            missed = UNSET if after is None else await self._changes_after(room, after)
            room.enter(listener, self._keeper.now(), missed, reads_chat=reads_chat)
            try:
                yield
            finally:
                room.leave(listener)
                if _is_seeker(room.stored.state, listener.player):
                    self._tasks.start(self._database.write(lobby.note_host_left, table_id))

    def publish(self, stored: Stored, events: Sequence[Event], *, stamped: bool) -> None:
        """Show the events that this node has committed to the table's sockets, and hint to the other nodes.

        Unless the commit `stamped` the table, only `stored.state` is taken as current.
        """
        state, topic = stored.state, self.topics.get(stored.state.id)
        self.hint(state.id)
        if topic and topic.room and state.seq == topic.room.stored.state.seq + 1:
            shown = stored if stamped else replace(topic.room.stored, state=state)
            topic.room.show_table(shown, events, self._keeper.now())
            if stamped and not topic.advance(stored.stamp):
                self.wake(state.id)
        else:
            self.wake(state.id)
        for earlier, stamp in stored.also_changed if stamped else ():
            self.show_rematch(earlier, stamp, state)

    def show(self, table_id: str, stamp: int, change: Callable[[Room], None]) -> None:
        """Show a table's room a change beside its play, such as chat, which this node has committed as `stamp`."""
        self.committed(table_id, stamp, lambda topic: change(topic.room) if topic.room else None)

    def show_rematch(self, table_id: str, stamp: int, rematch: State) -> None:
        """Show a finished table's room the state of its rematch."""
        host = rematch.refereed().occupant("white")
        offer = Rematch(rematch.id, host.player, rematch.status, host.wager)

        def change(room: Room) -> None:
            if offer != room.stored.rematch:
                room.show_table(replace(room.stored, rematch=offer), [], self._keeper.now())

        self.show(table_id, stamp, change)

    def pass_on(self, table_id: str, text: str) -> None:
        """Send a frame to the table's sockets on every node, without storing it."""
        self._bus.publish(self._channel(table_id), text.encode())
        self._receive(table_id, text.encode())

    def _receive(self, key: str, message: bytes) -> None:
        if not message:
            self.wake(key)
        elif (topic := self.topics.get(key)) and topic.room:
            topic.room.tell_all(message.decode())

    async def _may_read_chat(self, state: State, player: int | None) -> bool:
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


def _shown_beside_state(stored: Stored) -> tuple[object, ...]:
    return stored.cards, stored.rematch, stored.review, stored.in_tournament


def _note_spectator(connection: Connection, table_id: str, player: int) -> None:
    lobby.lock_player(connection, player)
    if not visits.has_visited(connection, table_id, player):
        with suppress(NotFound):  # they have deleted their account meanwhile
            players.lock_players(connection, [player])
            visits.note(connection, table_id, player, visits.Seen())


def _is_seeker(state: State, player: int | None) -> bool:
    return state.terms.seeking and state.status == "waiting" and player == state.players.white


def _load(connection: Connection, table_id: str, seq: int | None, last_message_id: int) -> _Loaded:
    """Read a table and its crowd, with the changes after `seq` and the chat after a message."""
    stored = tables.load(connection, table_id)
    changes = tables.history(connection, table_id, seq) if seq is not None and stored.state.seq > seq else []
    messages = chat.latest(connection, table_id, last_message_id)
    return _Loaded(stored, changes, messages, presence.crowd_at(connection, table_id), not last_message_id)

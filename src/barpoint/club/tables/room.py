"""The sockets that one table has on this node, and the frames that they get."""

import asyncio
from collections.abc import Collection, Iterable, Sequence

from msgspec import UnsetType
from msgspec.json import encode

from barpoint.club import permissions
from barpoint.club.listener import Listener, frame
from barpoint.club.runtime.tasks import Tasks
from barpoint.club.schemas.history import Change
from barpoint.club.schemas.live import ChatFrame, PresenceFrame, TableFrame
from barpoint.club.schemas.tables import TableView
from barpoint.club.tables.views import table_view
from barpoint.rules.graph import Node, step_graph
from barpoint.rules.position import Position
from barpoint.rules.seats import Pair, Seat
from barpoint.store.chat import Message, still_shown
from barpoint.store.db.codec import Event
from barpoint.store.presence import Crowd
from barpoint.store.tables import Stored
from barpoint.table.state import Moving, State, Table, acting_seat, seat_of

# Frames go to this many watchers at a time, and other tasks run in between.
_WATCHERS_AT_ONCE = 16
_NAMED_SPECTATORS = 50


def readable_messages(messages: Iterable[Message], state: State, player: int | None) -> list[Message]:
    """Return the chat messages that the player may read."""
    hears_all = permissions.may_hear_spectators(state, player)
    return [message for message in messages if message.seat or hears_all]


def graph_for(table: State, seat: Seat | None) -> list[Node] | None:
    """Return the graph of legal steps if this seat has a move to make, else None."""
    if isinstance(table, Table) and isinstance(table.phase, Moving) and table.phase.seat == seat:
        return step_graph(Position.of(table.game.board, table.phase.seat), table.phase.dice, table.rules)
    return None


class Room:
    def __init__(self, stored: Stored, tasks: Tasks) -> None:
        self.stored = stored
        self.messages: list[Message] = []
        self._crowd = Crowd((), 0)
        self._presence = self._presence_frame()
        self._view: TableView | None = None
        self._tasks = tasks
        self._seated: dict[Listener, Seat] = {}
        self._watchers: list[Listener] = []
        self._without_chat: set[Listener] = set()
        self._for_watchers: list[tuple[str, list[Listener]]] = []

    @property
    def last_message_id(self) -> int:
        return self.messages[-1].id if self.messages else 0

    def enter(self, listener: Listener, now: int, missed: Sequence[Change] | UnsetType, *, reads_chat: bool) -> None:
        seat = self._admit(listener)
        shown = frame(TableFrame(table_view(self.stored, now, listener.player), [], missed=missed))
        listener.send(self._for_seat(shown, seat) if seat else shown)
        listener.send(self._presence)
        if not reads_chat:
            self._without_chat.add(listener)
        elif messages := readable_messages(self.messages, self.stored.state, listener.player):
            listener.send(frame(ChatFrame(messages)))

    def leave(self, listener: Listener) -> None:
        self._without_chat.discard(listener)
        if self._seated.pop(listener, None) is None:
            self._watchers.remove(listener)

    def show_table(self, stored: Stored, events: Sequence[Event], now: int) -> None:
        before, reloaded, self.stored = self.stored.state, stored.cards is not self.stored.cards, stored
        reseated, status = stored.state.players != before.players, stored.state.status
        only_moves = status == before.status == "playing" and not reloaded
        self._view = table_view(stored, now, earlier=self._view if only_moves else None)
        if reseated:
            everyone, self._seated, self._watchers = [*self._seated, *self._watchers], {}, []
            for listener in everyone:
                self._admit(listener)
        shared = frame(TableFrame(self._view, events))
        for listener, seat in self._seated.items():
            # Only a rematch makes a player's view differ from a watcher's.
            shown = frame(TableFrame(table_view(stored, now, listener.player), events)) if stored.rematch else shared
            listener.send(self._for_seat(shown, seat))
        self._tell_watchers(shared)
        if reseated:
            self.show_crowd(self._crowd)
        if status != before.status:
            self._tell_seated([message for message in self.messages if not message.seat])

    def show_chat(self, messages: list[Message], *, whole: bool) -> None:
        last = self.last_message_id
        self.messages = messages if whole else still_shown([*self.messages, *messages])
        if fresh := [message for message in messages if message.id > last]:
            self._tell_seated(fresh)
            self._tell_watchers(frame(ChatFrame(fresh)), but=self._without_chat)

    def show_crowd(self, crowd: Crowd) -> None:
        before, self._crowd = self._presence, crowd
        self._presence = self._presence_frame()
        if self._presence != before:
            self.tell_all(self._presence)

    def tell_all(self, text: str) -> None:
        for listener in self._seated:
            listener.send(text)
        self._tell_watchers(text)

    def _admit(self, listener: Listener) -> Seat | None:
        if seat := seat_of(self.stored.state.players, listener.player):
            self._seated[listener] = seat
        else:
            self._watchers.append(listener)
        return seat

    def _for_seat(self, shared: str, seat: Seat) -> str:
        """Return the shared frame with this player's seat and step graph added, without encoding it again."""
        seat = acting_seat(self.stored.state, seat)
        nodes = graph_for(self.stored.state, seat)
        graph = f',"graph":{encode(nodes).decode()}' if nodes else ""
        return f'{shared[:-1]},"you":"{seat}"{graph}}}'

    def _presence_frame(self) -> str:
        players, (people, anonymous) = self.stored.state.players, self._crowd

        def connected(player: int | None) -> bool:
            return player is not None and (player < 0 or any(person.id == player for person in people))

        seats = Pair(connected(players.white), connected(players.orange))
        spectators = [person for person in people if person.id not in (players.white, players.orange)]
        return frame(PresenceFrame(seats, len(spectators) + anonymous, spectators[:_NAMED_SPECTATORS]))

    def _tell_seated(self, messages: list[Message]) -> None:
        for listener in self._seated:
            if heard := readable_messages(messages, self.stored.state, listener.player):
                listener.send(frame(ChatFrame(heard)))

    def _tell_watchers(self, text: str, but: Collection[Listener] = ()) -> None:
        if watchers := [each for each in self._watchers if each not in but] if but else self._watchers.copy():
            if not self._for_watchers:
                self._tasks.start(self._serve_watchers())
            self._for_watchers.append((text, watchers))

    async def _serve_watchers(self) -> None:
        while self._for_watchers:
            text, watchers = self._for_watchers[0]
            for start in range(0, len(watchers), _WATCHERS_AT_ONCE):
                for listener in watchers[start : start + _WATCHERS_AT_ONCE]:
                    listener.send(text)
                await asyncio.sleep(0)
            del self._for_watchers[0]

"""Carrying out a player's command, whether it came by HTTP or by socket."""

from typing import Literal, get_args

from pydantic import FiniteFloat

from barpoint.club.position_ids import situation_from
from barpoint.club.runtime import limits
from barpoint.club.runtime.quotas import Meter, Quotas
from barpoint.club.runtime.timekeeper import Timekeeper
from barpoint.club.schemas.tables import TableView
from barpoint.club.tables.chat import TableChat
from barpoint.club.tables.dispatcher import Dispatcher
from barpoint.club.tables.views import table_view
from barpoint.freeboard.commands import LoadPosition, MoverCommand, Permit
from barpoint.rules.seats import Seat
from barpoint.store import players
from barpoint.store.db.database import Database
from barpoint.store.tables import Stored
from barpoint.table.commands import Leave, Message, PlayerCommand, Point


class Chat(Message):
    type: Literal["chat"] = "chat"
    text: str


class Drag(Message):
    """A checker in mid-air on a free board, in the board's own coordinates."""

    type: Literal["drag"] = "drag"
    colour: Seat
    source: Point
    at: tuple[FiniteFloat, FiniteFloat] | None


class Load(Message):
    """Lay out a position on a free board, from its ID or its text. The board changes to that position's game."""

    type: Literal["load"] = "load"
    id: str


TableCommand = PlayerCommand | MoverCommand | Chat | Drag | Load

_QUOTAS = dict.fromkeys((Load, *get_args(MoverCommand)), limits.DAILY_BOARD_CHANGES)


class Commands:
    def __init__(
        self, dispatcher: Dispatcher, chat: TableChat, database: Database, keeper: Timekeeper, quotas: Quotas
    ) -> None:
        self._quotas = quotas
        self._dispatcher = dispatcher
        self._chat = chat
        self._database = database
        self._keeper = keeper

    async def submit(self, table_id: str, player: int, command: TableCommand) -> TableView:
        """Carry out a command, and return the table as its sender then sees it."""
        return table_view(await self.carry_out(table_id, player, command), self._keeper.now(), player)

    async def carry_out(self, table_id: str, player: int, command: TableCommand) -> Stored:
        """Carry out a command, and count it against its sender's daily quota."""
        if isinstance(command, Chat):
            with self._quotas.using(limits.DAILY_CHAT, player):
                return await self._chat.say(table_id, player, command.text)
        if isinstance(command, Drag):  # no quota: it stores nothing
            return await self._chat.drag(table_id, player, command.colour, command.source, command.at)
        if isinstance(command, Leave):  # no quota: sitting down was counted
            return await self._dispatcher.submit(table_id, player, command)
        meter = Meter(self._quotas, _QUOTAS.get(type(command), limits.DAILY_MOVES), player)
        if isinstance(command, Load):
            return await self._dispatcher.submit(table_id, player, LoadPosition(situation_from(command.id)), meter)
        if isinstance(command, Permit) and command.allowed:
            await self._database.read(players.by_id, command.player)  # the board must be able to name them
        return await self._dispatcher.submit(table_id, player, command, meter)

"""What happens at a table without changing its play: chat, and checkers in mid-air."""

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.listener import frame
from barpoint.club.names import clean_message
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.readers import Read
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.live import DragFrame, Messages
from barpoint.club.tables.room import readable_messages
from barpoint.club.tables.rooms import Rooms
from barpoint.errors import NotNow
from barpoint.freeboard.decide import check_mover
from barpoint.freeboard.state import FreeBoard
from barpoint.messages import tr
from barpoint.rules.seats import Seat
from barpoint.store import chat, players, sizes, tables
from barpoint.store.db.database import Database
from barpoint.store.tables import Stored
from barpoint.table.state import seat_of


class TableChat:
    def __init__(self, database: Database, rooms: Rooms, caps: Limits) -> None:
        self._database = database
        self._rooms = rooms
        self._caps = caps

    async def say(self, table_id: str, player: int, typed: str) -> Stored:
        text = clean_message(typed)
        await self._caps.spend(limits.CHAT, player)

        def work(connection: Connection) -> tuple[Stored, chat.Message, int]:
            stored, at = tables.load(connection, table_id), wall_ms()
            permissions.check_share_talk(connection, stored.state, player)
            writer, seat = players.by_id(connection, player), seat_of(stored.state.players, player)
            permissions.check_speak(writer, at)
            message_id, stamp = chat.say(connection, table_id, player, seat, text, at)
            return stored, chat.Message(message_id, at, player, writer.name, seat, text, writer.bot), stamp

        stored, message, stamp = await self._database.write(work)
        self._rooms.show(table_id, stamp, lambda room: room.show_chat([message], whole=False))
        return stored

    def heard_by(self, table_id: str, player: int | None) -> Read[Messages]:
        return Read.of(_heard_by, table_id, player).sized_by(sizes.of_chat, table_id)

    async def drag(
        self, table_id: str, player: int, colour: Seat, source: int, at: tuple[float, float] | None
    ) -> Stored:
        stored = self._rooms.cached(table_id)
        # The cache may be behind another node, so read the database before refusing.
        if not (stored and isinstance(stored.state, FreeBoard) and stored.state.may_move(player)):
            stored = await self._database.read(tables.load, table_id)
        if not isinstance(stored.state, FreeBoard):
            raise NotNow("wrong_table", tr("That command is only for a free board."))
        check_mover(stored.state, player)
        self._rooms.pass_on(table_id, frame(DragFrame(player, colour, source, at)))
        return stored


def _heard_by(connection: Connection, table_id: str, player: int | None) -> Messages:
    state = tables.load(connection, table_id).state
    if not permissions.may_share_talk(connection, state, player):
        return Messages([])
    return Messages(readable_messages(chat.whole(connection, table_id), state, player))

"""Chat messages at tables."""

from operator import attrgetter
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, Integer, bindparam, insert, select, union_all

from barpoint.rules.seats import Seat
from barpoint.store import tables
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import chat, players
from barpoint.store.players import lock_players

SHOWN = 200
"""How many of the players' messages are shown. The spectators get as many, so that neither push the others out."""


class Message(Struct, frozen=True):
    id: int
    at: int
    player: int
    name: str
    seat: Seat | None
    """The writer's seat; None for a spectator."""
    text: str
    bot: bool


class Said(Struct, frozen=True):
    table: str
    at: int
    text: str


def say(connection: Connection, table_id: str, player: int, seat: Seat | None, text: str, at: int) -> tuple[int, int]:
    """Store a message, and return its id and the table's new stamp."""
    # Touching first locks the table's row, so its messages commit in the order of their ids.
    stamp = tables.touch(connection, [table_id])[table_id]
    lock_players(connection, [player])
    row = {"table_id": table_id, "player": player, "seat": seat, "text": text, "at": at}
    return connection.execute(insert(chat).returning(chat.c.id), row).scalar_one(), stamp


_AT_TABLE = (
    select(chat.c.id, chat.c.at, chat.c.player, players.c.name, chat.c.seat, chat.c.text, players.c.bot)
    .join(players)
    .where(chat.c.table_id == bindparam("table"))
)
_WHOLE = Prepared(_AT_TABLE.order_by(chat.c.id))
_NEWEST = (
    _AT_TABLE.where(chat.c.id > bindparam("after")).order_by(chat.c.id.desc()).limit(bindparam("most", type_=Integer))
)
_LATEST = Prepared(
    union_all(*(select(_NEWEST.where(side).subquery()) for side in (chat.c.seat.is_not(None), chat.c.seat.is_(None))))
)


def latest(connection: Connection, table_id: str, after: int = 0, *, most: int = SHOWN) -> list[Message]:
    """Return the newest messages after id `after`, oldest first: up to `most` of players and `most` of spectators."""
    return still_shown(_messages(_LATEST.rows(connection, {"table": table_id, "after": after, "most": most})), most)


def whole(connection: Connection, table_id: str) -> list[Message]:
    """Return all of a table's messages, oldest first."""
    return _messages(_WHOLE.rows(connection, {"table": table_id}))


def _messages(rows: list[Any]) -> list[Message]:
    return [Message(id_, at, player, name, seat, text, bool(bot)) for id_, at, player, name, seat, text, bot in rows]


def still_shown(messages: list[Message], most: int = SHOWN) -> list[Message]:
    """Keep the newest `most` messages of players and of spectators, and return them oldest first."""
    by_id = attrgetter("id")
    newest = sorted(messages, key=by_id, reverse=True)
    seated, watching = [m for m in newest if m.seat], [m for m in newest if not m.seat]
    return sorted(seated[:most] + watching[:most], key=by_id)


def has_spoken(connection: Connection, table_id: str, player: int) -> bool:
    query = select(chat.c.id).where(chat.c.table_id == table_id, chat.c.player == player)
    return connection.scalar(query.limit(1)) is not None


def written_by(connection: Connection, player: int) -> list[Said]:
    query = select(chat.c.table_id, chat.c.at, chat.c.text).where(chat.c.player == player)
    return [Said(*row) for row in connection.execute(query.order_by(chat.c.id))]

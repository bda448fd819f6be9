"""How much of a table each of its players has seen, so that any of their devices can show what is new.

A private table's spectators have a row too, which only records that they were there.
"""

from msgspec import Struct
from sqlalchemy import Connection, delete, insert, select

from barpoint.store.db.schema import visits


class Seen(Struct, frozen=True):
    seq: int = 0
    chat: int = 0
    """The id of the last message read."""


def last(connection: Connection, table_id: str, player: int) -> Seen:
    query = select(visits.c.seq, visits.c.chat).where(visits.c.player == player, visits.c.table_id == table_id)
    return Seen(*connection.execute(query).first() or ())


def has_visited(connection: Connection, table_id: str, player: int) -> bool:
    query = select(visits.c.seq).where(visits.c.player == player, visits.c.table_id == table_id)
    return connection.scalar(query) is not None


def note(connection: Connection, table_id: str, player: int, seen: Seen) -> None:
    """Record how much of a table a player has seen.

    The marks never go back, since an old tab may report late. The caller must hold the player's lock.
    """
    before = last(connection, table_id, player)
    row = {
        "player": player,
        "table_id": table_id,
        "seq": max(seen.seq, before.seq),
        "chat": max(seen.chat, before.chat),
    }
    connection.execute(delete(visits).where(visits.c.player == player, visits.c.table_id == table_id))
    connection.execute(insert(visits), row)


def all_of(connection: Connection, player: int) -> dict[str, Seen]:
    query = select(visits.c.table_id, visits.c.seq, visits.c.chat).where(visits.c.player == player)
    return {table_id: Seen(seq, chat) for table_id, seq, chat in connection.execute(query)}

"""Who has a socket open where. Each node writes its own rows."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from barpoint.store import tables
from barpoint.store.db import codec, schema
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import nodes, players, presence
from barpoint.store.players import Person
from barpoint.table.state import Table

LOBBY = "lobby"
ANONYMOUS = 0

Spot = tuple[str, int]
"""A place and a player."""


class Crowd(NamedTuple):
    """Who has a table's page open: players in the order of their ids, and how many sockets have no login."""

    people: tuple[Person, ...]
    anonymous: int


_FORGET = Prepared(delete(presence).where(*(column == bindparam(column.name) for column in presence.primary_key)))
_NOTE = Prepared(insert(presence), *presence.c.keys())


def record(connection: Connection, node: str, sockets: Mapping[Spot, int]) -> dict[str, tuple[int, Crowd]]:
    """Store how many sockets a node has at each spot, and return the new stamp and crowd of each table among them."""
    rows = [{"place": place, "player": player, "node": node, "sockets": n} for (place, player), n in sockets.items()]
    stamps = tables.touch(connection, {place for place, _ in sockets})
    _FORGET.run_each(connection, rows)
    _NOTE.run_each(connection, [row for row in rows if row["sockets"]])
    return {table_id: (stamp, crowd_at(connection, table_id)) for table_id, stamp in stamps.items()}


def clear_departed(connection: Connection) -> None:
    """Remove the rows of nodes that are gone."""
    departed = presence.c.node.not_in(select(nodes.c.id))
    tables.touch(connection, set(connection.scalars(select(presence.c.place).where(departed))))
    connection.execute(delete(presence).where(departed))


_AT = Prepared(
    select(presence.c.player, players.c.name, players.c.bot, presence.c.sockets)
    .outerjoin(players, players.c.id == presence.c.player)
    .where(presence.c.place == bindparam("place"))
    .order_by(presence.c.player)
)


def crowd_at(connection: Connection, table_id: str) -> Crowd:
    rows = _AT.rows(connection, {"place": table_id})
    people = {player: Person(player, name, bool(bot)) for player, name, bot, _ in rows if name is not None}
    return Crowd(tuple(people.values()), sum(sockets for player, _, _, sockets in rows if player == ANONYMOUS))


def at_full_waiting_tables(connection: Connection, among: Collection[str] | None) -> dict[str, tuple[Table, set[int]]]:
    """Return each live table that has both seats filled but has not started, with those of its players who are there.

    None asks about all tables.
    """
    table = schema.tables.c
    seated = (presence.c.place == table.id) & presence.c.player.in_([table.white, table.orange])
    query = select(table.id, table.snapshot, table.format, presence.c.player).outerjoin(presence, seated)
    query = query.where(table.status == "waiting", ~table.slow, table.orange.is_not(None), table.format <= codec.FORMAT)
    found: dict[str, tuple[Table, set[int]]] = {}
    for row in connection.execute(query if among is None else query.where(table.id.in_(among))):
        if row.id not in found:
            found[row.id] = codec.decode_state(row.snapshot, row.format).refereed(), set()
        if row.player is not None:
            found[row.id][1].add(row.player)
    return found


def sockets_elsewhere(connection: Connection, node: str, player: int) -> int:
    query = select(func.sum(presence.c.sockets)).where(presence.c.player == player, presence.c.node != node)
    return int(connection.scalar(query) or 0)

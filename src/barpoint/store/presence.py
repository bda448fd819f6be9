"""Who has a socket open where. Each node writes its own rows."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from barpoint.store import tables
from barpoint.store.db import schema
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import nodes, presence
from barpoint.store.players import Person, cards_of

LOBBY = "lobby"
ANONYMOUS = 0
_NAMED_SPECTATORS = 50

Spot = tuple[str, int]
"""A place and a player."""


class Crowd(NamedTuple):
    """Who has a table's page open: the seated players, the number of spectators, and the first few of those by name."""

    seated: frozenset[int]
    watchers: int
    spectators: tuple[Person, ...]


_FORGET = delete(presence).where(*(presence.c[name] == bindparam(name) for name in ("place", "player", "node")))
_NOTE = insert(presence)


def record(connection: Connection, node: str, sockets: Mapping[Spot, int]) -> None:
    rows = [{"place": place, "player": player, "node": node, "sockets": n} for (place, player), n in sockets.items()]
    tables.touch(connection, {place for place, _ in sockets})
    connection.execute(_FORGET, rows)
    if present := [row for row in rows if row["sockets"]]:
        connection.execute(_NOTE, present)


def clear_departed(connection: Connection) -> None:
    """Remove the rows of nodes that are gone."""
    departed = presence.c.node.not_in(select(nodes.c.id))
    tables.touch(connection, set(connection.scalars(select(presence.c.place).where(departed))))
    connection.execute(delete(presence).where(departed))


_AT = Prepared(select(presence.c.player, presence.c.sockets).where(presence.c.place == bindparam("place")))


def crowd_at(connection: Connection, table_id: str, seated: set[int]) -> Crowd:
    rows = _AT.rows(connection, {"place": table_id})
    here = {player for player, _ in rows}
    named = sorted(here - seated - {ANONYMOUS})
    anonymous = sum(sockets for player, sockets in rows if player == ANONYMOUS)
    cards = cards_of(connection, named[:_NAMED_SPECTATORS])
    return Crowd(frozenset(here & seated), len(named) + anonymous, tuple(cards[n].person for n in sorted(cards)))


def at_full_waiting_tables(connection: Connection, among: Collection[str] | None) -> dict[str, dict[int, bool]]:
    """Return which players are present at each live table that has both seats filled but has not started.

    None asks about all tables.
    """
    table = schema.tables.c
    seated = (presence.c.place == table.id) & presence.c.player.in_([table.white, table.orange])
    query = select(table.id, table.white, table.orange, presence.c.player).outerjoin(presence, seated)
    query = query.where(table.status == "waiting", ~table.slow, table.orange.is_not(None))
    rows = connection.execute(query if among is None else query.where(table.id.in_(among)))
    found: dict[str, dict[int, bool]] = {}
    for table_id, white, orange, player in rows:
        players = found.setdefault(table_id, {white: False, orange: False})
        if player is not None:
            players[player] = True
    return found


def sockets_elsewhere(connection: Connection, node: str, player: int) -> int:
    query = select(func.sum(presence.c.sockets)).where(presence.c.player == player, presence.c.node != node)
    return int(connection.scalar(query) or 0)

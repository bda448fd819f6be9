"""Names that members had before a renaming or a merge, so that the club's lists still find them."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select

from barpoint.name_keys import name_key
from barpoint.store.db.schema import former_names

MOST_KEPT = 10
"""How many one member keeps. The first ones stay, since those are the ones in the club's spreadsheet."""


def of(connection: Connection, player: int) -> list[str]:
    query = select(former_names.c.name).where(former_names.c.player == player)
    return list(connection.scalars(query.order_by(former_names.c.name_key)))


def add(connection: Connection, player: int, name: str) -> None:
    if len(of(connection, player)) < MOST_KEPT:
        drop(connection, [name_key(name)])
        connection.execute(insert(former_names), {"name_key": name_key(name), "name": name, "player": player})


def drop(connection: Connection, keys: Sequence[str]) -> None:
    connection.execute(delete(former_names).where(former_names.c.name_key.in_(keys)))


def erase(connection: Connection, player: int) -> None:
    connection.execute(delete(former_names).where(former_names.c.player == player))

"""The names of two people who share one device. They are kept beside the table, so that they can be erased."""

from collections.abc import Iterable

from sqlalchemy import Connection, delete, insert, select

from barpoint.rules.seats import Pair
from barpoint.store.db.schema import seat_names
from barpoint.table.state import State

UNNAMED = Pair("White", "Orange")


def add(connection: Connection, table_id: str, player: int, names: Pair[str]) -> None:
    row = {"table_id": table_id, "player": player, "white": names.white, "orange": names.orange}
    connection.execute(insert(seat_names), row)


def of_tables(connection: Connection, states: Iterable[State]) -> dict[str, Pair[str]]:
    """Return the two names, by table id, of those tables that are on one device. The others cost no query."""
    if not (ids := [state.id for state in states if state.terms.one_device]):
        return {}
    rows = connection.execute(select(seat_names).where(seat_names.c.table_id.in_(ids)))
    return dict.fromkeys(ids, UNNAMED) | {row.table_id: Pair(row.white, row.orange) for row in rows}


def given_by(connection: Connection, player: int) -> dict[str, Pair[str]]:
    rows = connection.execute(select(seat_names).where(seat_names.c.player == player))
    return {row.table_id: Pair(row.white, row.orange) for row in rows}


def erase(connection: Connection, player: int) -> None:
    connection.execute(delete(seat_names).where(seat_names.c.player == player))

"""The queries with which every node polls for changes and for overdue tables, once or twice a second."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from sqlalchemy import Connection, bindparam, select, text

from barpoint.store.db.codec import FORMAT, encode
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import tables

# Tables in a newer format are left to a newer node. They would stay due, and fill every sweep.
_READABLE = tables.c.format <= FORMAT
_OVERDUE = Prepared(
    select(tables.c.id)
    .where(tables.c.deadline <= bindparam("now"), _READABLE)
    .order_by(tables.c.deadline)
    .limit(bindparam("most"))
    .with_for_update(skip_locked=True)
)
_AWAITING_COMPUTER = Prepared(
    select(tables.c.id)
    .where(tables.c.computer_due <= bindparam("now"), _READABLE)
    .order_by(tables.c.computer_due)
    .limit(bindparam("most"))
)


def tables_ahead_of(connection: Connection, known: Mapping[str, int]) -> list[str]:
    """Return the tables that have changed: those whose seq plus stamp is higher than the sum in `known`."""
    return _ahead_of(connection, known, "SELECT seq + stamp FROM tables WHERE tables.id = key")


def notices_ahead_of(connection: Connection, known: Mapping[int, int]) -> list[int]:
    """Return the players whose notices have a higher version than the one in `known`."""
    version = "SELECT notice_stamp FROM players WHERE players.id = CAST(key AS INTEGER)"
    return [int(player) for player in _ahead_of(connection, known, version)]


def _ahead_of(connection: Connection, known: Mapping[Any, int], version: str) -> list[str]:
    # The keys go as one JSON object, because thousands of parameters cost far more to send than to look up.
    rows = _ahead_query(connection.dialect.name, version).rows(connection, {"known": encode(known).decode()})
    return [key for (key,) in rows]


@cache
def _ahead_query(dialect: str, version: str) -> Prepared:
    each = "json_each(:known)" if dialect == "sqlite" else "json_each_text(CAST(:known AS json))"
    return Prepared(text(f"SELECT key FROM {each} WHERE ({version}) > CAST(value AS BIGINT)"))


def overdue(connection: Connection, club_ms: int, most: int) -> list[str]:
    """Return the tables whose deadline has passed. Locked ones are skipped, since someone is already changing them."""
    return [table_id for (table_id,) in _OVERDUE.rows(connection, {"now": club_ms, "most": most})]


def awaiting_computer(connection: Connection, club_ms: int, most: int) -> list[str]:
    return [table_id for (table_id,) in _AWAITING_COMPUTER.rows(connection, {"now": club_ms, "most": most})]

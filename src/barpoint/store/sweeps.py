"""The queries with which every node polls for changed and overdue tables, once or twice a second."""

from collections.abc import Mapping

from sqlalchemy import Connection, bindparam, select, text

from barpoint.store.db.codec import FORMAT, encode
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import tables

# The ids go as one JSON object, because thousands of parameters cost far more to send than to look up.
_AHEAD = "SELECT key FROM {} WHERE (SELECT seq + stamp FROM tables WHERE tables.id = key) > CAST(value AS BIGINT)"
_AHEAD_ON = {
    "sqlite": Prepared(text(_AHEAD.format("json_each(:known)"))),
    "postgresql": Prepared(text(_AHEAD.format("json_each_text(CAST(:known AS json))"))),
}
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


def ahead_of(connection: Connection, known: Mapping[str, int]) -> list[str]:
    """Return the tables that have changed: those whose seq plus stamp is higher than the sum in `known`."""
    rows = _AHEAD_ON[connection.dialect.name].rows(connection, {"known": encode(known).decode()})
    return [table_id for (table_id,) in rows]


def overdue(connection: Connection, club_ms: int, most: int) -> list[str]:
    """Return the tables whose deadline has passed. Locked ones are skipped, since someone is already changing them."""
    return [table_id for (table_id,) in _OVERDUE.rows(connection, {"now": club_ms, "most": most})]


def awaiting_computer(connection: Connection, club_ms: int, most: int) -> list[str]:
    return [table_id for (table_id,) in _AWAITING_COMPUTER.rows(connection, {"now": club_ms, "most": most})]

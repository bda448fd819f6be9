"""The statement that advances tables: it replaces each one's snapshot, and appends the change to its history."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import Connection, text

from barpoint.store.db import codec
from barpoint.store.db.prepared import Prepared


class Conflict(Exception):
    """The table changed between loading and committing."""


class Row(NamedTuple):
    """One table's next change, and the columns that it sets. It is written only over the `seq` before its own."""

    table_id: str
    seq: int
    format: int
    snapshot: bytes
    deadline: int | None
    computer_due: int | None
    at: int
    events: bytes
    command: str | None


_UPDATE = """
    UPDATE tables SET seq = asked.seq, format = asked.format, snapshot = asked.snapshot,
        deadline = asked.deadline, computer_due = asked.computer_due
    FROM {} AS asked WHERE id = asked.table_id AND tables.seq = asked.seq - 1
"""
_APPEND = """
    INSERT INTO changes (table_id, seq, at, format, events, command)
    SELECT table_id, seq, at, format, events, command FROM {}
"""


def advance(connection: Connection, rows: Sequence[Row], *, skip_locked: bool = False) -> set[str]:
    """Write at most one row for each table, and return the ids of the tables that were advanced.

    PostgreSQL leaves out a stale row. SQLite cannot, so it raises Conflict and the transaction must be undone.
    """
    if connection.dialect.name == "postgresql":
        advanced = _ON_POSTGRES[skip_locked].rows(connection, {"rows": codec.encode(rows).decode()})
        return {table_id for (table_id,) in advanced}
    driver: Any = connection.connection.driver_connection
    values = [*chain.from_iterable(rows)]
    for statement in _on_sqlite(len(rows)):
        if driver.execute(statement, values).rowcount < len(rows):
            raise Conflict
    return {row.table_id for row in rows}


@lru_cache
def _on_sqlite(count: int) -> tuple[str, str]:
    """Return the SQL for this many rows. They go together because the writer waits for the GIL after a statement."""
    names = ", ".join(f"column{number} AS {name}" for number, name in enumerate(Row._fields, 1))
    places = ",".join([f"({','.join('?' * len(Row._fields))})"] * count)
    rows = f"(SELECT {names} FROM (VALUES {places}))"
    return _UPDATE.format(rows), _APPEND.format(rows)


def _on_postgres(if_locked: str) -> Prepared:
    """Join both halves in one statement, which needs no transaction, so that a frozen node holds no lock."""
    sql = f"""
        WITH given AS (
            SELECT value ->> 0 AS table_id, CAST(value ->> 1 AS integer) AS seq, CAST(value ->> 2 AS integer) AS format,
                decode(value ->> 3, 'base64') AS snapshot, CAST(value ->> 4 AS bigint) AS deadline,
                CAST(value ->> 5 AS bigint) AS computer_due, CAST(value ->> 6 AS bigint) AS at,
                decode(value ->> 7, 'base64') AS events, value ->> 8 AS command
            FROM jsonb_array_elements(CAST(:rows AS jsonb))
        ), advanced AS (
            {_UPDATE.format("given")} AND id = ANY(ARRAY(
                SELECT id FROM tables WHERE id = ANY(ARRAY(SELECT table_id FROM given)) FOR NO KEY UPDATE {if_locked}))
            RETURNING asked.*
        ), appended AS ({_APPEND.format("advanced")})
        SELECT table_id FROM advanced
    """
    return Prepared(text(sql))


_ON_POSTGRES = {False: _on_postgres(""), True: _on_postgres("SKIP LOCKED")}

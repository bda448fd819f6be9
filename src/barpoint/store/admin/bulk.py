"""Writing many rows at once, and keeping the ids that follow them right."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from sqlalchemy import Connection, Table, func, select, text

_ROWS_AT_ONCE = 2000


def insert_rows(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Insert many rows in the database's fastest way. Each row has every column, in the table's order."""
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    if connection.dialect.name == "postgresql":
        driver = connection.connection.driver_connection
        assert driver is not None
        with driver.cursor() as cursor, cursor.copy(f'COPY "{table.name}" ({names}) FROM STDIN') as copy:
            for row in rows:
                copy.write_row(row)
        return
    statement = f'INSERT INTO "{table.name}" ({names}) VALUES ({", ".join("?" * len(table.columns))})'
    remaining = map(tuple, rows)
    while some := list(islice(remaining, _ROWS_AT_ONCE)):
        connection.exec_driver_sql(statement, some)


def last_id(connection: Connection, table: Table) -> int:
    """The highest id that a numbered table has given out, even if that row is gone."""
    if connection.dialect.name == "postgresql":
        given = connection.scalar(text(f"SELECT last_value FROM {_sequence(connection, table)} WHERE is_called"))
    else:
        given = connection.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": table.name})
    return max(given or 0, connection.scalar(select(func.max(table.c.id))) or 0)


def number_after(connection: Connection, table: Table, last: int) -> None:
    """Make a table give its next row the id after `last`."""
    if connection.dialect.name == "postgresql":
        # Unlike setval(), RESTART is undone if the transaction fails. setval() then marks the number as used.
        sequence = _sequence(connection, table)
        connection.exec_driver_sql(f"ALTER SEQUENCE {sequence} RESTART")
        if last:
            connection.execute(text("SELECT setval(:sequence, :last)"), {"sequence": sequence, "last": last})
    elif table.dialect_options["sqlite"]["autoincrement"]:
        row = {"name": table.name, "last": last}
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), row)
        connection.execute(text("INSERT INTO sqlite_sequence (name, seq) VALUES (:name, :last)"), row)


def _sequence(connection: Connection, table: Table) -> str:
    return str(connection.scalar(select(func.pg_get_serial_sequence(table.name, "id"))))

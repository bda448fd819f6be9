"""Marking the tables whose player had the engine's help, so that they are left out of averages."""

from collections.abc import Collection

from sqlalchemy import Connection, exists, select, update

from barpoint.store.db.schema import library, tables

ENTRY_IS_HINTED = exists().where(tables.c.id == library.c.table_id, tables.c.hinted).correlate(library)


def mark(connection: Connection, table_ids: Collection[str]) -> None:
    """Mark these tables as played with hints. A table that has already ended is left unmarked."""
    for table_id in sorted(table_ids):  # the order in which tables are locked
        connection.execute(
            update(tables).where(tables.c.id == table_id, tables.c.status == "playing"), {"hinted": True}
        )


def is_hinted(connection: Connection, table_id: str) -> bool:
    return bool(connection.scalar(select(tables.c.hinted).where(tables.c.id == table_id)))

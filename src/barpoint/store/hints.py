"""The tables whose player had the engine's help. They count for no average."""

from collections.abc import Collection

from sqlalchemy import Connection, exists, select, update

from barpoint.store.db.schema import library, tables

ENTRY_IS_HINTED = exists().where(tables.c.id == library.c.table_id, tables.c.hinted).correlate(library)


def mark(connection: Connection, table_ids: Collection[str]) -> None:
    """Help that comes after a table's end changed nothing."""
    for table_id in sorted(table_ids):  # the order in which tables are locked
        connection.execute(
            update(tables).where(tables.c.id == table_id, tables.c.status == "playing"), {"hinted": True}
        )


def is_hinted(connection: Connection, table_id: str) -> bool:
    return bool(connection.scalar(select(tables.c.hinted).where(tables.c.id == table_id)))

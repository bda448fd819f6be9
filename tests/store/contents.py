from sqlalchemy import select

from barpoint.store import schema


def contents(database):
    """Every row that belongs to the club, as opposed to its servers."""
    kept = [table for name, table in schema.metadata.tables.items() if name not in ("clock", "nodes", "presence")]
    with database.snapshot() as connection:
        return {table.name: connection.execute(select(table).order_by(*table.primary_key)).all() for table in kept}

"""Which tables' ids a list may show. A private table's id is secret, because it is the link to the table."""

from sqlalchemy import ColumnElement, or_

from barpoint.store.db.schema import tables


def listed_for(viewer: int | None) -> ColumnElement[bool]:
    """Return the SQL condition for public tables, and for those at which the viewer sat."""
    if viewer is None:
        return tables.c.public
    return or_(tables.c.public, tables.c.white == viewer, tables.c.orange == viewer)

"""Which tables' ids a list may give away. A private table's id is its link."""

from sqlalchemy import ColumnElement, or_

from barpoint.store.db.schema import tables


def listed_for(viewer: int | None) -> ColumnElement[bool]:
    """The condition for public tables, and for those at which the viewer sat."""
    if viewer is None:
        return tables.c.public
    return or_(tables.c.public, tables.c.white == viewer, tables.c.orange == viewer)

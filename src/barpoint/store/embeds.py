"""The pages that a moderator has allowed other websites to embed, by their paths."""

from sqlalchemy import Connection, delete, select
from sqlalchemy.dialects import postgresql, sqlite

from barpoint.store.db.schema import embeds


def is_allowed(connection: Connection, page: str) -> bool:
    return connection.scalar(select(embeds.c.page).where(embeds.c.page == page)) is not None


def allow(connection: Connection, page: str) -> bool:
    """Allow a page to be embedded, and return whether that is a change."""
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    row = insert(embeds).values(page=page).on_conflict_do_nothing()
    return connection.scalar(row.returning(embeds.c.page)) is not None


def revoke(connection: Connection, page: str) -> bool:
    """Stop a page from being embedded, and return whether that is a change."""
    return connection.execute(delete(embeds).where(embeds.c.page == page)).rowcount > 0

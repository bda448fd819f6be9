"""The one-time links that make a club's first moderator. A row holds only its token's hash."""

from sqlalchemy import Connection, delete, exists, insert, select

from barpoint.store.db.schema import players, setup_links

_HAS_MODERATOR = exists().where(players.c.moderator, ~players.c.banned)


def has_moderator(connection: Connection) -> bool:
    return bool(connection.scalar(select(_HAS_MODERATOR)))


def add(connection: Connection, token_hash: str, expires_at: int, kept: int) -> None:
    """Add a link, and drop all but the `kept` newest."""
    connection.execute(insert(setup_links).values(token_hash=token_hash, expires_at=expires_at))
    newest = select(setup_links.c.token_hash).order_by(setup_links.c.expires_at.desc()).limit(kept)
    connection.execute(delete(setup_links).where(setup_links.c.token_hash.not_in(newest)))


def expiry(connection: Connection, token_hash: str, now: int) -> int | None:
    """Return when a link expires, or None if it does not work now."""
    works = setup_links.c.token_hash == token_hash, setup_links.c.expires_at > now, ~_HAS_MODERATOR
    expires_at: int | None = connection.scalar(select(setup_links.c.expires_at).where(*works))
    return expires_at


def end_all(connection: Connection) -> list[str]:
    """End every link, and return their hashes. Of several transactions that try, only one gets them."""
    return list(connection.scalars(delete(setup_links).returning(setup_links.c.token_hash)))

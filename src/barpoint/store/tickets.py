"""Tickets that hand a guest over to a home-screen app. A login has at most one, and keeps only its hash."""

from sqlalchemy import Connection, select, update

from barpoint.store.db.schema import logins


def attach(connection: Connection, token_hash: str, ticket_hash: str, until: int) -> None:
    own = update(logins).where(logins.c.token_hash == token_hash)
    connection.execute(own.values(ticket_hash=ticket_hash, ticket_until=until))


def holder(connection: Connection, ticket_hash: str, at: int) -> int | None:
    """The player whose ticket it is, if it is unused and still good at that time."""
    query = select(logins.c.player).where(logins.c.ticket_hash == ticket_hash, logins.c.ticket_until > at)
    player: int | None = connection.scalar(query)
    return player


def use(connection: Connection, ticket_hash: str) -> bool:
    """Use up a ticket, and return whether it was still unused."""
    held = update(logins).where(logins.c.ticket_hash == ticket_hash)
    return connection.execute(held.values(ticket_hash=None, ticket_until=None)).rowcount > 0

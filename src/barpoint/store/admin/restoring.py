"""Replacing what a restore must not bring back: secrets that may be public, and logins that may have ended."""

from collections.abc import Callable, Set

from sqlalchemy import Connection, delete, or_, select, update

from barpoint.store.db import codec
from barpoint.store.db.schema import claim_links, collections, links, login_links, logins, players, setup_links, tables
from barpoint.store.tables import locked_state


def renew_secrets(connection: Connection, draw_secret: Callable[[], bytes], at: int) -> int:
    """Give every unfinished table a new secret, and return how many there are."""
    table_ids = connection.scalars(select(tables.c.id).where(tables.c.status.in_(("waiting", "playing")))).all()
    for table_id in table_ids:
        renewed = locked_state(connection, table_id).restored(draw_secret(), at)
        row = {"snapshot": codec.encode(renewed), "format": codec.FORMAT}
        connection.execute(update(tables).where(tables.c.id == table_id).values(row))
    return len(table_ids)


def end_logins(connection: Connection) -> None:
    """End accounts' logins, and every key and one-time link. A guest's login stays: they cannot get another."""
    accounts = select(players.c.id).where(players.c.password_hash.is_not(None))
    connection.execute(delete(logins).where(or_(logins.c.player.in_(accounts), logins.c.key_id.is_not(None))))
    connection.execute(delete(links))
    connection.execute(delete(claim_links))
    connection.execute(delete(setup_links))
    connection.execute(delete(login_links))
    connection.execute(update(logins).values(ticket_hash=None, ticket_until=None))


def end_sharing(connection: Connection, still_shared: Set[str], taken_down: Set[str]) -> None:
    """End every collection's link that is not `still_shared`, and bar those that were `taken_down` from a new one."""
    for collection, link in connection.execute(select(collections.c.id, collections.c.link)).all():
        row = update(collections).where(collections.c.id == collection)
        if collection in taken_down:
            connection.execute(row.values(link=None, taken_down=True))
        elif link and link not in still_shared:
            connection.execute(row.values(link=None))

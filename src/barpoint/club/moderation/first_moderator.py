"""The one-time link by which a club with no moderator gets one."""

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.authority import Authority
from barpoint.club.people import passwords
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.store import players
from barpoint.store.db.database import Database
from barpoint.store.ledger import DAY_MS
from barpoint.store.moderation import setup_links

LINK_DAYS = 7
KEPT_LINKS = 20


def new_token(database: Database) -> str | None:
    """Make a link and return its token, or None if the club has a moderator.

    Earlier links go on working, since another node or a restart must not end the one that the host is about to use.
    """
    with database.snapshot() as connection:
        if setup_links.has_moderator(connection):
            return None
    token = passwords.new_token()
    with database.transaction() as connection:
        setup_links.add(connection, passwords.hash_token(token), wall_ms() + LINK_DAYS * DAY_MS, KEPT_LINKS)
    return token


def promote(connection: Connection, token_hash: str, player: int) -> bool:
    """Use up every link and make `player` a moderator. Return False if this link no longer works."""
    member = players.lock(connection, player)
    if not setup_links.expiry(connection, token_hash, wall_ms()) or token_hash not in setup_links.end_all(connection):
        return False
    permissions.check_promote(member)
    players.set_moderator(connection, player, moderator=True)
    Authority(player, "").log(connection, "setup_link", player)
    return True

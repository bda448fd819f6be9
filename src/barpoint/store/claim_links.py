"""One-time links that claim the name of a member with no login. A row holds only its token's hash."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, or_, select

from barpoint.store.db.schema import claim_links, players

MOST_EACH = 5
"""How many one member can have. There are several, so that a new link does not spoil the one that was printed."""


class ClaimLink(NamedTuple):
    player: int
    name: str
    moderator: int
    expires_at: int


def add(connection: Connection, token_hashes: Mapping[int, str], moderator: int, now: int, expires_at: int) -> None:
    """Add a link for each of these players, and drop those that have expired or are too many."""
    rows = [
        {"token_hash": token_hash, "player": player, "moderator": moderator, "expires_at": expires_at}
        for player, token_hash in token_hashes.items()
    ]
    connection.execute(insert(claim_links), rows)
    age = func.row_number().over(partition_by=claim_links.c.player, order_by=claim_links.c.expires_at.desc())
    aged = select(claim_links.c.token_hash, age.label("age")).subquery()
    too_old = claim_links.c.token_hash.in_(select(aged.c.token_hash).where(aged.c.age > MOST_EACH))
    connection.execute(delete(claim_links).where(or_(too_old, claim_links.c.expires_at <= now)))


def by_token(connection: Connection, token_hash: str, now: int) -> ClaimLink | None:
    query = select(players.c.id, players.c.name, claim_links.c.moderator, claim_links.c.expires_at)
    query = query.join_from(claim_links, players, players.c.id == claim_links.c.player)
    working = claim_links.c.token_hash == token_hash, claim_links.c.expires_at > now, players.c.unclaimed
    row = connection.execute(query.where(*working, players.c.name_key.is_not(None))).first()
    return ClaimLink(*row) if row else None


def count_working(connection: Connection, ids: Collection[int], now: int) -> dict[int, int]:
    query = select(claim_links.c.player, func.count()).where(claim_links.c.player.in_(ids))
    return dict(connection.execute(query.where(claim_links.c.expires_at > now).group_by(claim_links.c.player)).all())


def end_all_of(connection: Connection, player: int) -> None:
    """Revoke the links that claim a player's name, and those that they made."""
    connection.execute(
        delete(claim_links).where(or_(claim_links.c.player == player, claim_links.c.moderator == player))
    )

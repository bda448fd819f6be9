"""Casual matches at a real board that wait for the opponent to confirm them."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, or_, select

from barpoint.rules.variant import VariantName
from barpoint.store.db.schema import casual_matches

_ROWS = casual_matches.c


class Waiting(NamedTuple):
    id: int
    player: int
    """Who recorded it. `won` is said of them."""
    opponent: int
    won: bool
    length: int
    at: int
    variant: VariantName


def add(
    connection: Connection, player: int, opponent: int, length: int, at: int, *, won: bool, variant: VariantName
) -> Waiting:
    row = insert(casual_matches).values(
        player=player, opponent=opponent, won=won, length=length, at=at, variant=variant
    )
    return Waiting._make(connection.execute(row.returning(casual_matches)).one())


def of_player(connection: Connection, player: int, since: int = 0) -> list[Waiting]:
    """Return the matches that a player has recorded or is asked to confirm, oldest first."""
    query = select(casual_matches).where(_concerning(player), _ROWS.at > since)
    return [Waiting(*row) for row in connection.execute(query.order_by(_ROWS.id))]


def take(connection: Connection, id_: int) -> Waiting | None:
    """Delete a match and return it. Of two transactions that try this, only one gets it."""
    row = connection.execute(delete(casual_matches).where(_ROWS.id == id_).returning(casual_matches)).first()
    return Waiting(*row) if row else None


def recorded_by(connection: Connection, at: int, most: int) -> list[int]:
    """Return the ids of matches that were recorded no later than `at`."""
    return list(connection.scalars(select(_ROWS.id).where(_ROWS.at <= at).limit(most)))


def erase(connection: Connection, player: int) -> None:
    connection.execute(delete(casual_matches).where(_concerning(player)))


def _concerning(player: int) -> ColumnElement[bool]:
    return or_(_ROWS.player == player, _ROWS.opponent == player)

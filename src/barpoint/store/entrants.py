"""Entrants' rows: the names that a tournament's state leaves out, and whose phone holds each."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, and_, bindparam, delete, func, insert, or_, select, update

from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import entrants, name_holders, players
from barpoint.store.players import IS_GUEST, lock_players


class Listed(NamedTuple):
    """An entrant as the list shows them. Someone with no account has only a name, and perhaps a holder."""

    name: str
    player: int | None
    holder: int | None
    """The player who has picked this name."""
    guest: bool
    moderator: bool
    rating: float | None

    @property
    def reached_at(self) -> int | None:
        """The player who speaks for this entrant, and gets their notices."""
        return self.player or self.holder


Roster = dict[int, Listed]
"""A tournament's entrants, by id."""

_OF_IT = entrants.c.tournament == bindparam("tournament")
_ROSTER = Prepared(
    select(
        entrants.c.id,
        func.coalesce(players.c.name, entrants.c.name),
        entrants.c.player,
        name_holders.c.player,
        IS_GUEST,
        players.c.moderator,
        players.c.rating,
    )
    .outerjoin_from(entrants, players)
    .outerjoin(
        name_holders, and_(name_holders.c.tournament == entrants.c.tournament, name_holders.c.entrant == entrants.c.id)
    )
    .where(_OF_IT)
    .order_by(entrants.c.id)
)
_GONE = Prepared(select(entrants.c.id).join(players).where(_OF_IT, or_(players.c.name_key.is_(None), players.c.bot)))


def roster(connection: Connection, tournament_id: str) -> Roster:
    rows = _ROSTER.rows(connection, {"tournament": tournament_id})
    return {
        id_: Listed(name, player, holder, bool(player and guest), bool(moderator), rating)
        for id_, name, player, holder, guest, moderator, rating in rows
    }


def gone(connection: Connection, tournament_id: str) -> frozenset[int]:
    """Return the entrants whose account has been deleted, or has become a bot's."""
    return frozenset(id_ for (id_,) in _GONE.rows(connection, {"tournament": tournament_id}))


def add(connection: Connection, tournament_id: str, entrant: int, player: int | None, name: str | None) -> None:
    connection.execute(insert(entrants), {"tournament": tournament_id, "id": entrant, "player": player, "name": name})


def remove(connection: Connection, tournament_id: str, entrant: int) -> None:
    release(connection, tournament_id, entrant)
    connection.execute(delete(entrants).where(entrants.c.tournament == tournament_id, entrants.c.id == entrant))


def rename(connection: Connection, tournament_id: str, entrant: int, name: str) -> None:
    row = update(entrants).where(entrants.c.tournament == tournament_id, entrants.c.id == entrant)
    connection.execute(row.values(name=name))


def set_placings(connection: Connection, tournament_id: str, rows: Iterable[dict[str, object]]) -> None:
    """Set the columns of each row's `entrant` to the row's other values."""
    mine = update(entrants).where(entrants.c.tournament == tournament_id, entrants.c.id == bindparam("entrant"))
    connection.execute(mine, list(rows))


def hold(connection: Connection, tournament_id: str, entrant: int, player: int) -> None:
    lock_players(connection, [player])
    connection.execute(insert(name_holders), {"tournament": tournament_id, "entrant": entrant, "player": player})


def release(connection: Connection, tournament_id: str, entrant: int) -> None:
    held = name_holders.c
    connection.execute(delete(name_holders).where(held.tournament == tournament_id, held.entrant == entrant))


def erase(connection: Connection, player: int) -> None:
    """Release every name that the player holds."""
    connection.execute(delete(name_holders).where(name_holders.c.player == player))

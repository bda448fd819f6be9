"""Entrants' rows: the names that a tournament's state leaves out, and whose phone holds each."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import Connection, and_, bindparam, delete, func, insert, or_, select, update

from barpoint.rules.variant import RatingPool
from barpoint.store import ratings
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import entrants, name_holders, players, tournaments
from barpoint.store.players import IS_GUEST, lock_players
from barpoint.store.ratings import BACKGAMMON


class Listed(NamedTuple):
    """An entrant as the list shows them. Someone with no account has only a name, and perhaps a holder."""

    name: str
    player: int | None
    holder: int | None
    """The player who has picked this name."""
    guest: bool
    moderator: bool
    rating: float | None
    unclaimed: bool = False
    """Whether they are a member with no login."""
    newcomer: bool = False
    """Whether this entry made their record."""

    @property
    def has_account(self) -> bool:
        """Whether they can act for themselves, as an account or a guest. If not, a phone may pick their name."""
        return self.player is not None and not self.unclaimed

    @property
    def renamable(self) -> bool:
        """Whether their name was typed for this tournament, and so can be corrected in it."""
        return self.player is None or (self.unclaimed and self.newcomer)

    @property
    def reached_at(self) -> int | None:
        """The player who speaks for this entrant, and gets their notices."""
        return self.player if self.has_account else self.holder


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
        players.c.unclaimed,
        entrants.c.newcomer,
    )
    .outerjoin_from(entrants, players)
    .outerjoin(
        name_holders, and_(name_holders.c.tournament == entrants.c.tournament, name_holders.c.entrant == entrants.c.id)
    )
    .where(_OF_IT)
    .order_by(entrants.c.id)
)
_GONE = Prepared(select(entrants.c.id).join(players).where(_OF_IT, or_(players.c.name_key.is_(None), players.c.bot)))


def roster(connection: Connection, tournament_id: str, pool: RatingPool = BACKGAMMON) -> Roster:
    """Return the entrants, with their ratings in `pool`."""
    rows = _ROSTER.rows(connection, {"tournament": tournament_id})
    found = {
        id_: Listed(name, player, holder, bool(player and guest), bool(moderator), rating, bool(unclaimed), bool(new))
        for id_, name, player, holder, guest, moderator, rating, unclaimed, new in rows
    }
    if pool == BACKGAMMON:
        return found
    held = ratings.standings(connection, [each.player for each in found.values() if each.player], pool)
    return {id_: each._replace(rating=held[each.player].rating) if each.player else each for id_, each in found.items()}


def gone(connection: Connection, tournament_id: str) -> frozenset[int]:
    """Return the entrants whose account has been deleted, or has become a bot's."""
    return frozenset(id_ for (id_,) in _GONE.rows(connection, {"tournament": tournament_id}))


def add(connection: Connection, tournament_id: str, entrant: int, player: int | None, name: str | None) -> None:
    connection.execute(insert(entrants), {"tournament": tournament_id, "id": entrant, "player": player, "name": name})


def mark_newcomers(connection: Connection, tournament_id: str, ids: Collection[int]) -> None:
    """Note that the entries of these players made their records."""
    rows = update(entrants).where(entrants.c.tournament == tournament_id, entrants.c.player.in_(ids))
    connection.execute(rows.values(newcomer=True))


def members_by_last_entry(connection: Connection, pool: RatingPool) -> list[tuple[int, str, float, bool]]:
    """Return each member's id, name, rating and whether they have no login. Those who played most lately are first."""
    dates = select(*tournaments.c["code", "official_date"]).where(tournaments.c.status != "open")
    played = dates.cte().prefix_with("MATERIALIZED")  # or SQLite reads a tournament's long row for each entrant
    entries = select(entrants.c.player, func.max(played.c.official_date).label("latest"))
    last = entries.join(played, played.c.code == entrants.c.tournament).group_by(entrants.c.player).subquery()
    held = ratings.columns(pool)
    query = select(players.c.id, players.c.name, held.rating, players.c.unclaimed)
    query = query.select_from(held.players.outerjoin(last, last.c.player == players.c.id))
    listed = query.where(players.c.member, ~players.c.banned)
    rows = connection.execute(listed.order_by(last.c.latest.desc().nulls_last(), players.c.name_key))
    return [(id_, name, rating, unclaimed) for id_, name, rating, unclaimed in rows]


def count_entries(connection: Connection, player: int) -> int:
    return connection.execute(select(func.count()).where(entrants.c.player == player)).scalar_one()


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

"""Keeping ratings, each pool by itself.

Backgammon's is in the player's row, and may start from what a club brought. The others start as a newcomer's, and are
in `pool_ratings` from the first rated result. The lock on the player's row guards them all.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, Final, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Select,
    and_,
    bindparam,
    case,
    delete,
    func,
    insert,
    select,
    update,
)

from barpoint.rules.scoring import Kind
from barpoint.rules.variant import RatingPool
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import players, pool_ratings, results
from barpoint.table.ratings import FIRST_RATING, Standing, rating_changes

BACKGAMMON: Final = "backgammon"

IS_RATED = results.c.rating_change.is_not(None)
EXPERIENCE_GAINED = case((results.c.length > 0, results.c.length), else_=1)
RIVALS = func.count(results.c.opponent.distinct())


class Win(NamedTuple):
    winner: int
    loser: int
    length: int
    kind: Kind
    pool: RatingPool


class Step(NamedTuple):
    """What a match did to one player, as their row of `results` keeps it."""

    rating: float | None = None
    rating_change: float | None = None
    experience: int | None = None


class PoolColumns(NamedTuple):
    """Every player's figures in one pool, for a query that selects from `players`."""

    players: FromClause
    rating: ColumnElement[Any]
    experience: ColumnElement[Any]
    rivals: ColumnElement[Any]
    """Null for someone who is not in the pool, so that a condition on it reads only those who are."""


@cache
def columns(pool: RatingPool) -> PoolColumns:
    if pool == BACKGAMMON:
        return PoolColumns(players, players.c.rating, players.c.experience, players.c.rivals)
    own = pool_ratings.c
    return PoolColumns(
        players.outerjoin(pool_ratings, and_(own.player == players.c.id, own.pool == pool)),
        func.coalesce(own.rating, FIRST_RATING).label("rating"),
        func.coalesce(own.experience, 0).label("experience"),
        own.rivals,
    )


def rated_in(pool: RatingPool) -> ColumnElement[bool]:
    """Whether a row of `results` has moved a rating in this pool."""
    return and_(results.c.pool == pool, IS_RATED)


def standings(connection: Connection, ids: Collection[int], pool: RatingPool) -> dict[int, Standing]:
    return {id_: Standing(rating, experience) for id_, rating, experience in connection.execute(_of(ids, pool))}


def _of(ids: Collection[int], pool: RatingPool) -> Select[Any, Any, Any]:
    held = columns(pool)
    return select(players.c.id, held.rating, held.experience).select_from(held.players).where(players.c.id.in_(ids))


def other_pools_of(connection: Connection, player: int) -> dict[RatingPool, Standing]:
    """Return a player's standing in each pool but backgammon's in which they have a rated result."""
    query = select(*pool_ratings.c["pool", "rating", "experience"]).where(pool_ratings.c.player == player)
    return {row.pool: Standing(row.rating, row.experience) for row in connection.execute(query.order_by("pool"))}


_HAVE_MET = Prepared(
    select(results.c.id)
    .where(results.c.player == bindparam("one"), results.c.opponent == bindparam("other"))
    .where(results.c.pool == bindparam("pool"), IS_RATED)
    .limit(1)
)
_NEW: dict[str, Any] = {"rating": bindparam("to"), "experience": bindparam("played")}
_SET = Prepared(
    update(players).where(players.c.id == bindparam("who")).values(**_NEW, rivals=players.c.rivals + bindparam("met"))
)
_SET_IN_POOL = Prepared(
    update(pool_ratings)
    .where(pool_ratings.c.player == bindparam("who"), pool_ratings.c.pool == bindparam("which"))
    .values(**_NEW, rivals=pool_ratings.c.rivals + bindparam("met"))
)
_ADD_TO_POOL = Prepared(
    insert(pool_ratings)
    .inline()
    .values(**_NEW, player=bindparam("who"), pool=bindparam("which"), rivals=bindparam("met"))
)

_Key = tuple[int, RatingPool]


def rate(connection: Connection, wins: Sequence[Win]) -> list[dict[int, Step]]:
    """Rate matches in order, before their results are stored, and return what each did to its two players."""
    held = _locked(connection, {(player, win.pool) for win in wins for player in (win.winner, win.loser)})
    new_rivals: Counter[_Key] = Counter()
    for one, other, pool in {(min(win.winner, win.loser), max(win.winner, win.loser), win.pool) for win in wins}:
        if not _HAVE_MET.rows(connection, {"one": one, "other": other, "pool": pool}):
            new_rivals.update([(one, pool), (other, pool)])
    steps = []
    for winner, loser, length, kind, pool in wins:
        changes = rating_changes(held[winner, pool], held[loser, pool], length, kind)
        step = {}
        for player, change in zip((winner, loser), changes, strict=True):
            rating, experience = held[player, pool]
            step[player] = Step(rating + change, change, experience)
            held[player, pool] = Standing(rating + change, experience + (length or 1))
        steps.append(step)
    _save(connection, held, new_rivals)
    return steps


def take_back(connection: Connection, which: ColumnElement[bool]) -> list[int]:
    """Subtract what these rows of `results` added, and return whose ratings moved. Later results keep their changes."""
    key = results.c.player, results.c.pool
    sums = select(*key, func.sum(results.c.rating_change), func.sum(EXPERIENCE_GAINED))
    gains = connection.execute(sums.where(which, IS_RATED).group_by(*key)).all()
    held = _locked(connection, [(player, pool) for player, pool, _, _ in gains]) if gains else {}
    for player, pool, change, experience in gains:
        # Rounding drops the error of adding and then subtracting, which would part ratings that should be equal.
        before = held[player, pool]
        held[player, pool] = Standing(round(before.rating - change, 9), before.experience - int(experience))
    _save(connection, held, Counter())
    return list({player for player, _ in held})


def recount(connection: Connection, player: int) -> None:
    """Set a player's ratings, experience and rivals from their starting values and their results."""
    own = results.c.player == player
    change, experience = (
        select(func.coalesce(func.sum(each), 0)).where(own, rated_in(BACKGAMMON)).scalar_subquery()
        for each in (results.c.rating_change, EXPERIENCE_GAINED)
    )
    totals = {"rating": players.c.first_rating + change, "experience": players.c.first_experience + experience}
    connection.execute(update(players).where(players.c.id == player).values(totals))
    leave_other_pools(connection, player)
    connection.execute(insert(pool_ratings).from_select(pool_ratings.c.keys(), totals_in_other_pools().where(own)))
    recount_rivals(connection, [player])


def totals_in_other_pools() -> Select[*tuple[Any, ...]]:
    """Return the query for the rows of `pool_ratings` as the results give them."""
    key = results.c.player, results.c.pool
    sums = FIRST_RATING + func.sum(results.c.rating_change), func.sum(EXPERIENCE_GAINED), RIVALS
    return select(*key, *sums).where(IS_RATED, results.c.pool != BACKGAMMON).group_by(*key)


def leave_other_pools(connection: Connection, player: int) -> None:
    connection.execute(delete(pool_ratings).where(pool_ratings.c.player == player))


def recount_rivals(connection: Connection, ids: Collection[int]) -> None:
    if not ids:
        return
    met = select(RIVALS).where(results.c.player == players.c.id, rated_in(BACKGAMMON)).scalar_subquery()
    connection.execute(update(players).where(players.c.id.in_(ids)).values(rivals=met))
    theirs, own = pool_ratings.c.player.in_(ids), pool_ratings.c
    met = select(RIVALS).where(results.c.player == own.player, results.c.pool == own.pool, IS_RATED).scalar_subquery()
    connection.execute(update(pool_ratings).where(theirs).values(rivals=met))
    connection.execute(delete(pool_ratings).where(theirs, own.rivals == 0))


def _locked(connection: Connection, keys: Collection[_Key]) -> dict[_Key, Standing]:
    ids = {player for player, _ in keys}
    rows = connection.execute(_of(ids, BACKGAMMON).order_by(players.c.id).with_for_update(key_share=True))
    found: dict[_Key, Standing] = {(id_, BACKGAMMON): Standing(*figures) for id_, *figures in rows}
    # In statements of their own, which see all that was committed while this one waited for the locks.
    for pool in {pool for _, pool in keys if pool != BACKGAMMON}:
        found |= {(id_, pool): standing for id_, standing in standings(connection, ids, pool).items()}
    return {key: found[key] for key in keys}


def _save(connection: Connection, held: dict[_Key, Standing], new_rivals: Counter[_Key]) -> None:
    for (player, pool), (rating, experience) in held.items():
        row = {"who": player, "which": pool, "to": rating, "played": experience, "met": new_rivals[player, pool]}
        if pool == BACKGAMMON:
            _SET.run(connection, row)
        elif not _SET_IN_POOL.run(connection, row):
            _ADD_TO_POOL.run(connection, row)

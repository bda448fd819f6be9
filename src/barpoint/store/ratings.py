"""Keeping ratings. Each pool has its own, and backgammon's, which is the only one, is in the player's row."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Final, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, bindparam, case, func, select, update

from barpoint.rules.scoring import Kind
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import players, results
from barpoint.table.ratings import Standing, rating_changes

Pool = Literal["backgammon"]
BACKGAMMON: Final = "backgammon"

IS_RATED = and_(results.c.pool == BACKGAMMON, results.c.rating_change.is_not(None))
"""Whether a row of `results` has moved the rating in the player's row."""
EXPERIENCE_GAINED = case((results.c.length > 0, results.c.length), else_=1)
RIVALS = func.count(results.c.opponent.distinct())


class Win(NamedTuple):
    winner: int
    loser: int
    length: int
    kind: Kind


class Step(NamedTuple):
    """What a match did to one player, as their row of `results` keeps it."""

    rating: float | None = None
    rating_change: float | None = None
    experience: int | None = None


_HAVE_MET = Prepared(
    select(results.c.id)
    .where(results.c.player == bindparam("one"), results.c.opponent == bindparam("other"), IS_RATED)
    .limit(1)
)
_SET = Prepared(
    update(players)
    .where(players.c.id == bindparam("player"))
    .values(rating=bindparam("to"), experience=bindparam("played"), rivals=players.c.rivals + bindparam("met"))
)


def rate(connection: Connection, wins: Sequence[Win]) -> list[dict[int, Step]]:
    """Rate matches in order, before their results are stored, and return what each did to its two players."""
    standings = _locked(connection, {player for win in wins for player in (win.winner, win.loser)})
    pairs = {(min(win.winner, win.loser), max(win.winner, win.loser)) for win in wins}
    new_pairs = [(one, other) for one, other in pairs if not _HAVE_MET.rows(connection, {"one": one, "other": other})]
    steps = []
    for winner, loser, length, kind in wins:
        changes = rating_changes(standings[winner], standings[loser], length, kind)
        step = {}
        for player, change in zip((winner, loser), changes, strict=True):
            rating, experience = standings[player]
            step[player] = Step(rating + change, change, experience)
            standings[player] = Standing(rating + change, experience + (length or 1))
        steps.append(step)
    _save(connection, standings, Counter(player for pair in new_pairs for player in pair))
    return steps


def take_back(connection: Connection, which: ColumnElement[bool]) -> list[int]:
    """Subtract what these rows of `results` added, and return whose ratings moved. Later results keep their changes."""
    sums = select(results.c.player, func.sum(results.c.rating_change), func.sum(EXPERIENCE_GAINED))
    gains = connection.execute(sums.where(which, IS_RATED).group_by(results.c.player)).all()
    standings = _locked(connection, [player for player, _, _ in gains]) if gains else {}
    for player, change, experience in gains:
        # Rounding drops the error of adding and then subtracting, which would part ratings that should be equal.
        before = standings[player]
        standings[player] = Standing(round(before.rating - change, 9), before.experience - int(experience))
    _save(connection, standings, Counter())
    return list(standings)


def recount(connection: Connection, player: int) -> None:
    """Set a player's rating, experience and rivals from their starting values and their results."""
    own = results.c.player == player, IS_RATED
    change, experience = (
        select(func.coalesce(func.sum(each), 0)).where(*own).scalar_subquery()
        for each in (results.c.rating_change, EXPERIENCE_GAINED)
    )
    totals = {"rating": players.c.first_rating + change, "experience": players.c.first_experience + experience}
    connection.execute(update(players).where(players.c.id == player).values(totals))
    recount_rivals(connection, [player])


def recount_rivals(connection: Connection, ids: Collection[int]) -> None:
    if ids:
        met = select(RIVALS).where(results.c.player == players.c.id, IS_RATED).scalar_subquery()
        connection.execute(update(players).where(players.c.id.in_(ids)).values(rivals=met))


def _locked(connection: Connection, ids: Iterable[int]) -> dict[int, Standing]:
    query = select(players.c.id, players.c.rating, players.c.experience).where(players.c.id.in_(ids))
    rows = connection.execute(query.order_by(players.c.id).with_for_update(key_share=True))
    return {row.id: Standing(row.rating, row.experience) for row in rows}


def _save(connection: Connection, standings: dict[int, Standing], new_rivals: Counter[int]) -> None:
    rows = (
        {"player": player, "to": rating, "played": experience, "met": new_rivals[player]}
        for player, (rating, experience) in standings.items()
    )
    _SET.run_each(connection, rows)

"""Auditing ratings: each change against the formula, and each player's totals against their start and their results.

A match is rated from the ratings of its moment, which its rows keep. They need not follow one from another, because a
correction takes back an earlier match, and a merge joins two players' histories.
"""

from collections.abc import Iterator
from itertools import groupby
from math import isclose
from typing import Any

from sqlalchemy import Connection, Row, Select, func, or_, select

from barpoint.rules.scoring import KINDS
from barpoint.store.db.schema import players, pool_ratings, results
from barpoint.store.ratings import BACKGAMMON, EXPERIENCE_GAINED, IS_RATED, RIVALS, rated_in, totals_in_other_pools
from barpoint.store.results import WON_AS_PLAYED
from barpoint.table.ratings import Standing, rating_changes

_STREAMED = {"yield_per": 500}
_TOLERANCE = 1e-6


def rating_faults(connection: Connection) -> Iterator[str]:
    yield from _total_faults(connection)
    yield from _pool_faults(connection)
    yield from _match_faults(connection)


def _total_faults(connection: Connection) -> Iterator[str]:
    sums = func.sum(results.c.rating_change).label("change"), func.sum(EXPERIENCE_GAINED).label("gained")
    totals = select(results.c.player, *sums, RIVALS.label("met")).where(rated_in(BACKGAMMON))
    gains = totals.group_by(results.c.player).subquery()
    own = players.c["id", "rating", "experience", "rivals", "first_rating", "first_experience"]
    query = select(*own, gains).outerjoin_from(players, gains, gains.c.player == players.c.id)
    for row in connection.execute(query.where(players.c.merged_into.is_(None)), execution_options=_STREAMED):
        rating, experience = row.first_rating + (row.change or 0), row.first_experience + (row.gained or 0)
        if not _same(row.rating, rating):
            yield f"player {row.id}: has a rating of {row.rating:.10g}, but their results give {rating:.10g}"
        if row.experience != experience:
            yield f"player {row.id}: has {row.experience} experience, but their results give {experience}"
        if row.rivals != (row.met or 0):
            yield f"player {row.id}: has met {row.rivals} opponents, but their results give {row.met or 0}"


def _pool_faults(connection: Connection) -> Iterator[str]:
    """Compare the standings in the pools other than backgammon's with those that the results give."""
    stored, due = (
        {(player, pool): figures for player, pool, *figures in connection.execute(query)}
        for query in (select(pool_ratings), totals_in_other_pools())
    )
    for player, pool in sorted(stored.keys() | due.keys()):
        has, given = stored.get((player, pool)), due.get((player, pool))
        if not (has and given and _same(has[0], given[0]) and has[1:] == given[1:]):
            yield f"player {player}: has {_described(has)} in {pool}, but their results give {_described(given)}"


def _described(figures: list[Any] | None) -> str:
    return "a rating of {:.10g}, {} experience and {} opponents".format(*figures) if figures else "no rating"


def _match_faults(connection: Connection) -> Iterator[str]:
    source = results.c["table_id", "tournament", "pairing", "casual"]
    own = results.c["player", "opponent", "length", "pool", "kind", "rating", "rating_change", "experience"]
    won = WON_AS_PLAYED.label("won")
    query: Select[Any] = select(*source, *own).add_columns(won)
    query = query.where(or_(IS_RATED, results.c.table_id.is_(None))).order_by(*source, won)
    for _, rows in groupby(connection.execute(query, execution_options=_STREAMED), key=lambda row: row[: len(source)]):
        first, *_ = both = list(rows)
        yield from (f"{_name_of(first)}: {fault}" for fault in _pair_faults(both))


def _pair_faults(rows: list[Row[Any]]) -> Iterator[str]:
    loser, winner = rows[0], rows[-1]
    mirrored = (loser.player, loser.opponent, loser.length) == (winner.opponent, winner.player, winner.length)
    if (
        [row.won for row in rows] != [False, True]
        or not mirrored
        or loser.pool != winner.pool
        or winner.kind not in KINDS
    ):
        yield "its two players' results are missing, or do not agree"
        return
    figures = [figure for row in rows for figure in (row.rating, row.rating_change, row.experience)]
    if None in figures:
        if any(figure is not None for figure in figures):
            yield "it is only partly rated"
        return
    before = (Standing(row.rating - row.rating_change, row.experience) for row in (winner, loser))
    try:
        changes = rating_changes(next(before), next(before), winner.length, winner.kind)
    except (OverflowError, ValueError):
        yield "its ratings or its length are out of range"
        return
    for row, change in zip((winner, loser), changes, strict=True):
        if not _same(row.rating_change, change):
            yield f"it changed the rating of player {row.player} by {row.rating_change:.10g}, not by {change:.10g}"


def _name_of(row: Row[Any]) -> str:
    if row.table_id:
        return f"table {row.table_id}"
    return f"tournament {row.tournament}, pairing {row.pairing}" if row.tournament else f"casual match {row.casual}"


def _same(one: float, another: float) -> bool:
    return isclose(one, another, abs_tol=_TOLERANCE)

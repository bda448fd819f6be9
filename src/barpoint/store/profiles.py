"""Queries for a player's profile, and for the leaderboard."""

from bisect import bisect_left
from itertools import compress
from math import isclose
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, Select, and_, exists, func, or_, select, tuple_

from barpoint.rules.scoring import KINDS, Kind
from barpoint.rules.variant import RatingPool
from barpoint.store import ratings
from barpoint.store.db.schema import ignored, players, pool_ratings, results, tables, tournaments
from barpoint.store.players import Named, Person, cards_of
from barpoint.store.privacy import listed_for
from barpoint.store.ratings import BACKGAMMON, PoolColumns
from barpoint.store.results import How
from barpoint.table.ratings import FIRST_RATING

RIVALS_TO_RANK = 5
_GRAPHED = 200
_OPPONENTS = 10
_LISTED = and_(~players.c.banned, ~players.c.bot, players.c.name_key.is_not(None))
_NEWEST = results.c.at.desc(), results.c.id.desc()


class Ranked(Named, frozen=True):
    rating: float
    experience: int
    rank: int


class Provisional(Named, frozen=True):
    rating: float
    experience: int
    rivals: int


class RatedMember(Named, frozen=True):
    rating: float
    experience: int
    rank: int | None
    """Null for a member who brought no rating, and has played no rated match."""
    unclaimed: bool
    """Whether they have no login."""


class PoolRecord(Struct, frozen=True, kw_only=True):
    """A player's standing in one rating pool. The fields mean what a profile's own do for backgammon."""

    rating: float
    experience: int
    rivals: int
    rank: int | None
    member_rank: int | None
    ratings: list[tuple[int, float]]


class Tally(Struct, frozen=True):
    wins: int
    losses: int


class Rivalry(Struct, frozen=True):
    """A player's wins and losses against one opponent."""

    opponent: Person
    wins: int
    losses: int


class Occasion(Struct, frozen=True):
    id: str
    name: str


class DiceTotals(Struct, frozen=True):
    rolls: int
    doubles: int
    faces: list[int]


class AveragePr(Struct, frozen=True):
    pr: float
    tables: int
    decisions: int


class PastGame(Struct, frozen=True, kw_only=True):
    id: int
    table: str | None
    """The table's id. For a private table, only its players get it. A match at a real board has none."""
    tournament: Occasion | None = None
    """The official tournament that a match with no table was part of."""
    casual: int | None = None
    """Its id as a casual match, if it was one."""
    at: int
    opponent: Person
    won: bool
    kind: Kind
    how: How
    points: int
    length: int
    tokens: int
    pool: RatingPool
    """The pool of the game that was played, whether or not it was rated."""
    rating_change: float | None
    pr: float | None


def leaderboard(connection: Connection, pool: RatingPool, most: int = 100) -> list[Ranked]:
    held = ratings.columns(pool)
    query = _listed(held, players.c.id, players.c.name, held.rating, held.experience)
    best = query.where(held.rivals >= RIVALS_TO_RANK).order_by(held.rating.desc(), players.c.id)
    rows = connection.execute(best.limit(most)).all()
    falling = [row.rating for row in rows]
    return [Ranked(**row._asdict(), rank=falling.index(row.rating) + 1) for row in rows]


def provisional(connection: Connection, pool: RatingPool, most: int = 100) -> list[Provisional]:
    """Return the players who have played rated tables, but against too few opponents for a rank."""
    held = ratings.columns(pool)
    query = _listed(held, players.c.id, players.c.name, held.rating, held.experience, held.rivals)
    unranked = query.where(held.rivals.between(1, RIVALS_TO_RANK - 1))
    rows = connection.execute(unranked.order_by(held.rating.desc(), players.c.id).limit(most))
    return [Provisional(*row) for row in rows]


def rating_list(connection: Connection, pool: RatingPool) -> list[RatedMember]:
    """Return all the club's members, best first. Those who have no rating yet come last."""
    held = ratings.columns(pool)
    query = _listed(
        held, players.c.id, players.c.name, held.rating, held.experience, _has_rating(held), players.c.unclaimed
    )
    order = _has_rating(held).desc(), held.rating.desc(), players.c.name_key
    rows = connection.execute(query.where(players.c.member).order_by(*order)).all()
    rising = [-rating for _, _, rating, _, has_rating, _ in rows if has_rating]
    return [
        RatedMember(id_, name, rating, experience, bisect_left(rising, -rating) + 1 if has_rating else None, unclaimed)
        for id_, name, rating, experience, has_rating, unclaimed in rows
    ]


def pools_in_use(connection: Connection) -> list[RatingPool]:
    """Return backgammon's pool, and each other in which someone has a rating."""
    others = [pool for pool in get_args(RatingPool) if pool != BACKGAMMON]
    used = connection.execute(select(*(exists().where(pool_ratings.c.pool == pool) for pool in others))).one()
    return [BACKGAMMON, *compress(others, used)]


def _listed(held: PoolColumns, *shown: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    return select(*shown).select_from(held.players).where(_LISTED)


def _has_rating(held: PoolColumns) -> ColumnElement[bool]:
    return or_(held.experience > 0, held.rating != FIRST_RATING)


def record_in(connection: Connection, player: int, pool: RatingPool) -> PoolRecord:
    held = ratings.columns(pool)
    on_list, ranked = and_(players.c.member, _has_rating(held)), held.rivals >= RIVALS_TO_RANK
    own = select(held.rating, held.experience, held.rivals, and_(_LISTED, ranked), and_(_LISTED, on_list))
    row = connection.execute(own.select_from(held.players).where(players.c.id == player)).one()
    rating, experience, rivals, is_ranked, is_on_list = row
    above = _listed(held, func.count()).where(held.rating > rating)
    return PoolRecord(
        rating=rating,
        experience=experience,
        rivals=rivals or 0,
        rank=1 + connection.execute(above.where(ranked)).scalar_one() if is_ranked else None,
        member_rank=1 + connection.execute(above.where(on_list)).scalar_one() if is_on_list else None,
        ratings=_rating_series(connection, player, pool, rating),
    )


def records_in_other_pools(connection: Connection, player: int) -> dict[RatingPool, PoolRecord]:
    return {pool: record_in(connection, player, pool) for pool in ratings.other_pools_of(connection, player)}


def first_rating_of(connection: Connection, player: int) -> float:
    return float(connection.execute(select(players.c.first_rating).where(players.c.id == player)).scalar_one())


def ignored_by(connection: Connection, player: int) -> tuple[list[Person], list[Person]]:
    """Whom the player has muted, and whom blocked."""
    query = select(ignored.c.how, players.c.id, players.c.name, players.c.bot).join(
        players, players.c.id == ignored.c.other
    )
    rows = connection.execute(query.where(ignored.c.player == player).order_by(players.c.name)).all()
    muted, blocked = (
        [Person(row.id, row.name, row.bot) for row in rows if row.how == how] for how in ("mute", "block")
    )
    return muted, blocked


def _rating_series(connection: Connection, player: int, pool: RatingPool, rating: float) -> list[tuple[int, float]]:
    """Return the player's rating after each of their latest rated matches, in the order of their dates.

    It is counted back from the present rating, since matches are not always rated in that order.
    """
    query = select(results.c.at, results.c.rating, results.c.rating_change).where(results.c.player == player)
    points = []
    for at, then, change in connection.execute(query.where(ratings.rated_in(pool)).order_by(*_NEWEST).limit(_GRAPHED)):
        points.append((at, then if isclose(then, rating) else rating))
        rating -= change
    return points[::-1]


_HAS_PR = results.c.pr.is_not(None) & (results.c.pool == BACKGAMMON)
"""A profile's PR is backgammon's: one game's PR says little about another's."""


def pr_series(connection: Connection, player: int) -> list[tuple[int, float]]:
    query = select(results.c.at, results.c.pr).where(results.c.player == player, _HAS_PR)
    return [(at, value) for at, value in connection.execute(query.order_by(results.c.id.desc()).limit(_GRAPHED))][::-1]


def average_pr(connection: Connection, player: int) -> AveragePr | None:
    """Return a player's average PR over the tables that their graph shows.

    It is weighted by decisions, so a game of two moves counts for little.
    """
    query = select(results.c.pr, results.c.decisions).where(results.c.player == player, _HAS_PR)
    rows = connection.execute(query.order_by(results.c.id.desc()).limit(_GRAPHED)).all()
    if not (decisions := sum(row.decisions for row in rows)):
        return None
    return AveragePr(round(sum(row.pr * row.decisions for row in rows) / decisions, 2), len(rows), decisions)


def head_to_head(connection: Connection, player: int, opponent: int) -> dict[RatingPool, Tally]:
    """Return the player's wins and losses in each pool in whose games the two have met."""
    counts = select(results.c.pool, func.count().filter(results.c.won), func.count())
    query = counts.where(results.c.player == player, results.c.opponent == opponent).group_by(results.c.pool)
    return {pool: Tally(wins, played - wins) for pool, wins, played in connection.execute(query.order_by("pool"))}


def rivalries(connection: Connection, player: int) -> list[Rivalry]:
    """Return the player's record against the people whom they have met most often."""
    counts = select(results.c.opponent, func.count().filter(results.c.won), func.count())
    query = counts.where(results.c.player == player, results.c.opponent > 0).group_by(results.c.opponent)
    rows = connection.execute(query.order_by(func.count().desc(), results.c.opponent).limit(_OPPONENTS)).all()
    cards = cards_of(connection, [opponent for opponent, _, _ in rows])
    return [Rivalry(cards[opponent].person, wins, played - wins) for opponent, wins, played in rows]


def totals(connection: Connection, player: int) -> tuple[dict[str, int], dict[str, int], DiceTotals]:
    """Wins and losses by kind, and the dice thrown."""
    groups = (results.c.won, results.c.kind, results.c.length)
    sums = (func.sum(results.c[name]) for name in ("doubles", *(f"face_{face}" for face in range(1, 7))))
    query = select(*groups, func.count(), *sums).where(results.c.player == player).group_by(*groups)
    wins, losses = (dict.fromkeys((*KINDS, "match"), 0) for _ in range(2))
    dice = [0] * 7
    for won, kind, length, count, *thrown in connection.execute(query):
        (wins if won else losses)["match" if length else kind] += count
        dice = [total + int(more) for total, more in zip(dice, thrown, strict=True)]
    return wins, losses, DiceTotals(rolls=sum(dice[1:]) // 2, doubles=dice[0], faces=dice[1:])


def games(
    connection: Connection, player: int, viewer: int | None, before: int | None, most: int | None
) -> list[PastGame]:
    """Return a page of a player's results, newest first."""
    shown = ("id", "at", "opponent", "won", "kind", "how", "points", "length", "tokens", "rating_change", "pr")
    table = select(tables.c.id).where(tables.c.id == results.c.table_id, listed_for(viewer)).scalar_subquery()
    query = select(table.label("table"), *(results.c[name] for name in shown))
    query = query.add_columns(results.c.tournament, results.c.casual, results.c.pool).where(results.c.player == player)
    if before is not None:
        # A row that is gone, or another's, has no date to go on from.
        at = connection.scalar(select(results.c.at).where(results.c.id == before, results.c.player == player))
        query = query.where(results.c.id < before if at is None else tuple_(results.c.at, results.c.id) < (at, before))
    rows = connection.execute(query.order_by(*_NEWEST).limit(most)).all()
    occasions = _occasions(connection, {row.tournament for row in rows if row.tournament})
    cards = cards_of(connection, {row.opponent for row in rows})
    return [
        replace(
            PastGame(**row._asdict()), opponent=cards[row.opponent].person, tournament=occasions.get(row.tournament)
        )
        for row in rows
    ]


def _occasions(connection: Connection, ids: set[str]) -> dict[str, Occasion]:
    query = select(tournaments.c.code, tournaments.c.name).where(tournaments.c.code.in_(ids))
    return {code: Occasion(code, name) for code, name in connection.execute(query)} if ids else {}

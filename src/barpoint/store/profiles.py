"""Queries for a player's profile, and for the leaderboard."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, and_, func, select

from barpoint.rules.scoring import KINDS, Kind
from barpoint.store.db.schema import ignored, players, results, tables
from barpoint.store.players import Named, Person, Player, cards_of
from barpoint.store.privacy import listed_for
from barpoint.table.state import How

RIVALS_TO_RANK = 5
_GRAPHED = 200
_LISTED = and_(~players.c.banned, ~players.c.bot, players.c.name_key.is_not(None))
_RANKED = and_(_LISTED, players.c.rivals >= RIVALS_TO_RANK)


class Ranked(Named, frozen=True):
    rating: float
    experience: int
    rank: int


class Provisional(Named, frozen=True):
    rating: float
    experience: int
    rivals: int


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
    """The table's id. For a private table, only its players get it."""
    at: int
    opponent: Person
    won: bool
    kind: Kind
    how: How
    points: int
    length: int
    tokens: int
    rating_change: float | None
    pr: float | None


def leaderboard(connection: Connection, most: int = 100) -> list[Ranked]:
    query = select(players.c.id, players.c.name, players.c.rating, players.c.experience).where(_RANKED)
    rows = connection.execute(query.order_by(players.c.rating.desc(), players.c.id).limit(most)).all()
    ratings = [row.rating for row in rows]
    return [Ranked(**row._asdict(), rank=ratings.index(row.rating) + 1) for row in rows]


def provisional(connection: Connection, most: int = 100) -> list[Provisional]:
    """Return the players who have played rated tables, but against too few opponents for a rank."""
    query = select(*(players.c[name] for name in Provisional.__struct_fields__))
    unranked = query.where(_LISTED, players.c.rivals.between(1, RIVALS_TO_RANK - 1))
    rows = connection.execute(unranked.order_by(players.c.rating.desc(), players.c.id).limit(most))
    return [Provisional(*row) for row in rows]


def rank_of(connection: Connection, player: Player) -> int | None:
    if player.rivals < RIVALS_TO_RANK or player.banned or player.bot:
        return None
    return 1 + connection.execute(select(func.count()).where(_RANKED, players.c.rating > player.rating)).scalar_one()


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


def series(connection: Connection, player: int, figure: Literal["rating", "pr"]) -> list[tuple[int, float]]:
    column = results.c[figure]
    query = select(results.c.at, column).where(results.c.player == player, column.is_not(None))
    return [(at, value) for at, value in connection.execute(query.order_by(results.c.id.desc()).limit(_GRAPHED))][::-1]


def average_pr(connection: Connection, player: int) -> AveragePr | None:
    """Return a player's average PR over the tables that their graph shows.

    It is weighted by decisions, so a game of two moves counts for little.
    """
    query = select(results.c.pr, results.c.decisions).where(results.c.player == player, results.c.pr.is_not(None))
    rows = connection.execute(query.order_by(results.c.id.desc()).limit(_GRAPHED)).all()
    if not (decisions := sum(row.decisions for row in rows)):
        return None
    return AveragePr(round(sum(row.pr * row.decisions for row in rows) / decisions, 2), len(rows), decisions)


def head_to_head(connection: Connection, player: int, opponent: int) -> tuple[int, int]:
    """The player's wins and losses."""
    query = select(results.c.won, func.count()).where(results.c.player == player, results.c.opponent == opponent)
    counts: dict[bool, int] = dict(connection.execute(query.group_by(results.c.won)).all())
    return counts.get(True, 0), counts.get(False, 0)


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
    """Return a page of a player's finished tables, newest first."""
    shown = ("id", "at", "opponent", "won", "kind", "how", "points", "length", "tokens", "rating_change", "pr")
    table = select(tables.c.id).where(tables.c.id == results.c.table_id, listed_for(viewer)).scalar_subquery()
    query = select(table.label("table"), *(results.c[name] for name in shown))
    if before is not None:
        query = query.where(results.c.id < before)
    rows = connection.execute(query.where(results.c.player == player).order_by(results.c.id.desc()).limit(most)).all()
    cards = cards_of(connection, {row.opponent for row in rows})
    return [replace(PastGame(**row._asdict()), opponent=cards[row.opponent].person) for row in rows]

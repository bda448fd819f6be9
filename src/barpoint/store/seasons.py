"""Seasons' rows, and reading their events. A season stores no points: they are worked out from its events."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from msgspec import json
from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, func, insert, select, update

from barpoint.errors import NotFound
from barpoint.messages import tr
from barpoint.rules.variant import RatingPool
from barpoint.season.points import Finish
from barpoint.season.state import SeasonTerms
from barpoint.store import ratings
from barpoint.store.db import codec
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import entrants, players, seasons, tournaments
from barpoint.store.ratings import BACKGAMMON
from barpoint.tournament.state import Status

_TERMS = json.Decoder(SeasonTerms)
_NOT_CANCELLED = tournaments.c.status != "cancelled"


class Season(NamedTuple):
    id: str
    name: str
    terms: SeasonTerms
    closed: bool = False
    previous: str | None = None
    """The season of a league that this one follows."""


class Event(NamedTuple):
    id: str
    name: str
    status: Status
    date: int
    entrant_count: int


def _season(row: Row[tuple[object, ...]]) -> Season:
    codec.check_format(row.format)
    return Season(row.code, row.name, _TERMS.decode(row.terms), row.closed, row.previous)


def find(connection: Connection, season_id: str, *, lock: bool = False) -> Season | None:
    """Return a season, and with `lock` lock its row. That lock comes after a tournament's."""
    query = select(seasons).where(seasons.c.code == season_id)
    row = connection.execute(query.with_for_update(key_share=True) if lock else query).first()
    return _season(row) if row else None


def load(connection: Connection, season_id: str, *, lock: bool = False) -> Season:
    if season := find(connection, season_id, lock=lock):
        return season
    raise NotFound("not_found", tr("There is no such season."))


def following(connection: Connection, season_id: str) -> Season | None:
    row = connection.execute(select(seasons).where(seasons.c.previous == season_id)).first()
    return _season(row) if row else None


def _columns(season: Season) -> dict[str, object]:
    terms = {"format": codec.FORMAT, "terms": codec.encode(season.terms)}
    return terms | {"code": season.id, "name": season.name, "closed": season.closed, "previous": season.previous}


def create(connection: Connection, season: Season) -> None:
    connection.execute(insert(seasons), _columns(season))


def save(connection: Connection, season: Season) -> None:
    connection.execute(update(seasons).where(seasons.c.code == season.id).values(_columns(season)))


def remove(connection: Connection, season_id: str) -> None:
    connection.execute(update(seasons).where(seasons.c.previous == season_id).values(previous=None))
    connection.execute(delete(seasons).where(seasons.c.code == season_id))


def count_open(connection: Connection) -> int:
    return connection.execute(select(func.count()).where(~seasons.c.closed)).scalar_one()


def newest(connection: Connection, closed: bool | None, before: int | None, most: int) -> list[tuple[int, Season, int]]:
    """Return a page of seasons, newest first, each with the number that `before` takes and its count of events."""
    which: list[ColumnElement[bool]] = [seasons.c.format <= codec.FORMAT]
    if closed is not None:
        which.append(seasons.c.closed == closed)
    if before is not None:
        which.append(seasons.c.id < before)
    held = select(func.count()).where(tournaments.c.season == seasons.c.code, _NOT_CANCELLED).scalar_subquery()
    query = select(seasons, held.label("events")).where(*which).order_by(seasons.c.id.desc()).limit(most)
    return [(row.id, _season(row), row.events) for row in connection.execute(query)]


def event_ids(connection: Connection, season_id: str) -> list[str]:
    """Return all the tournaments that name a season, cancelled ones too."""
    return list(connection.scalars(select(tournaments.c.code).where(tournaments.c.season == season_id)))


def events(connection: Connection, season: Season) -> list[Event]:
    """Return the events that were not cancelled, by date. A league's divisions come in the order of their creation."""
    entered = select(func.count()).where(entrants.c.tournament == tournaments.c.code).scalar_subquery()
    query = select(tournaments.c.code, tournaments.c.name, tournaments.c.status, tournaments.c.official_date, entered)
    order = [tournaments.c.id] if season.terms.league else [tournaments.c.official_date, tournaments.c.id]
    rows = connection.execute(query.where(tournaments.c.season == season.id, _NOT_CANCELLED).order_by(*order))
    return [Event(*row) for row in rows]


_FINISHES = Prepared(
    select(*entrants.c["tournament", "player", "rank", "withdrawn", "wins", "length_won"])
    .join(tournaments)
    .where(tournaments.c.season == bindparam("season"), tournaments.c.status == "finished")
)


def finishes(connection: Connection, season_id: str) -> dict[str, list[tuple[int | None, Finish]]]:
    """Return each entrant's player and finish, by the id of each finished event."""
    found: defaultdict[str, list[tuple[int | None, Finish]]] = defaultdict(list)
    for event, player, rank, withdrawn, wins, length_won in _FINISHES.rows(connection, {"season": season_id}):
        found[event].append((player, Finish(None if withdrawn else rank, wins, length_won)))
    return found


def players_by_division(connection: Connection, season_id: str) -> list[list[int]]:
    """Return the players of a league's divisions, from the top."""
    query = select(tournaments.c.id, entrants.c.player).outerjoin(entrants).order_by(tournaments.c.id)
    rows = connection.execute(query.where(tournaments.c.season == season_id, _NOT_CANCELLED)).all()
    return [[player for _, player in own if player] for _, own in groupby(rows, lambda row: row.id)]


class Participant(NamedTuple):
    name: str
    rating: float
    gone: bool
    """Whether they have been erased or banned."""


def participants(connection: Connection, season_id: str, pool: RatingPool = BACKGAMMON) -> dict[int, Participant]:
    entered = select(entrants.c.player).join(tournaments).where(tournaments.c.season == season_id)
    held = ratings.columns(pool)
    query = select(players.c.id, players.c.name, held.rating, players.c.name_key.is_(None) | players.c.banned)
    rows = connection.execute(query.select_from(held.players).where(players.c.id.in_(entered))).all()
    return {id_: Participant(name, rating, bool(gone)) for id_, name, rating, gone in rows}

"""About how much work a read would be, in bytes of rows, told from stored lengths and counts."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Select, func, select

from barpoint.store import seasons
from barpoint.store.db.schema import chat, collected, entrants, library, players, reviews, tables, tournaments
from barpoint.tournament.state import Status

_ROW = 200
_CHANGE = 250
_ENTRANT = 100
_MEMBER = 100
_FINISH = 50
_POSITION = 2000
_BLOB_BYTES = 5
"""One long value is decoded about as fast as a fifth as many bytes of rows."""
_MOST_ROWS = 1000
"""No more rows than this are counted. So many make any read a large one."""


def of_table(connection: Connection, table_id: str, last: int | None = None, after: int | None = None) -> int:
    """The size of a table's changes: all of them, or only the `last` so many of those `after` a seq."""
    count = _total(connection, select(tables.c.seq + 1).where(tables.c.id == table_id)) - (after or 0)
    return _CHANGE * min(count, last or count)


def of_chat(connection: Connection, table_id: str) -> int:
    return _total(connection, select(_ROW + func.length(chat.c.text)).where(chat.c.table_id == table_id))


def of_match(connection: Connection, review_id: str) -> int:
    """The size of the upload or table that a review is of."""
    size = func.coalesce(func.length(reviews.c.record), _CHANGE * tables.c.seq)
    return _total(connection, select(size).select_from(reviews.outerjoin(tables)).where(reviews.c.id == review_id))


def of_review(connection: Connection, review_id: str) -> int:
    """The size of a review's result, with the upload that it is of."""
    size = func.coalesce(func.length(reviews.c.result), 0) + func.coalesce(func.length(reviews.c.record), 0)
    return _total(connection, select(size).where(reviews.c.id == review_id)) // _BLOB_BYTES


def of_library(connection: Connection, player: int) -> int:
    """The size of a player's library entries and their mistakes, which grow with the decisions reviewed."""
    return _total(connection, select(_ROW + library.c.decisions).where(library.c.player == player))


def of_collection(connection: Connection, collection: str) -> int:
    """The size of a collection's positions, each of which is parsed, with their words."""
    size = _POSITION + func.length(collected.c.explanation)
    return _total(connection, select(size).where(collected.c.collection == collection))


def of_tournament(connection: Connection, tournament_id: str) -> int:
    """The size of a tournament. Its state is one row that decodes quickly, so that counts for a quarter."""
    state = select(func.length(tournaments.c.snapshot) // 4).where(tournaments.c.code == tournament_id)
    people = select(_ENTRANT * func.count()).where(entrants.c.tournament == tournament_id)
    return _total(connection, state) + _total(connection, people)


def of_season(connection: Connection, season_id: str) -> int:
    """The size of a season's entrants' rows, or of a league's divisions, whose states are read."""
    own, season = tournaments.c.season == season_id, seasons.find(connection, season_id)
    if season and season.terms.league:
        return _total(connection, select(func.length(tournaments.c.snapshot) // 4).where(own))
    return _total(connection, select(_FINISH * func.count()).join_from(entrants, tournaments).where(own))


def of_tournaments(connection: Connection, statuses: Collection[Status], before: int | None, most: int) -> int:
    """The size of the page that `tournaments.newest` returns."""
    query = _NEWEST_TOURNAMENTS.where(tournaments.c.status.in_(statuses)) if statuses else _NEWEST_TOURNAMENTS
    return _total(connection, query if before is None else query.where(tournaments.c.id < before), most)


def of_placings(connection: Connection, player: int, most: int) -> int:
    """The size of the tournaments that `tournaments.finished_by` returns."""
    query = _NEWEST_TOURNAMENTS.join_from(tournaments, entrants)
    return _total(connection, query.where(entrants.c.player == player, entrants.c.rank.is_not(None)), most)


def of_roster(connection: Connection) -> int:
    return _total(connection, select(_MEMBER * func.count()).where(players.c.member))


_NEWEST_TOURNAMENTS = select(func.length(tournaments.c.snapshot) // _BLOB_BYTES).order_by(tournaments.c.id.desc())


def _total(connection: Connection, sizes: Select[Any], most: int = _MOST_ROWS) -> int:
    return sum(connection.scalars(sizes.limit(most)))

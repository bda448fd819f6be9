"""Loading and finding tournaments, and committing a change to one with the tokens that it moves."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from msgspec import json
from sqlalchemy import ColumnElement, Connection, bindparam, column, delete, func, insert, or_, select, text, update

from barpoint.errors import NotFound
from barpoint.messages import tr
from barpoint.season.points import finishes
from barpoint.store import entrants as entrant_rows
from barpoint.store import players, tournament_fees
from barpoint.store.db import codec, schema
from barpoint.store.db.codec import FORMAT
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import (
    entrants,
    name_holders,
    reviews,
    tables,
    tournament_announcements,
    tournament_changes,
    tournaments,
)
from barpoint.store.reviews import ReviewStatus
from barpoint.store.tables import Conflict
from barpoint.table.state import Table
from barpoint.tournament import events as e
from barpoint.tournament import knockout
from barpoint.tournament.life_cycle import due_at
from barpoint.tournament.standings import standings
from barpoint.tournament.state import Status, Tournament

CURRENT: tuple[Status, ...] = ("open", "running")

_STATE = json.Decoder(Tournament)
_EVENTS = json.Decoder(list[e.Event])
_SNAPSHOTS = select(tournaments.c.snapshot, tournaments.c.format)
# A list leaves out those in a newer format, so that one of them does not refuse the rest.
_READABLE = tournaments.c.format <= FORMAT
_CREATED_AT = select(tournament_changes.c.at).where(
    tournament_changes.c.tournament == tournaments.c.code, tournament_changes.c.seq == 0
)
# An official tournament may have been entered long after it was played.
_LATEST = func.coalesce(tournaments.c.official_date, _CREATED_AT.scalar_subquery()).desc(), tournaments.c.id.desc()


class Placed(NamedTuple):
    """What an entrant's row keeps of a finished tournament, so that a profile need not work it out."""

    rank: int | None = None
    withdrawn: bool = False
    """Whether they left with a match still due, and so have no trophy."""
    won_consolation: bool = False


class Announcement(NamedTuple):
    id: int
    at: int
    text: str
    player: int


def decode_state(snapshot: bytes, stored_format: int) -> Tournament:
    codec.check_format(stored_format)
    return _STATE.decode(snapshot)


def decode_events(events: bytes, stored_format: int) -> list[e.Event]:
    codec.check_format(stored_format)
    return _EVENTS.decode(events)


def load(connection: Connection, tournament_id: str, *, lock: bool = False) -> Tournament:
    """Load a tournament, and with `lock` lock its row. That lock must be taken before its tables' and players'."""
    query = _SNAPSHOTS.where(tournaments.c.code == tournament_id)
    if not (row := connection.execute(query.with_for_update(key_share=True) if lock else query).first()):
        raise _no_such_tournament()
    return decode_state(*row)


def check_exists(connection: Connection, tournament_id: str) -> None:
    if not connection.scalar(select(tournaments.c.code).where(tournaments.c.code == tournament_id)):
        raise _no_such_tournament()


def check_readable(connection: Connection, tournament_id: str) -> None:
    """Raise as `load` would for a missing or newer tournament, without decoding it."""
    if not (row := connection.execute(select(tournaments.c.format).where(tournaments.c.code == tournament_id)).first()):
        raise _no_such_tournament()
    codec.check_format(row.format)


def _no_such_tournament() -> NotFound:
    return NotFound("not_found", tr("There is no such tournament."))


def create(connection: Connection, tournament: Tournament, events: Sequence[e.Event]) -> None:
    players.lock_players(connection, [tournament.director])
    connection.execute(insert(tournaments), columns_of(tournament) | _snapshot(tournament))
    _append(connection, tournament, events, tournament.created_at)


def commit(
    connection: Connection,
    before: Tournament,
    after: Tournament,
    events: Sequence[e.Event],
    at: int,
    names: Sequence[str],
) -> None:
    """Write one change if `seq` is unchanged, or raise Conflict. `names` are those of new entrants with no account.

    Raises `ledger.Overdrawn` if someone cannot cover their fee, or `tournament_fees.NotAgreed`.
    """
    unchanged = update(tournaments).where(tournaments.c.code == after.id, tournaments.c.seq == before.seq)
    if not connection.execute(unchanged.values(columns_of(after) | _snapshot(after))).rowcount:
        raise Conflict
    _append(connection, after, events, at)
    unnamed = iter(names)
    players.lock_players(connection, [each.player for each in events if isinstance(each, e.Entered) and each.player])
    for event in events:
        if isinstance(event, e.Entered):
            entrant_rows.add(connection, after.id, event.entrant, event.player, None if event.player else next(unnamed))
        elif isinstance(event, e.Left):
            entrant_rows.remove(connection, after.id, event.entrant)
    tournament_fees.move(connection, before, after, events, at)
    if "finished" in (before.status, after.status):
        rows = ({"entrant": id_, **columns} for id_, columns in entrant_columns(after).items())
        entrant_rows.set_placings(connection, after.id, rows)


def columns_of(tournament: Tournament) -> dict[str, Any]:
    """Return the values that are copied from the snapshot into columns, to search by."""
    names = {"code": tournament.id, "name": tournament.name, "director": tournament.director}
    names |= {"season": tournament.terms.season, "official_date": tournament.date if tournament.official else None}
    return names | {"seq": tournament.seq, "status": tournament.status, "due_at": due_at(tournament)}


def placings(tournament: Tournament) -> dict[int, Placed]:
    if tournament.status != "finished":
        return dict.fromkeys(tournament.entrants, Placed())
    consoled = knockout.consolation_winner(tournament)
    return {row.entrant: Placed(row.rank, not row.placed, row.entrant == consoled) for row in standings(tournament)}


def entrant_columns(tournament: Tournament) -> dict[int, dict[str, Any]]:
    """Return the values that are copied into entrants' rows, so that a profile or a season need not load the state."""
    counted = finishes(tournament) if tournament.status == "finished" and tournament.terms.season else {}
    won = {id_: {"wins": each.wins, "length_won": each.length_won} for id_, each in counted.items()}
    none = {"wins": 0, "length_won": 0}
    return {id_: placed._asdict() | won.get(id_, none) for id_, placed in placings(tournament).items()}


def _snapshot(tournament: Tournament) -> dict[str, Any]:
    return {"format": FORMAT, "snapshot": codec.encode(tournament)}


def _append(connection: Connection, tournament: Tournament, events: Sequence[e.Event], at: int) -> None:
    row = {"tournament": tournament.id, "seq": tournament.seq, "at": at, "format": FORMAT}
    connection.execute(insert(tournament_changes), row | {"events": codec.encode(events)})


def _table_ids(dialect: str) -> Any:
    """Return a subquery of the ids in the JSON list `ids`. A large tournament has too many to bind one by one."""
    each = "json_each(:ids)" if dialect == "sqlite" else "json_array_elements_text(CAST(:ids AS json)) AS value"
    return text(f"SELECT value FROM {each}").columns(column("value"))


_DIALECTS = "sqlite", "postgresql"
_TABLES = {
    dialect: Prepared(
        select(tables.c.snapshot, tables.c.format).where(
            tables.c.id.in_(_table_ids(dialect)), tables.c.status != bindparam("but")
        )
    )
    for dialect in _DIALECTS
}
_REVIEWS = {
    dialect: Prepared(select(reviews.c.table_id, reviews.c.status).where(reviews.c.table_id.in_(_table_ids(dialect))))
    for dialect in _DIALECTS
}


def undecided_tables(connection: Connection, tournament: Tournament, *, waiting: bool = True) -> dict[int, Table]:
    """Return the tables of the undecided pairings, by pairing id. Without `waiting`, those that wait are left out."""
    if not (pairings := {pairing.table: pairing.id for pairing in tournament.undecided if pairing.table}):
        return {}
    which = {"ids": json.encode(list(pairings)).decode(), "but": "" if waiting else "waiting"}
    states = (codec.decode_state(*row).refereed() for row in _TABLES[connection.dialect.name].rows(connection, which))
    return {pairings[state.id]: state for state in states}


def review_statuses(connection: Connection, tournament: Tournament) -> dict[str | None, ReviewStatus]:
    """Return the status of each played table's review, by table id."""
    played = [pairing.table for pairing in tournament.pairings.values() if pairing.table and pairing.outcome]
    return dict(_REVIEWS[connection.dialect.name].rows(connection, {"ids": json.encode(played).decode()}))


def is_director_gone(connection: Connection, tournament: Tournament) -> bool:
    people = schema.players.c
    return connection.scalar(select(people.name_key).where(people.id == tournament.director)) is None


def overdue(connection: Connection, at: int, most: int) -> list[str]:
    query = select(tournaments.c.code).where(tournaments.c.due_at <= at, _READABLE)
    return list(connection.scalars(query.order_by(tournaments.c.due_at).limit(most)))


def newest(
    connection: Connection, statuses: Collection[Status], before: int | None, most: int
) -> list[tuple[int, Tournament]]:
    """Return a page of the tournaments with these statuses, or of all if none are given, newest first.

    Each comes with its serial number, which `before` takes.
    """
    which: list[ColumnElement[bool]] = [_READABLE]
    if statuses:
        which.append(tournaments.c.status.in_(statuses))
    if before is not None:
        which.append(tournaments.c.id < before)
    rows = connection.execute(
        _SNAPSHOTS.add_columns(tournaments.c.id).where(*which).order_by(tournaments.c.id.desc()).limit(most)
    )
    return [(row.id, decode_state(row.snapshot, row.format)) for row in rows]


def official_coming(connection: Connection, since: int, not_in: Collection[str], most: int) -> list[Tournament]:
    """Return the official tournaments that are open, or running and dated after `since`, but none of these seasons."""
    date, season = tournaments.c.official_date, tournaments.c.season
    coming = tournaments.c.status.in_(CURRENT), date.is_not(None), or_(tournaments.c.status == "open", date > since)
    query = _SNAPSHOTS.where(*coming, or_(season.is_(None), season.not_in(not_in)), _READABLE)
    return [decode_state(*row) for row in connection.execute(query.order_by(date).limit(most))]


def ids_of(connection: Connection, player: int, *, current: bool) -> list[str]:
    """Return the tournaments that a player has entered, holds a name in or directs, in the order of locking."""
    entered = (
        tournaments.c.code.in_(select(rows.c.tournament).where(rows.c.player == player))
        for rows in (entrants, name_holders)
    )
    query = select(tournaments.c.code).where(or_(*entered, tournaments.c.director == player), _READABLE)
    return list(
        connection.scalars(
            (query.where(tournaments.c.status.in_(CURRENT)) if current else query).order_by(tournaments.c.id)
        )
    )


_RUNNING_FOR = Prepared(
    select(tournaments.c.code, tournaments.c.name)
    .join(entrants)
    .where(entrants.c.player == bindparam("player"), tournaments.c.status == "running")
)


def running_for(connection: Connection, player: int) -> dict[str, str]:
    """Return the names of the running tournaments that a player has entered, by id."""
    return dict(_RUNNING_FOR.rows(connection, {"player": player}))


def count_directed(connection: Connection, director: int) -> int:
    query = select(func.count()).where(tournaments.c.director == director, tournaments.c.status.in_(CURRENT))
    return connection.execute(query).scalar_one()


def finished_by(connection: Connection, player: int, most: int) -> list[tuple[Tournament, int, Placed]]:
    """Return a player's newest finished tournaments, each with their entrant id and their place."""
    own = entrants.c.player == player, entrants.c.rank.is_not(None), _READABLE
    query = _SNAPSHOTS.add_columns(entrants.c.id, *(entrants.c[name] for name in Placed._fields))
    rows = connection.execute(query.join_from(tournaments, entrants).where(*own).order_by(*_LATEST).limit(most))
    return [(decode_state(snapshot, form), id_, Placed(*placed)) for snapshot, form, id_, *placed in rows]


def latest_official(connection: Connection, most: int) -> list[Tournament]:
    """Return the official tournaments that are running or finished, the latest in date first."""
    played = tournaments.c.official_date.is_not(None), tournaments.c.status.in_(("running", "finished")), _READABLE
    return [decode_state(*row) for row in connection.execute(_SNAPSHOTS.where(*played).order_by(*_LATEST).limit(most))]


def count_trophies(connection: Connection, player: int) -> tuple[int, ...]:
    """Count a player's first, second and third places, and consolations won."""
    kinds = (*(entrants.c.rank == rank for rank in (1, 2, 3)), entrants.c.won_consolation)
    counts = select(*(func.count().filter(kind) for kind in kinds)).select_from(entrants)
    return tuple(connection.execute(counts.where(entrants.c.player == player, ~entrants.c.withdrawn)).one())


def announce(connection: Connection, tournament_id: str, player: int, text: str, at: int) -> int:
    players.lock_players(connection, [player])
    row = insert(tournament_announcements).values(tournament=tournament_id, player=player, at=at, text=text)
    return int(connection.execute(row.returning(tournament_announcements.c.id)).scalar_one())


def announcements(connection: Connection, tournament_id: str) -> list[Announcement]:
    """Return a tournament's announcements, newest first."""
    said = tournament_announcements.c
    query = select(*(said[name] for name in Announcement._fields)).where(said.tournament == tournament_id)
    return [Announcement(*row) for row in connection.execute(query.order_by(said.id.desc()))]


def remove_announcement(connection: Connection, announcement: int) -> None:
    connection.execute(delete(tournament_announcements).where(tournament_announcements.c.id == announcement))


def erase(connection: Connection, player: int) -> None:
    connection.execute(delete(tournament_announcements).where(tournament_announcements.c.player == player))
    entrant_rows.erase(connection, player)

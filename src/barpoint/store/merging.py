"""Moving everything that refers to a member with no login over to another record of the same person."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, Select, delete, func, or_, select, update

from barpoint.rules.variant import RatingPool
from barpoint.store import former_names, members, notices, players, ratings
from barpoint.store.db import schema
from barpoint.store.db.database import allow_long_statements
from barpoint.store.db.schema import (
    casual_matches,
    changes,
    entrants,
    ignored,
    name_holders,
    results,
    tables,
    tournament_changes,
    tournaments,
)
from barpoint.store.moderation import links
from barpoint.store.players import Player
from barpoint.table.ratings import FIRST_RATING, NEWCOMER, Standing

_PEOPLE = schema.players.c
_SEATS = (tables.c.white, tables.c.orange, tables.c.invited)
_WITHOUT_KEY = (*_SEATS, tables.c.rematch_by, results.c.opponent, schema.notices.c.opponent, _PEOPLE.merged_into)
"""The columns that hold a player, but have no foreign key to say so."""


class Record(NamedTuple):
    """How much a player has played."""

    results: int
    events: int


def player_columns() -> Iterator[Column[Any]]:
    """Yield every column that a merge moves from one player to the other."""
    for table in schema.metadata.sorted_tables:
        yield from (key.parent for key in table.foreign_keys if key.column is _PEOPLE.id)
    yield from _WITHOUT_KEY


def record_of(connection: Connection, player: int) -> Record:
    counts = (select(func.count()).where(rows.c.player == player).scalar_subquery() for rows in (results, entrants))
    return Record(*connection.execute(select(*counts)).one())


def merged_into(connection: Connection, player: int) -> int | None:
    """Return the record that this one is now part of, if it was merged."""
    kept: int | None = connection.scalar(select(_PEOPLE.merged_into).where(_PEOPLE.id == player))
    return kept


def shared_event(connection: Connection, one: int, other: int) -> str | None:
    """Return the name of a tournament that both players have entered, if there is one."""
    entered = (tournaments.c.code.in_(_events_of(player)) for player in (one, other))
    name: str | None = connection.scalar(select(tournaments.c.name).where(*entered).order_by(tournaments.c.id).limit(1))
    return name


def have_met(connection: Connection, one: int, other: int) -> bool:
    return bool(
        connection.scalar(select(results.c.id).where(results.c.player == one, results.c.opponent == other).limit(1))
    )


def _events_of(player: int) -> Select[Any]:
    return select(entrants.c.tournament).where(entrants.c.player == player)


def lock_events(connection: Connection, player: int) -> None:
    """Lock the tournaments that a player has entered, in the order of locking."""
    query = select(tournaments.c.id).where(tournaments.c.code.in_(_events_of(player))).order_by(tournaments.c.id)
    connection.execute(query.with_for_update(key_share=True)).all()


def merged_standing(connection: Connection, gone: Player, kept: Player) -> tuple[Standing, Standing]:
    """Return the merged record's rating and experience: at its start, and now.

    It starts where `kept` did, unless only `gone` was given a start. Every change of both is added to that.
    """
    query = select(_PEOPLE.id, _PEOPLE.first_rating, _PEOPLE.first_experience).where(_PEOPLE.id.in_([gone.id, kept.id]))
    starts = {id_: Standing(rating, experience) for id_, rating, experience in connection.execute(query)}
    start, dropped = starts[kept.id], starts[gone.id]
    if start == NEWCOMER:
        start, dropped = dropped, start
    return start, Standing(
        kept.rating + gone.rating - dropped.rating, kept.experience + gone.experience - dropped.experience
    )


def merged_ratings(one: dict[RatingPool, float], other: dict[RatingPool, float]) -> dict[RatingPool, float]:
    """Return the merged record's ratings in the pools other than backgammon's, where all start alike."""
    return {pool: one.get(pool, FIRST_RATING) + other.get(pool, FIRST_RATING) - FIRST_RATING for pool in one | other}


def merge(connection: Connection, gone: Player, kept: Player) -> list[str]:
    """Give `kept` all that `gone` has, erase `gone`, and return the ids of the tables that changed.

    The caller has locked both, and has checked that they never met and shared no event. A guest takes the member's
    name.
    """
    allow_long_statements(connection)
    start, _ = merged_standing(connection, gone, kept)
    opponents = connection.scalars(select(results.c.opponent).where(results.c.player == gone.id).distinct()).all()
    table_ids = list(connection.scalars(select(tables.c.id).where(or_(*(seat == gone.id for seat in _SEATS)))))
    _rewrite_ids(connection, gone.id, kept.id, table_ids)
    _drop_what_cannot_move(connection, gone.id, kept.id)
    for column in player_columns():
        connection.execute(update(column.table).where(column == gone.id).values({column.name: kept.id}))
    connection.execute(update(tables).where(tables.c.id.in_(table_ids)).values(stamp=tables.c.stamp + 1))
    _set(connection, gone.id, merged_into=kept.id, tokens=0, held=0)
    ratings.recount(connection, gone.id)
    players.erase(connection, gone.id)
    _set(connection, kept.id, tokens=kept.tokens + gone.tokens, held=kept.held + gone.held)
    _set(connection, kept.id, first_rating=start.rating, first_experience=start.experience)
    if kept.guest:
        players.rename(connection, kept.id, gone.name)
    else:
        former_names.add(connection, kept.id, gone.name)
    _set(connection, kept.id, member=kept.member or gone.member)
    ratings.recount(connection, kept.id)
    ratings.recount_rivals(connection, opponents)  # some may have met both records
    if not kept.unclaimed:
        members.release_held_names(connection, kept.id)
    return table_ids


def _set(connection: Connection, player: int, **values: object) -> None:
    connection.execute(update(schema.players).where(_PEOPLE.id == player).values(values))


def _drop_what_cannot_move(connection: Connection, gone: int, kept: int) -> None:
    links.end_all_of(connection, gone)  # one of them must never open the other record
    notices.erase(connection, gone)
    ratings.leave_other_pools(connection, gone)  # they are counted again from the results
    both = [gone, kept]
    connection.execute(
        delete(casual_matches).where(casual_matches.c.player.in_(both), casual_matches.c.opponent.in_(both))
    )
    # The record is no longer one event's own, to rename or to remove with its entry.
    connection.execute(update(entrants).where(entrants.c.player.in_(both)).values(newcomer=False))
    # A player who is in an event speaks for nobody else in it.
    connection.execute(
        delete(name_holders).where(name_holders.c.player == kept, name_holders.c.tournament.in_(_events_of(gone)))
    )
    ignoring = ignored.alias()
    twice = or_(
        ignored.c.player == kept, ignored.c.player.in_(select(ignoring.c.player).where(ignoring.c.other == kept))
    )
    connection.execute(delete(ignored).where(ignored.c.other == gone, twice))


def _rewrite_ids(connection: Connection, gone: int, kept: int, table_ids: list[str]) -> None:
    """Replace a player's id in the snapshots and events of their tournaments and tables.

    A quotation mark in a JSON string is escaped, so the pattern matches only a field and never anyone's text.
    """
    field = re.compile(rb'("(?:player|invited)":)%d(?=[,}])' % gone)

    def rewrite(column: Column[Any], which: ColumnElement[bool]) -> None:
        key = list(column.table.primary_key)
        for stored, *values in connection.execute(select(column, *key).where(which)).all():
            if (changed := field.sub(rb"\g<1>%d" % kept, stored)) != stored:
                row = (part == value for part, value in zip(key, values, strict=True))
                connection.execute(update(column.table).where(*row).values({column.name: changed}))

    rewrite(tournaments.c.snapshot, tournaments.c.code.in_(_events_of(gone)))
    rewrite(tournament_changes.c.events, tournament_changes.c.tournament.in_(_events_of(gone)))
    rewrite(tables.c.snapshot, tables.c.id.in_(table_ids))
    rewrite(changes.c.events, changes.c.table_id.in_(table_ids))

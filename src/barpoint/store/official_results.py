"""Keeping an official tournament's matches in `results`. Those that were played at a table are there already."""

from collections.abc import Collection, Mapping
from typing import cast

from msgspec.structs import replace
from sqlalchemy import Connection, and_, case, func, select, update

from barpoint.rules.seats import Pair
from barpoint.store import results, tables
from barpoint.store.db import schema
from barpoint.store.results import How, Match
from barpoint.table.state import Over
from barpoint.tournament.state import Pairing, Tournament
from barpoint.tournament.terms import length_of

_ROWS = schema.results.c


def bring_up_to_date(connection: Connection, tournament: Tournament, now: int) -> None:
    """Record what has been decided, and take back what no longer stands.

    If the tournament is or was rated, any change takes back all its matches, and records them again in their order.
    """
    present = recorded(connection, tournament.id)
    wanted = due(connection, tournament, present, now)
    stale = [id_ for id_, match in present.items() if wanted.get(id_) != match]
    fresh = [match for id_, match in wanted.items() if present.get(id_) != match]
    own = _ROWS.tournament == tournament.id
    if (stale or fresh) and any(match.rated for match in (*present.values(), *wanted.values())):
        results.take_back(connection, own)
        fresh = list(wanted.values())
    elif stale:
        results.take_back(connection, and_(own, _ROWS.pairing.in_(stale)))
    results.record(connection, sorted(fresh, key=lambda match: match.at))
    for pairing in at_odds_with_table(connection, tournament):
        _reverse(connection, cast(str, pairing.table))


def at_odds_with_table(connection: Connection, tournament: Tournament) -> list[Pairing]:
    """Return the pairings whose table is recorded with another winner than the one that was ruled."""
    decided = (each for each in tournament.pairings.values() if each.outcome and each.outcome.how == "ruling")
    ruled = {each.table: each for each in decided if each.table}
    if not (ruled and tournament.official):
        return []
    winners = connection.execute(select(_ROWS.table_id, _ROWS.seat).where(_ROWS.table_id.in_(ruled), _ROWS.won))
    return [ruled[table] for table, seat in winners if (seat == "white") != (ruled[table].winner == ruled[table].white)]


def _reverse(connection: Connection, table_id: str) -> None:
    """Give a table's win to its other player. Ratings stay as they were played."""
    own = _ROWS.table_id == table_id
    phase = tables.load(connection, table_id).state.refereed().phase
    assert isinstance(phase, Over)
    how = case((_ROWS.how == "ruling", phase.result.how), else_="ruling")
    connection.execute(update(schema.results).where(own).values(won=~_ROWS.won, how=how))


def move_to_date(connection: Connection, tournament: Tournament) -> None:
    """Move a tournament's matches to its date. They keep their order, and are not rated again."""
    own = _ROWS.tournament == tournament.id
    if (first := connection.scalar(select(func.min(_ROWS.at)).where(own))) is not None:
        connection.execute(update(schema.results).where(own).values(at=_ROWS.at + (tournament.date - first)))


def recorded(connection: Connection, tournament_id: str) -> dict[int, Match]:
    """Return a tournament's recorded matches, by pairing id."""
    query = select(*_ROWS["pairing", "player", "opponent", "won", "at", "length", "how", "rating", "pool"])
    rows = connection.execute(query.where(_ROWS.tournament == tournament_id, _ROWS.seat == "white"))
    return {
        pairing: Match(
            players=Pair(white, orange),
            winner="white" if won else "orange",
            at=at,
            length=length,
            how=how,
            rated=rating is not None,
            pool=pool,
            tournament=tournament_id,
            pairing=pairing,
        )
        for pairing, white, orange, won, at, length, how, rating, pool in rows
    }


def due(connection: Connection, tournament: Tournament, present: Mapping[int, Match], now: int) -> dict[int, Match]:
    """Return the matches that should be recorded, by pairing id.

    Their times are distinct, and so give the order of the results. A corrected result keeps its place in that order.
    """
    if not tournament.official or tournament.status == "cancelled":
        return {}
    rating = tournament.terms.rated_at_the_board and tournament.status == "finished"
    next_time = max([tournament.date if tournament.backdated else now, *(each.at + 1 for each in present.values())])
    matches = {}
    for pairing in _decided_without_table(connection, tournament):
        ids = (cast(int, tournament.entrants[each].player) for each in pairing.entrants)
        earlier = present.get(pairing.id)
        how = _how(tournament, pairing, earlier)
        match = Match(
            players=Pair(*ids),
            winner="white" if pairing.winner == pairing.white else "orange",
            at=next_time,
            length=length_of(tournament, pairing.bracket, pairing.round),
            how=how,
            rated=rating and how == "board",
            pool=tournament.terms.pool,
            tournament=tournament.id,
            pairing=pairing.id,
        )
        matches[pairing.id] = replace(match, at=earlier.at) if earlier else match
        next_time += not earlier
    return matches


def _how(tournament: Tournament, pairing: Pairing, earlier: Match | None) -> How:
    """Tell a match that was played from a mere ruling. One that has a score, or corrects a played match, was played."""
    assert pairing.outcome
    played = pairing.outcome.how == "played" or pairing.outcome.score or (earlier and earlier.how == "board")
    return "board" if played and not tournament.terms.online else "ruling"


def _decided_without_table(connection: Connection, tournament: Tournament) -> Collection[Pairing]:
    contested = [pairing for pairing in tournament.pairings.values() if pairing.contested]
    if not tournament.terms.online:
        return contested
    ruled = [pairing for pairing in contested if pairing.outcome and pairing.outcome.how == "ruling"]
    seated = [pairing.table for pairing in ruled if pairing.table]
    settled = set(connection.scalars(select(_ROWS.table_id).where(_ROWS.table_id.in_(seated))) if seated else ())
    return [pairing for pairing in ruled if pairing.table not in settled]

"""A league's tables, and the divisions that they give its next season."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import Connection

from barpoint.club.names import LONGEST_TITLE, clean_title
from barpoint.club.schemas.seasons import Division, DivisionStanding, NextSeason, ProposedDivision, ProposedPlayer
from barpoint.errors import Invalid, NotNow
from barpoint.messages import tr
from barpoint.season import promotion
from barpoint.season.promotion import Move, Row
from barpoint.store import seasons, tournaments
from barpoint.store.seasons import Participant, Season
from barpoint.tournament.standings import Standing, standings
from barpoint.tournament.state import Tournament


class _Table(NamedTuple):
    """A division, with its standings by player from the top."""

    tournament: Tournament
    standings: dict[int, Standing]

    def rows(self, people: dict[int, Participant]) -> list[Row]:
        return [Row(player, row.rank, row.placed, people[player].gone) for player, row in self.standings.items()]


def _tables(connection: Connection, season: Season) -> list[_Table]:
    return [
        _Table(each, {player: row for row in standings(each) if (player := each.entrants[row.entrant].player)})
        for each in (tournaments.load(connection, event.id) for event in seasons.events(connection, season))
    ]


def full_name(league: str, division: str) -> str:
    """Return the name of a division's tournament. It begins with the league's, if there is room."""
    try:
        name = f"{league}: {clean_title(division)}"
    except Invalid as refusal:
        detail = tr("A division's name: {problem}", problem=refusal.detail)
        raise Invalid(refusal.code, detail, field="divisions") from None
    return name if len(name) <= LONGEST_TITLE else division


def _own_name(season: Season, division: Tournament) -> str:
    return division.name.removeprefix(f"{season.name}: ")


def check_league(season: Season) -> int:
    """Return how many players a league moves up and down, or refuse a season that is no league."""
    if season.terms.move is None:
        raise NotNow("not_a_league", tr("This season is not a league."))
    return season.terms.move


def division_views(connection: Connection, season: Season, following: Season | None) -> list[Division]:
    """Return a league's tables. Once a season follows it, they show who really moved."""
    tables, people = _tables(connection, season), seasons.participants(connection, season.id)
    rows = [table.rows(people) for table in tables]
    if following:
        moves = promotion.moves_made(rows, seasons.players_by_division(connection, following.id))
    else:
        moves = promotion.moves(rows, check_league(season))
    return [_division(season, table, own, people) for table, own in zip(tables, moves, strict=True)]


def _division(season: Season, table: _Table, moves: list[Move], people: dict[int, Participant]) -> Division:
    tournament = table.tournament
    decided = Counter(each for pairing in tournament.pairings.values() if pairing.outcome for each in pairing.entrants)
    rows = [
        DivisionStanding(
            rank=row.rank,
            player=player,
            name=people[player].name,
            wins=row.wins,
            losses=row.losses,
            to_play=len(tournament.entrants) - 1 - decided[row.entrant],
            placed=row.placed,
            moves=move.direction if decided else None,
            tied=move.tied and bool(decided),
        )
        for (player, row), move in zip(table.standings.items(), moves, strict=True)
    ]
    return Division(
        event=tournament.id,
        name=_own_name(season, tournament),
        status=tournament.status,
        terms=tournament.terms,
        standings=rows,
    )


def next_season(connection: Connection, season_id: str, move: int | None) -> NextSeason:
    """Propose the next season's divisions, moving `move` players, or as many as the league's terms say."""
    season = seasons.load(connection, season_id)
    usual = check_league(season)
    tables = _tables(connection, season)
    people = seasons.participants(connection, season_id, tables[0].tournament.terms.pool) if tables else {}
    following = promotion.next_divisions([table.rows(people) for table in tables], usual if move is None else move)
    divisions = [
        ProposedDivision(_own_name(season, table.tournament), [_proposed(row, own, people) for row, own in rows])
        for table, rows in zip(tables, following, strict=True)
    ]
    return NextSeason(divisions, all(table.tournament.over for table in tables))


def _proposed(row: Row, move: Move, people: dict[int, Participant]) -> ProposedPlayer:
    name, rating, _ = people[row.player]
    return ProposedPlayer(
        player=row.player, name=name, rating=rating, moved=move.direction, tied=move.tied, withdrew=not row.placed
    )

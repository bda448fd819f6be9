"""Tournaments in lists: the club's, and those on a player's profile."""

from msgspec.structs import asdict
from sqlalchemy import Connection

from barpoint.club.schemas.tournaments import ListedTournament, Placing, TournamentList, Trophies
from barpoint.club.tournaments.views import heading
from barpoint.store import players, tournaments
from barpoint.tournament.state import Status

PAGE = 20


def listing(
    connection: Connection, statuses: tuple[Status, ...], before: int | None, player: int | None
) -> TournamentList:
    found = tournaments.newest(connection, statuses, before, PAGE + 1)
    directors = players.people_of(connection, [tournament.director for _, tournament in found])
    listed = [
        ListedTournament(
            **asdict(heading(tournament, directors[tournament.director])),
            entered=tournament.entrant_of(player) is not None,
        )
        for _, tournament in found[:PAGE]
    ]
    return TournamentList(listed, found[PAGE - 1][0] if len(found) > PAGE else None)


def trophies_of(connection: Connection, player: int) -> Trophies:
    return Trophies(*tournaments.count_trophies(connection, player))


def placings_of(connection: Connection, player: int) -> list[Placing]:
    return [
        Placing(
            id=tournament.id,
            name=tournament.name,
            format=tournament.terms.format,
            at=tournament.date,
            entrant_count=len(tournament.entrants),
            prize=tournament.prizes.get(entrant, 0),
            **placed._asdict(),
        )
        for tournament, entrant, placed in tournaments.finished_by(connection, player, PAGE)
    ]

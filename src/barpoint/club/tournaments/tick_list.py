"""The roster as a moderator ticks it at the start of an evening."""

from sqlalchemy import Connection

from barpoint.club.schemas.tournaments import Candidate, Candidates
from barpoint.name_keys import name_key
from barpoint.store import entrants, tournaments
from barpoint.tournament.state import Tournament

_LOOKED_AT = 10


def candidates(connection: Connection, tournament_id: str, after: str | None) -> Candidates:
    """List the members, with those of the tournament `after` first."""
    tournament = tournaments.load(connection, tournament_id)
    previous = tournaments.load(connection, after) if after else _previous(connection, tournament)
    came = {entrant.player for entrant in previous.entrants.values()} if previous else set()
    members = entrants.members_by_last_entry(connection, tournament.terms.pool)
    listed = [Candidate(*row, came_last=row[0] in came) for row in members]
    regulars = sorted((each for each in listed if each.came_last), key=lambda each: name_key(each.name))
    return Candidates(regulars + [each for each in listed if not each.came_last])


def _previous(connection: Connection, tournament: Tournament) -> Tournament | None:
    """Return the latest official tournament that was played, if possible one of the same name, or else venue."""
    return max(
        (each for each in tournaments.latest_official(connection, _LOOKED_AT) if each.id != tournament.id),
        key=lambda each: (each.name == tournament.name, each.terms.venue == tournament.terms.venue, each.date),
        default=None,
    )

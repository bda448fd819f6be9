"""Reading everything that a tournament's view is made from."""

from typing import NamedTuple

from sqlalchemy import Connection

from barpoint.store import entrants, players, recordings, seasons, tournaments
from barpoint.store.entrants import Listed, Roster
from barpoint.store.moderation import members
from barpoint.store.players import Person
from barpoint.store.reviews import ReviewStatus
from barpoint.store.seasons import Season
from barpoint.store.tournaments import Announcement
from barpoint.table.state import Table
from barpoint.tournament.state import Tournament

_JUST_LEFT = Listed("", None, None, guest=False, moderator=False, rating=None)
"""Stands for an entrant who left between two statements of a read that does not see one moment."""


class Snapshot(NamedTuple):
    """Everything read from the database to show a tournament."""

    tournament: Tournament
    tables: dict[int, Table]
    roster: Roster
    director: Person
    moderators: list[int]
    reviews: dict[str | None, ReviewStatus]
    announcements: list[Announcement]
    season: Season | None
    records: dict[int, str]


def read_snapshot(connection: Connection, tournament_id: str) -> Snapshot:
    tournament = tournaments.load(connection, tournament_id)
    rows = entrants.roster(connection, tournament_id, tournament.terms.pool)
    roster = {id_: rows.get(id_, _JUST_LEFT) for id_ in tournament.entrants}
    return Snapshot(
        tournament,
        tournaments.undecided_tables(connection, tournament),
        roster,
        players.people_of(connection, [tournament.director])[tournament.director],
        moderators_for(connection, roster),
        tournaments.review_statuses(connection, tournament),
        tournaments.announcements(connection, tournament_id),
        seasons.find(connection, tournament.terms.season) if tournament.terms.season else None,
        recordings.attached_to(connection, tournament),
    )


def moderators_for(connection: Connection, roster: Roster) -> list[int]:
    """Return the club's moderators if one of them is entered. Otherwise they do not matter, and none are read."""
    return members.moderators(connection) if any(listed.moderator for listed in roster.values()) else []

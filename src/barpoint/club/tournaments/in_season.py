"""A tournament as an event of a season: whether it may be one, and the points that it gave."""

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.authority import Authority
from barpoint.club.caller import Caller
from barpoint.club.schemas.seasons import NamedSeason
from barpoint.errors import Invalid, NotNow
from barpoint.messages import tr
from barpoint.season.points import event_points, finishes
from barpoint.store import seasons
from barpoint.store.seasons import Season
from barpoint.tournament.state import Tournament, TournamentTerms

MOST_EVENTS = 200
MOST_DIVISIONS = 16


def named(season: Season) -> NamedSeason:
    return NamedSeason(id=season.id, name=season.name, league=season.terms.league, closed=season.closed)


def check_new(connection: Connection, caller: Caller, tournament: Tournament) -> None:
    """Refuse a new tournament that cannot be in the season that it names."""
    if tournament.terms.season:
        permissions.check_moderate(caller.player, by_key=caller.by_key)
        _join(connection, tournament.terms.season, tournament.terms)


def check_edit(connection: Connection, caller: Caller, tournament: Tournament, terms: TournamentTerms) -> None:
    """Refuse new terms that do not fit their season, and log a tournament's leaving one season and joining another."""
    old, new = tournament.terms.season, terms.season
    if old == new:
        if new and terms.format != tournament.terms.format:
            _check_format(seasons.load(connection, new), terms)
        return
    permissions.check_moderate(caller.player, by_key=caller.by_key)
    if not tournament.official:
        detail = tr("Only an official event, which a moderator created, can be in a season.")
        raise NotNow("not_official", detail, field="season")
    by = Authority(caller.player.id, "")
    if old:
        left = seasons.load(connection, old)
        _check_not_closed(left)
        by.log(connection, "season_event_removed", tournament=tournament.id, earlier=left.name)
    if new:
        by.log(connection, "season_event_added", tournament=tournament.id, earlier=_join(connection, new, terms).name)


def _join(connection: Connection, season_id: str, terms: TournamentTerms) -> Season:
    """Lock and return a season, after checking that it can take one more event on these terms."""
    if not (season := seasons.find(connection, season_id, lock=True)):
        raise Invalid("bad_option", tr("There is no such season."), field="season")
    _check_not_closed(season)
    _check_format(season, terms)
    count = len(seasons.events(connection, season))
    if season.terms.league and count >= MOST_DIVISIONS:
        raise NotNow(
            "season_full", tr("A league can have at most {most} divisions.", most=MOST_DIVISIONS), field="season"
        )
    if count >= MOST_EVENTS:
        raise NotNow("season_full", tr("A season can have at most {most} events.", most=MOST_EVENTS), field="season")
    return season


def _check_not_closed(season: Season) -> None:
    if season.closed:
        detail = tr("The season {name} is closed. Reopen it to change its events.", name=season.name)
        raise NotNow("season_closed", detail, field="season")


def _check_format(season: Season, terms: TournamentTerms) -> None:
    if season.terms.league and terms.format != "round_robin":
        raise Invalid("bad_option", tr("A league's division must be a round robin."), field="format")


def points_given(tournament: Tournament, season: Season | None) -> dict[int, float]:
    """Return the season's points by entrant id. There are none before the end, or in a league."""
    if not season or season.terms.league or tournament.status != "finished":
        return {}
    field = finishes(tournament)
    return dict(zip(field, map(float, event_points(season.terms.points, list(field.values()))), strict=True))

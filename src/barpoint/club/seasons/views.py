"""Working out a season's table from its events."""

from fractions import Fraction

from msgspec.structs import asdict
from sqlalchemy import Connection

from barpoint.club.paging import PAGE
from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.seasons import EventShare, ListedSeason, SeasonEvent, SeasonList, SeasonStanding, SeasonView
from barpoint.club.seasons.divisions import division_views
from barpoint.club.tournaments.in_season import named
from barpoint.season.points import Finish, as_number, event_points, table
from barpoint.season.state import Points
from barpoint.store import seasons, sizes
from barpoint.store.seasons import Event, Season


def read(season_id: str) -> Read[SeasonView]:
    return Read.together(_view, season_id).sized_by(sizes.of_season, season_id).opened_often()


def _view(connection: Connection, season_id: str) -> SeasonView:
    season = seasons.load(connection, season_id)
    terms, events = season.terms, seasons.events(connection, season)
    previous = seasons.find(connection, season.previous) if season.previous else None
    following = seasons.following(connection, season.id) if terms.league else None
    return SeasonView(
        **asdict(named(season)),
        points=None if terms.league else terms.points,
        best=terms.best,
        move=terms.move,
        events=[SeasonEvent(**event._asdict()) for event in events],
        standings=[] if terms.league else _standings(connection, season, events),
        divisions=division_views(connection, season, following) if terms.league else [],
        previous=named(previous) if previous else None,
        following=named(following) if following else None,
    )


def _standings(connection: Connection, season: Season, events: list[Event]) -> list[SeasonStanding]:
    """Return the table of points. Those who share a rank are in the order of their names."""
    finishes, people = seasons.finishes(connection, season.id), seasons.participants(connection, season.id)
    ids = [event.id for event in events]
    earned = [_by_player(season.terms.points, finishes.get(id_, [])) for id_ in ids]
    rows = (
        SeasonStanding(
            rank=rank,
            player=player,
            name=people[player].name,
            points=as_number(points),
            shares=[
                EventShare(ids[index], as_number(earned[index][player]), counts) for index, counts in counted.items()
            ],
        )
        for rank, player, points, counted in table(earned, season.terms.best)
    )
    return sorted(rows, key=lambda row: (row.rank, row.name.casefold(), row.player))


def _by_player(points: Points, field: list[tuple[int | None, Finish]]) -> dict[int, Fraction]:
    earned = event_points(points, [finish for _, finish in field])
    return {player: own for (player, _), own in zip(field, earned, strict=True) if player}


def listing(connection: Connection, closed: bool | None, before: int | None) -> SeasonList:
    found = seasons.newest(connection, closed, before, PAGE + 1)
    page = [listed(season, count) for _, season, count in found[:PAGE]]
    return SeasonList(page, found[PAGE - 1][0] if len(found) > PAGE else None)


def listed(season: Season, event_count: int) -> ListedSeason:
    return ListedSeason(**asdict(named(season)), event_count=event_count)

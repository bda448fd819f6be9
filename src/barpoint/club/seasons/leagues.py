"""Setting up a league with its divisions, starting it, and proposing its next season."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.authority import Authority
from barpoint.club.caller import Caller
from barpoint.club.ids import new_id
from barpoint.club.names import clean_title, shown_name
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.seasons import NextSeason, SeasonView
from barpoint.club.seasons import divisions, service, views
from barpoint.club.tables.dispatcher import Committed, Dispatcher
from barpoint.club.tournaments.changes import Changes, only
from barpoint.club.tournaments.service import Tournaments, new_tournament
from barpoint.errors import Forbidden, Invalid, NotNow
from barpoint.messages import tr
from barpoint.season.state import SeasonTerms
from barpoint.store import members, players, seasons, sizes, tournaments
from barpoint.store.db.database import Database
from barpoint.store.seasons import Season
from barpoint.store.tables import Moment
from barpoint.tournament.commands import Enter
from barpoint.tournament.state import Tournament, TournamentTerms


class NewDivision(NamedTuple):
    name: str
    players: Sequence[int]


class NewLeague(NamedTuple):
    name: str
    move: int
    divisions: Sequence[NewDivision]
    terms: TournamentTerms
    """Those of every division."""
    starts_at: int | None
    previous: str | None


class Leagues:
    def __init__(self, database: Database, dispatcher: Dispatcher, events: Tournaments, caps: Limits) -> None:
        self._database = database
        self._dispatcher = dispatcher
        self._events = events
        self._caps = caps

    async def create(self, caller: Caller, league: NewLeague) -> Read[SeasonView]:
        """Create a league and its divisions with their players: all of it, or nothing. It waits to be started."""
        by = service.moderator(caller)
        season = Season(new_id(), clean_title(league.name), SeasonTerms(move=league.move), previous=league.previous)
        terms = replace(league.terms, season=season.id)
        made = [
            new_tournament(caller, divisions.full_name(season.name, each.name), terms, league.starts_at)
            for each in league.divisions
        ]
        await self._caps.spend(limits.NEW_TOURNAMENTS, caller.player.id)

        def work(connection: Connection, now: Moment) -> list[Committed]:
            if league.previous:
                _follow(connection, by, league.previous)
            service.add(connection, by, season)
            _admit(connection, caller, made[0][0], league.divisions)
            for (tournament, events), division in zip(made, league.divisions, strict=True):
                tournaments.create(connection, tournament, events)
                entering = only(Enter(tuple(division.players)))
                Changes(self._dispatcher).make(connection, tournament.id, entering, now, caller.player.id)
            return []

        await self._dispatcher.transact_all(work)
        return views.read(season.id)

    async def start(self, season_id: str, caller: Caller) -> Read[SeasonView]:
        """Start every division that has not started."""
        service.moderator(caller)
        for event_id in await self._database.read(_to_start, season_id):
            await self._events.start(event_id, caller, None)
        return views.read(season_id)

    def next_season(self, season_id: str, caller: Caller, move: int | None) -> Read[NextSeason]:
        service.moderator(caller)
        return Read.together(divisions.next_season, season_id, move).sized_by(sizes.of_season, season_id)


def _follow(connection: Connection, by: Authority, season_id: str) -> None:
    """Close the season that a new one follows, after checking that none follows it yet."""
    previous = seasons.load(connection, season_id, lock=True)
    divisions.check_league(previous)
    if following := seasons.following(connection, season_id):
        raise NotNow("already_followed", tr("This league's next season is already {name}.", name=following.name))
    service.set_closed(connection, by, previous, closed=True)


def _admit(connection: Connection, caller: Caller, like: Tournament, new: Sequence[NewDivision]) -> None:
    """Put the divisions' players on the roster, after checking that each can play in a tournament `like` this one."""
    ids, seen = [player for division in new for player in division.players], set()
    players.lock_players(connection, [caller.player.id, *ids])
    for player in (players.by_id(connection, id_) for id_ in ids):
        name = shown_name(player.name, bot=False)
        if player.id in seen:
            raise Invalid("bad_option", tr("{name} is in this list twice.", name=name), field="divisions")
        seen.add(player.id)
        try:
            permissions.check_be_entered(connection, like, player, caller.player.id)
        except Forbidden as refusal:
            detail = tr("“{line}”: {problem}", line=name, problem=refusal.detail)
            raise Forbidden(refusal.code, detail, field="divisions") from None
    members.admit(connection, ids)


def _to_start(connection: Connection, season_id: str) -> list[str]:
    """Return the divisions that have not started. One with too few players refuses them all: it would be cancelled."""
    season = seasons.load(connection, season_id)
    divisions.check_league(season)
    waiting = [event for event in seasons.events(connection, season) if event.status == "open"]
    if short := next((event for event in waiting if event.entrant_count < 2), None):
        raise NotNow("too_few", tr("{name} needs at least two players.", name=short.name))
    return [event.id for event in waiting]

"""Creating, editing, closing and deleting seasons. Only moderators do, and each act is logged."""

from collections.abc import Callable

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.authority import Authority
from barpoint.club.caller import Caller
from barpoint.club.ids import new_id
from barpoint.club.names import clean_title
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.readers import Read
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.seasons import ClubLead, SeasonList, SeasonView
from barpoint.club.schemas.sharing import Shared
from barpoint.club.seasons import views
from barpoint.club.seasons.lead import lead
from barpoint.club.tournaments.changes import Change
from barpoint.club.tournaments.running import Running
from barpoint.errors import NotNow
from barpoint.messages import tr
from barpoint.season.state import SeasonTerms
from barpoint.store import embeds, seasons
from barpoint.store.db.database import Database
from barpoint.store.seasons import Season
from barpoint.tournament.commands import Edit
from barpoint.tournament.state import Tournament

MOST_OPEN = 20
"""So that one page lists all the seasons that an event can join."""


class Seasons:
    def __init__(self, database: Database, running: Running, caps: Limits) -> None:
        self._database = database
        self._running = running
        self._caps = caps

    def view(self, season_id: str) -> Read[SeasonView]:
        return views.read(season_id)

    async def lead(self) -> ClubLead:
        return await self._database.read(lead, wall_ms())

    async def page(self, closed: bool | None, before: int | None) -> SeasonList:
        return await self._database.read(views.listing, closed, before)

    async def create(self, caller: Caller, name: str, terms: SeasonTerms) -> Read[SeasonView]:
        by, season = moderator(caller), Season(new_id(), clean_title(name), terms)
        await self._caps.spend(limits.NEW_TOURNAMENTS, caller.player.id)
        await self._database.write(add, by, season)
        return self.view(season.id)

    async def edit(
        self,
        season_id: str,
        caller: Caller,
        name: str | None,
        edited: Callable[[SeasonTerms], SeasonTerms],
        closed: bool | None,
    ) -> Read[SeasonView]:
        """Give a season the terms that `edited` makes of its own, and a name or `closed` unless they are None."""
        by = moderator(caller)
        await self._caps.spend(limits.TOURNAMENT_CHANGES, caller.player.id)

        def work(connection: Connection) -> None:
            old = seasons.load(connection, season_id, lock=True)
            new = old._replace(name=old.name if name is None else clean_title(name), terms=edited(old.terms))
            if new != old:
                seasons.save(connection, new)
                by.log(connection, "season_edit", detail=new.name, earlier=old.name if old.name != new.name else None)
            if closed is not None:
                set_closed(connection, by, new, closed=closed)

        await self._database.write(work)
        return self.view(season_id)

    async def delete(self, season_id: str, caller: Caller) -> None:
        """Delete a season, and keep its events. It is closed first, so that none joins while they leave one by one."""
        by = moderator(caller)

        def close(connection: Connection) -> list[str]:
            seasons.save(connection, seasons.load(connection, season_id, lock=True)._replace(closed=True))
            return seasons.event_ids(connection, season_id)

        def leave(connection: Connection, event: Tournament) -> Change:
            leaving = Edit(event.name, replace(event.terms, season=None), event.starts_at)
            return Change([leaving] if event.terms.season == season_id else [])

        def remove(connection: Connection) -> None:
            season = seasons.load(connection, season_id, lock=True)
            if seasons.event_ids(connection, season_id):
                raise NotNow("season_changed", tr("An event has just been added to this season. Try again."))
            seasons.remove(connection, season_id)
            embeds.revoke(connection, Shared("season", season_id).page)
            by.log(connection, "season_delete", detail=season.name)

        for event_id in await self._database.write(close):
            await self._running.change(event_id, leave, caller.player.id)
        await self._database.write(remove)


def moderator(caller: Caller) -> Authority:
    """Return the caller as the log names them, or refuse anyone who may not moderate."""
    permissions.check_moderate(caller.player, by_key=caller.by_key)
    return Authority(caller.player.id, "")


def add(connection: Connection, by: Authority, season: Season) -> None:
    _check_room(connection)
    seasons.create(connection, season)
    by.log(connection, "season_create", detail=season.name)


def set_closed(connection: Connection, by: Authority, season: Season, *, closed: bool) -> None:
    if closed == season.closed:
        return
    if not closed:
        _check_room(connection)
    seasons.save(connection, season._replace(closed=closed))
    by.log(connection, "season_close" if closed else "season_reopen", detail=season.name)


def _check_room(connection: Connection) -> None:
    if seasons.count_open(connection) >= MOST_OPEN:
        detail = tr("At most {most} seasons can be open at once. Close one first.", most=MOST_OPEN)
        raise NotNow("too_many_seasons", detail)

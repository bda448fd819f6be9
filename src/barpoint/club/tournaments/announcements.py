"""What a director or a moderator tells a whole tournament."""

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.caller import Caller
from barpoint.club.names import clean_message
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.quotas import Quotas
from barpoint.club.runtime.readers import Read
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.tournaments import TournamentView
from barpoint.club.tournaments import news
from barpoint.club.tournaments.acting import Acting
from barpoint.club.tournaments.changes import Change
from barpoint.club.tournaments.running import Running
from barpoint.errors import NotFound
from barpoint.messages import tr
from barpoint.store import tournaments
from barpoint.tournament.state import Tournament


class Announcements:
    def __init__(self, running: Running, caps: Limits, quotas: Quotas) -> None:
        self._running = running
        self._caps = caps
        self._quotas = quotas

    async def add(self, tournament_id: str, caller: Caller, typed: str) -> Read[TournamentView]:
        permissions.check_speak(caller.player, wall_ms())
        text, author = clean_message(typed), caller.player.id

        def plan(connection: Connection, tournament: Tournament) -> Change:
            acting = Acting(connection, tournament, caller, text)
            acting.direct("tournament_other")
            self._caps.check(limits.TOURNAMENT_ANNOUNCEMENTS, len(tournaments.announcements(connection, tournament_id)))
            id_ = tournaments.announce(connection, tournament_id, author, text, wall_ms())
            reached = (acting.roster[entrant].reached_at for entrant in tournament.remaining)
            told = [player for player in reached if player and player != author]
            news.notify(connection, tournament_id, told, news.News("announcement"), id_)
            return Change(beside_state=True)

        await self._caps.spend(limits.CHAT, author)
        await self._running.spend(caller)
        with self._quotas.using(limits.DAILY_CHAT, author):
            await self._running.change(tournament_id, plan, author)
        return self._running.view(tournament_id, caller)

    async def remove(self, tournament_id: str, caller: Caller, id_: int, reason: str | None) -> Read[TournamentView]:
        def plan(acting: Acting) -> Change:
            permissions.check_direct(acting.role)
            said = tournaments.announcements(acting.connection, tournament_id)
            if not (found := next((each for each in said if each.id == id_), None)):
                raise NotFound("not_found", tr("There is no such announcement."))
            acting.log("tournament_removal", found.player, earlier=found.text)
            tournaments.remove_announcement(acting.connection, id_)
            return Change(beside_state=True)

        return await self._running.submit(tournament_id, caller, plan, reason)

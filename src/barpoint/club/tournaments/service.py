"""Creating, editing, starting and cancelling tournaments, and the way to all else that is done to them."""

from collections.abc import Callable

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.caller import Caller
from barpoint.club.ids import new_id
from barpoint.club.names import clean_title
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.quotas import Quotas
from barpoint.club.runtime.readers import Read, Readers
from barpoint.club.runtime.timekeeper import Timekeeper, wall_ms
from barpoint.club.schemas.tournaments import Candidates, TournamentList, TournamentView
from barpoint.club.tables.dispatcher import Dispatcher
from barpoint.club.tournaments import in_season, listings, tick_list
from barpoint.club.tournaments.acting import Acting
from barpoint.club.tournaments.announcements import Announcements
from barpoint.club.tournaments.changes import Change
from barpoint.club.tournaments.entering import Entering
from barpoint.club.tournaments.entrants import Entrants
from barpoint.club.tournaments.matches import Matches
from barpoint.club.tournaments.running import Running
from barpoint.errors import Invalid
from barpoint.messages import tr
from barpoint.store import lobby, sizes, tournaments
from barpoint.store.db.database import Database
from barpoint.store.ledger import DAY_MS
from barpoint.tournament.commands import Cancel, Edit, Start
from barpoint.tournament.events import Created, first_state
from barpoint.tournament.state import Status, Tournament, TournamentTerms
from barpoint.tournament.terms import check_official, check_terms, is_past

_FURTHEST_START_MS = 366 * DAY_MS
_EARLIEST_DATE_MS = 946_684_800_000  # this also refuses a time that was sent in seconds


class Tournaments:
    def __init__(
        self,
        database: Database,
        readers: Readers,
        dispatcher: Dispatcher,
        keeper: Timekeeper,
        caps: Limits,
        quotas: Quotas,
        draw_secret: Callable[[], bytes],
    ) -> None:
        self._database = database
        self._readers = readers
        self._caps = caps
        self._quotas = quotas
        self.running = running = Running(database, readers, dispatcher, keeper, caps, quotas, draw_secret)
        self.view = running.view
        self.entering = Entering(running, readers)
        self.entrants = Entrants(running)
        self.matches = Matches(database, running, dispatcher)
        self.announcements = Announcements(running, caps, quotas)

    async def check_exists(self, tournament_id: str) -> None:
        await self._database.read(tournaments.check_exists, tournament_id)

    async def page(self, statuses: tuple[Status, ...], before: int | None, caller: Caller | None) -> TournamentList:
        listing = Read.of(listings.listing, statuses, before, caller.player.id if caller else None)
        listing = listing.sized_by(sizes.of_tournaments, statuses, before, listings.PAGE + 1)
        return await self._readers.value_of(listing.opened_often())

    def candidates(self, tournament_id: str, caller: Caller, after: str | None) -> Read[Candidates]:
        permissions.check_moderate(caller.player, by_key=False)
        return Read.together(tick_list.candidates, tournament_id, after).sized_by(sizes.of_roster).opened_often()

    async def create(
        self, caller: Caller, name: str, terms: TournamentTerms, starts_at: int | None
    ) -> Read[TournamentView]:
        director, (tournament, events) = caller.player.id, new_tournament(caller, name, terms, starts_at)
        await self._caps.spend(limits.NEW_TOURNAMENTS, director)

        def work(connection: Connection) -> None:
            in_season.check_new(connection, caller, tournament)
            lobby.lock_player(connection, director)
            self._caps.check(limits.DIRECTED_TOURNAMENTS, tournaments.count_directed(connection, director))
            tournaments.create(connection, tournament, events)

        with self._quotas.using(limits.DAILY_TOURNAMENT_CHANGES, director):
            await self._database.write(work)
        return self.view(tournament.id, caller)

    async def edit(
        self, tournament_id: str, caller: Caller, edited: Callable[[Tournament], Edit], reason: str | None
    ) -> Read[TournamentView]:
        """Change a tournament's name, terms or start to what `edited` makes of the present ones."""

        def plan(acting: Acting) -> Change:
            permissions.check_direct(acting.role)
            tournament, now = acting.tournament, wall_ms()
            name, terms, starts_at = edited(tournament)
            if renamed := name != tournament.name:
                permissions.check_speak(acting.player, now)
                name = clean_title(name)
            if tournament.status == "open":
                _check_entrants_fit(acting, terms)
            if starts_at != tournament.starts_at and (tournament.status == "open" or is_past(starts_at, now)):
                _check_start(starts_at, now)
            in_season.check_edit(acting.connection, caller, tournament, terms)
            acting.log("tournament_edit", earlier=tournament.name if renamed else None)
            return Change([Edit(name, terms, starts_at)])

        return await self.running.submit(tournament_id, caller, plan, reason)

    async def start(self, tournament_id: str, caller: Caller, reason: str | None) -> Read[TournamentView]:
        def plan(acting: Acting) -> Change:
            acting.direct("tournament_start")
            return Change([Start()])

        return await self.running.submit(tournament_id, caller, plan, reason)

    async def cancel(self, tournament_id: str, caller: Caller, reason: str | None) -> Read[TournamentView]:
        def plan(acting: Acting) -> Change:
            acting.direct("tournament_cancel", concerned=() if acting.tournament.over else acting.tournament.entrants)
            return Change([Cancel(by_moderator=not acting.is_director)])

        return await self.running.submit(tournament_id, caller, plan, reason)


def new_tournament(
    caller: Caller, name: str, terms: TournamentTerms, starts_at: int | None
) -> tuple[Tournament, list[Created]]:
    """Return a tournament that the caller directs and the events that make it, or refuse it. Nothing is stored."""
    permissions.check_create_tournament(caller.player)
    director, now = caller.player.id, wall_ms()
    permissions.check_speak(caller.player, now)
    check_terms(terms)
    _check_start(starts_at, now)
    official = permissions.may_moderate(caller.player, by_key=caller.by_key)
    events = [Created(clean_title(name), director, terms, now, starts_at, official, is_past(starts_at, now))]
    tournament = first_state(new_id(), events)
    check_official(tournament)
    return tournament, events


def _check_start(starts_at: int | None, now: int) -> None:
    if starts_at is not None and starts_at < _EARLIEST_DATE_MS:
        raise Invalid("bad_option", tr("The date cannot be before the year 2000."), field="starts_at")
    if starts_at is not None and starts_at > now + _FURTHEST_START_MS:
        raise Invalid("bad_option", tr("The start must be in the future, and within a year."), field="starts_at")


def _check_entrants_fit(acting: Acting, terms: TournamentTerms) -> None:
    """Refuse to make a tournament rated once a guest has entered."""
    for listed in acting.roster.values():
        if terms.rated and listed.guest:
            raise Invalid("bad_option", permissions.guest_in_rated(listed.name).detail, field="rated")

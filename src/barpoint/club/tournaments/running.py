"""Carrying out changes to tournaments, for callers within their limits and for the server itself."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from barpoint.club.caller import Caller
from barpoint.club.notices import writing
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.quotas import Quotas
from barpoint.club.runtime.readers import Read, Readers
from barpoint.club.runtime.timekeeper import Timekeeper, wall_ms
from barpoint.club.schemas.tournaments import TournamentView
from barpoint.club.tables.dispatcher import Committed, Dispatcher
from barpoint.club.tournaments import views
from barpoint.club.tournaments.acting import Acting
from barpoint.club.tournaments.changes import Change, Changes, Made, Plan, only
from barpoint.errors import Unavailable
from barpoint.store import sizes, tables, tournaments
from barpoint.store.db.database import Database
from barpoint.store.jobs import Notify, TellOfPairings
from barpoint.store.tables import Moment
from barpoint.tournament import swiss
from barpoint.tournament.commands import CatchUp, PairRound
from barpoint.tournament.state import Tournament

_STARTED_AT_ONCE = 20


class Running:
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
        self._dispatcher = dispatcher
        self._keeper = keeper
        self._caps = caps
        self._quotas = quotas
        self._draw_secret = draw_secret
        self._changes = Changes(dispatcher, draw_secret)
        self._searching: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def view(self, tournament_id: str, caller: Caller | None) -> Read[TournamentView]:
        player, by_key = (caller.player, caller.by_key) if caller else (None, False)
        view = Read.together(views.view_for, tournament_id, self._keeper.now(), player, by_key=by_key)
        return view.sized_by(sizes.of_tournament, tournament_id).opened_often()

    async def submit(
        self, tournament_id: str, caller: Caller, plan: Callable[[Acting], Change], reason: str | None = None
    ) -> Read[TournamentView]:
        """Make the change that a caller asks for, and return their view after it. `reason` is for a moderator's log."""

        def as_caller(connection: Connection, tournament: Tournament) -> Change:
            return plan(Acting(connection, tournament, caller, reason))

        await self.spend(caller)
        made = await self.change(tournament_id, as_caller, caller.player.id)
        # A correction can call off a whole round's tables, and open as many again.
        self.charge(caller, max(1, len(made.ended), made.named))
        with suppress(Unavailable):  # the change stands, and the outbox will pair the round
            await self._pair_swiss(made.tournament)
        return self.view(tournament_id, caller)

    async def spend(self, caller: Caller) -> None:
        """Count a request against the caller's hourly limit, and refuse it if they are past their daily one."""
        await self._caps.spend(limits.TOURNAMENT_CHANGES, caller.player.id)
        self._quotas.check(limits.DAILY_TOURNAMENT_CHANGES, caller.player.id)

    def charge(self, caller: Caller, changes: int) -> None:
        self._quotas.charge(limits.DAILY_TOURNAMENT_CHANGES, caller.player.id, changes)

    async def change(self, tournament_id: str, plan: Plan, by: int | None = None) -> Made:
        attempts: list[Made] = []

        def work(connection: Connection, now: Moment) -> list[Committed]:
            attempts.append(self._changes.make(connection, tournament_id, plan, now, by))
            return attempts[-1].ended

        await self._dispatcher.transact_all(work)
        for table_id in attempts[-1].touched:
            self._dispatcher.reload(table_id)
        return attempts[-1]

    async def advance(self, tournament_id: str) -> None:
        await self._pair_swiss((await self.change(tournament_id, only(CatchUp()))).tournament)

    async def start_those_due(self) -> None:
        due = await self._database.read(tournaments.overdue, wall_ms(), _STARTED_AT_ONCE)
        await asyncio.gather(*map(self.advance, due))

    async def tell_of_pairings(self, job: TellOfPairings) -> None:
        """Notify players that their matches are ready. Each table is its own write, so a large round delays no move."""

        def tell(connection: Connection, table_id: str) -> None:
            seated = tuple(tables.load(connection, table_id).state.people)
            writing.notify(connection, Notify(seated, "match_ready", table_id, table_id, job.tournament))

        for table_id in job.tables:
            await self._database.write(tell, table_id)

    async def _pair_swiss(self, tournament: Tournament) -> None:
        """Pair the next Swiss round if it is waiting for a search.

        The search runs in a worker process, outside any transaction, and its result is committed if still due.
        """
        if not swiss.is_due(tournament):
            return
        async with self._searching.setdefault(tournament.id, asyncio.Lock()):
            while swiss.is_due(await self._database.read(tournaments.load, tournament.id)):
                search = Read.of(_searched_round, tournament.id, self._draw_secret()).sized("heavy")
                await self.change(tournament.id, only(await self._readers.value_of(search)))


def _searched_round(connection: Connection, tournament_id: str, seed: bytes) -> PairRound:
    tournament = tournaments.load(connection, tournament_id)
    return PairRound(tournament.seq, swiss.search(tournament, seed) if swiss.is_due(tournament) else None)

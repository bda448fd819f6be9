"""What entrants, directors and the server itself do to tournaments."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.authority import LONGEST_REASON, Authority
from barpoint.club.caller import Caller
from barpoint.club.ids import new_id
from barpoint.club.names import LONGEST_MESSAGE, clean_message, clean_names, clean_text, clean_title
from barpoint.club.notices import writing
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.quotas import Quotas
from barpoint.club.runtime.readers import Read, Readers
from barpoint.club.runtime.timekeeper import Timekeeper, wall_ms
from barpoint.club.schemas.tournaments import TournamentList, TournamentView
from barpoint.club.tables.dispatcher import Committed, Dispatcher
from barpoint.club.tournaments import views
from barpoint.club.tournaments.changes import Changes, Guard
from barpoint.errors import Invalid, NotNow, Unavailable
from barpoint.messages import tr
from barpoint.name_keys import name_key
from barpoint.store import lobby, outbox, sizes, tables, tournaments
from barpoint.store.db.database import Database
from barpoint.store.jobs import Notify, TellOfPairings
from barpoint.store.ledger import DAY_MS
from barpoint.store.moderation.acts import ActKind
from barpoint.store.tables import Moment, Stored
from barpoint.table.commands import Extend
from barpoint.tournament import swiss
from barpoint.tournament.checks import check_open, pairing_in
from barpoint.tournament.commands import Cancel, CatchUp, Command, Enter, PairRound, Score, SetResult, Start, Withdraw
from barpoint.tournament.events import Created, first_state
from barpoint.tournament.state import Status, Tournament, TournamentTerms

_FURTHEST_START_MS = 366 * DAY_MS
_STARTED_AT_ONCE = 20
_NOTIFIED_AT_ONCE = 16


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
        self._dispatcher = dispatcher
        self._keeper = keeper
        self._caps = caps
        self._quotas = quotas
        self._draw_secret = draw_secret
        self._changes = Changes(dispatcher, draw_secret)
        self._searching: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def view(self, tournament_id: str, caller: Caller | None) -> Read[TournamentView]:
        player, by_key = (caller.player, caller.by_key) if caller else (None, False)
        now = self._keeper.now()
        view = Read.together(views.view_for, tournament_id, now, player, by_key=by_key)
        return view.sized_by(sizes.of_tournament, tournament_id)

    async def check_exists(self, tournament_id: str) -> None:
        await self._database.read(tournaments.check_exists, tournament_id)

    async def page(self, statuses: tuple[Status, ...], before: int | None, caller: Caller | None) -> TournamentList:
        listing = Read.of(views.listing, statuses, before, caller.player.id if caller else None)
        return await self._readers.value_of(listing.sized_by(sizes.of_tournaments, statuses, before, views.PAGE + 1))

    async def create(
        self, caller: Caller, name: str, terms: TournamentTerms, starts_at: int | None
    ) -> Read[TournamentView]:
        permissions.check_create_tournament(caller.player)
        director, now = caller.player.id, wall_ms()
        permissions.check_speak(caller.player, now)
        if starts_at is not None and not now < starts_at <= now + _FURTHEST_START_MS:
            raise Invalid("bad_option", tr("The start must be in the future, and within a year."), field="starts_at")
        events = [Created(clean_title(name), director, terms, now, starts_at)]
        tournament = first_state(new_id(), events)
        await self._caps.spend(limits.NEW_TOURNAMENTS, director)

        def work(connection: Connection) -> None:
            lobby.lock_player(connection, director)
            self._caps.check(limits.DIRECTED_TOURNAMENTS, tournaments.count_directed(connection, director))
            tournaments.create(connection, tournament, events)

        with self._quotas.using(limits.DAILY_TOURNAMENT_CHANGES, director):
            await self._database.write(work)
        return self.view(tournament.id, caller)

    async def enter(self, tournament_id: str, caller: Caller) -> Read[TournamentView]:
        def guard(connection: Connection, tournament: Tournament) -> None:
            permissions.check_enter(tournament, caller.player)

        return await self._submit(tournament_id, caller, Enter((caller.player.id,)), guard)

    async def enter_names(self, tournament_id: str, caller: Caller, typed: Sequence[str]) -> Read[TournamentView]:
        """Enter a list of names into a tournament at the board: all of them, or none if one is refused."""
        permissions.check_speak(caller.player, wall_ms())
        names = clean_names(typed)

        def guard(connection: Connection, tournament: Tournament) -> None:
            _direct(connection, tournament, caller, "tournament_other")
            if tournament.terms.online:
                raise Invalid("bad_option", tr("Online, players enter by themselves."), field="name")
            check_open(tournament)
            taken = set(map(name_key, tournaments.names_in(connection, tournament.id).values()))
            listed: set[str] = set()
            for name in names:
                if name_key(name) in taken:
                    raise NotNow("name_taken", tr("{name} is already entered.", name=name), field="name")
                if name_key(name) in listed:
                    raise NotNow("name_taken", tr("{name} is in this list twice.", name=name), field="name")
                listed.add(name_key(name))

        return await self._submit(tournament_id, caller, Enter((None,) * len(names)), guard, names)

    async def withdraw(
        self, tournament_id: str, caller: Caller, entrant: int, reason: str | None
    ) -> Read[TournamentView]:
        def guard(connection: Connection, tournament: Tournament) -> None:
            if not ((own := tournament.entrant_of(caller.player.id)) and own.id == entrant):
                conflicts = _interest(tournament, caller) in tournament.opponents_of(entrant)
                _direct(connection, tournament, caller, "tournament_withdrawal", reason, conflicts=conflicts)

        return await self._submit(tournament_id, caller, Withdraw(entrant), guard)

    async def start(self, tournament_id: str, caller: Caller, reason: str | None) -> Read[TournamentView]:
        def guard(connection: Connection, tournament: Tournament) -> None:
            _direct(connection, tournament, caller, "tournament_start", reason)

        return await self._submit(tournament_id, caller, Start(), guard)

    async def cancel(self, tournament_id: str, caller: Caller, reason: str | None) -> Read[TournamentView]:
        def guard(connection: Connection, tournament: Tournament) -> None:
            conflicts = not tournament.over and _interest(tournament, caller) is not None
            _direct(connection, tournament, caller, "tournament_cancel", reason, conflicts=conflicts)

        return await self._submit(tournament_id, caller, Cancel(), guard)

    async def set_result(
        self, tournament_id: str, caller: Caller, pairing: int, winner: int, reason: str | None, score: Score | None
    ) -> Read[TournamentView]:
        reason = clean_text(reason or "", "reason", LONGEST_MESSAGE) or None
        if reason:
            permissions.check_speak(caller.player, wall_ms())

        def guard(connection: Connection, tournament: Tournament) -> None:
            found = tournament.pairings.get(pairing)
            conflicts = found is not None and _interest(tournament, caller) in found.entrants
            _direct(connection, tournament, caller, "tournament_ruling", reason, conflicts=conflicts)

        return await self._submit(tournament_id, caller, SetResult(pairing, winner, reason, score), guard)

    async def extend(
        self, tournament_id: str, caller: Caller, seconds: int, pairing: int | None, reason: str | None
    ) -> Read[TournamentView]:
        """Give players more time to show up, for one pairing or for all that wait."""

        def work(connection: Connection, now: Moment) -> list[Committed]:
            tournament = tournaments.load(connection, tournament_id, lock=True)
            _direct(connection, tournament, caller, "tournament_extension", reason)
            chosen = tournament.undecided if pairing is None else [pairing_in(tournament, pairing)]
            table_ids = [each.table for each in chosen if each.table]
            tables.touch(connection, table_ids)
            loaded = (tables.load(connection, table_id) for table_id in table_ids)
            if not (waiting := [stored for stored in loaded if stored.state.status == "waiting"]):
                raise NotNow("nobody_awaited", tr("No match is waiting for its players."))
            return [
                self._dispatcher.change(connection, stored, None, Extend(seconds * 1000), now) for stored in waiting
            ]

        await self._caps.spend(limits.TOURNAMENT_CHANGES, caller.player.id)
        self._quotas.check(limits.DAILY_TOURNAMENT_CHANGES, caller.player.id)
        extended = await self._dispatcher.transact_all(work)
        self._quotas.charge(limits.DAILY_TOURNAMENT_CHANGES, caller.player.id, len(extended))
        return self.view(tournament_id, caller)

    async def announce(self, tournament_id: str, caller: Caller, typed: str) -> Read[TournamentView]:
        permissions.check_speak(caller.player, wall_ms())
        text, author = clean_message(typed), caller.player.id

        def work(connection: Connection) -> None:
            tournament = tournaments.load(connection, tournament_id, lock=True)
            _direct(connection, tournament, caller, "tournament_other", text)
            self._caps.check(limits.TOURNAMENT_ANNOUNCEMENTS, len(tournaments.announcements(connection, tournament_id)))
            key = f"{tournament_id} {tournaments.announce(connection, tournament_id, author, text, wall_ms())}"
            entered = (tournament.entrants[entrant].player for entrant in tournament.remaining)
            told = tuple(player for player in entered if player and player != author)
            for first in range(0, len(told), _NOTIFIED_AT_ONCE):
                some = told[first : first + _NOTIFIED_AT_ONCE]
                outbox.add(connection, Notify(some, "announcement", key, tournament=tournament_id))

        await self._caps.spend(limits.CHAT, author)
        with self._quotas.using(limits.DAILY_CHAT, author):
            await self._database.write(work)
        return self.view(tournament_id, caller)

    async def advance(self, tournament_id: str) -> None:
        await self._change(tournament_id, CatchUp())
        await self._pair_swiss(tournament_id)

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

    async def _submit(
        self, tournament_id: str, caller: Caller, command: Command, guard: Guard, names: Sequence[str] = ()
    ) -> Read[TournamentView]:
        await self._caps.spend(limits.TOURNAMENT_CHANGES, caller.player.id)
        self._quotas.check(limits.DAILY_TOURNAMENT_CHANGES, caller.player.id)
        ended = await self._change(tournament_id, command, guard, names)
        # A correction can call off a whole round's tables, and open as many again.
        self._quotas.charge(limits.DAILY_TOURNAMENT_CHANGES, caller.player.id, max(1, len(ended), len(names)))
        with suppress(Unavailable):  # the change stands, and the outbox will pair the round
            await self._pair_swiss(tournament_id)
        return self.view(tournament_id, caller)

    async def _change(
        self, tournament_id: str, command: Command, guard: Guard | None = None, names: Sequence[str] = ()
    ) -> list[Stored]:
        """Apply a command in a transaction, and return the tables that it ended."""
        return await self._dispatcher.transact_all(
            lambda connection, now: self._changes.make(connection, tournament_id, command, now, guard, names)
        )

    async def _pair_swiss(self, tournament_id: str) -> None:
        """Pair the next Swiss round if it is waiting for a search.

        The search runs in a worker process, outside any transaction, and its result is committed if still due.
        """
        async with self._searching.setdefault(tournament_id, asyncio.Lock()):
            while swiss.is_due(await self._database.read(tournaments.load, tournament_id)):
                search = Read.of(_searched_round, tournament_id, self._draw_secret()).sized("heavy")
                await self._change(tournament_id, await self._readers.value_of(search))


def _searched_round(connection: Connection, tournament_id: str, seed: bytes) -> PairRound:
    tournament = tournaments.load(connection, tournament_id)
    return PairRound(tournament.seq, swiss.search(tournament, seed) if swiss.is_due(tournament) else None)


def _interest(tournament: Tournament, caller: Caller) -> int | None:
    return permissions.conflict_of_interest(tournament, caller.player, by_key=caller.by_key)


def _direct(
    connection: Connection,
    tournament: Tournament,
    caller: Caller,
    act: ActKind,
    reason: str | None = None,
    *,
    conflicts: bool = False,
) -> None:
    """Check that the caller may direct the tournament, and log the act if they do it as a moderator."""
    player = caller.player
    permissions.check_direct(tournament, player, by_key=caller.by_key, conflicts=conflicts)
    if permissions.directs_as_moderator(tournament, player):
        by = Authority(player.id, clean_text(reason or "", "reason", LONGEST_REASON))
        by.log(connection, act, detail=tournament.id, tournament=tournament.id)

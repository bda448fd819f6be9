"""Play now: seeking an opponent, and pairing seeks that match."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.timekeeper import Timekeeper, wall_ms
from barpoint.club.schemas.tables import TableView
from barpoint.club.tables.dispatcher import Committed, Dispatcher
from barpoint.club.tables.matchmaking import Matchmaking, sitting_down
from barpoint.club.tables.opponent_checks import OpponentChecks
from barpoint.errors import NotNow, Refusal, Unavailable
from barpoint.messages import tr
from barpoint.store import lobby, outbox, tables
from barpoint.store.db import codec
from barpoint.store.db.database import Database, advisory_lock
from barpoint.store.jobs import Notify, SeekAgain
from barpoint.store.tables import Moment
from barpoint.table.commands import Ready
from barpoint.table.events import Cancelled
from barpoint.table.stakes import check_cover
from barpoint.table.state import Occupant, State, Table, Terms, seat_of

_PAIRING_LOCK = 0x42415202


def seek_again_when_cancelled(before: State | None, after: State) -> Iterator[SeekAgain]:
    if after.terms.seeking and not after.terms.slow and after.status == "cancelled" and after.players.orange:
        yield SeekAgain(after.id)


class Seeks:
    """Opens and pairs seeks, which are waiting "Play now" tables.

    A new one is paired at once if it can be, and the others by `pair_waiting`.
    """

    def __init__(
        self, database: Database, dispatcher: Dispatcher, keeper: Timekeeper, caps: Limits, matchmaking: Matchmaking
    ) -> None:
        self._database = database
        self._dispatcher = dispatcher
        self._keeper = keeper
        self._caps = caps
        self._matchmaking = matchmaking
        self._slow_are_due = True

    async def seek(self, player: int, wager: int, terms: Terms, *, may_replace: bool = True) -> TableView:
        """Join whoever has waited longest for such a table, or else wait at one.

        A player seeks one live table and one slow table at a time, so this cancels an earlier seek if it may.
        """
        terms = replace(terms, public=True, seeking=True)

        def work(connection: Connection, now: Moment) -> list[Committed]:
            advisory_lock(connection, _PAIRING_LOCK)
            check_cover(wager, sitting_down(connection, player, terms, now).tokens)
            sought = _sought_by(connection, player, slow=terms.slow)
            same = next((table for table in sought if _match_key_of(table) == _match_key(terms, wager)), None)
            found = None if same and same.seats.orange else self._join_a_seeker(connection, player, wager, terms, now)
            if found is None and same and (same.seats.orange or same.wager == wager):
                lobby.note_host_left(connection, same.id, left=False)
                return [Committed(tables.load(connection, same.id), ())]
            left = []
            for table in sought:
                if found and table is same:
                    left.append(self._close(connection, table.id, found.stored.state.id, now))
                elif may_replace:
                    left.append(self._matchmaking.leave(connection, table.id, player, now))
                else:
                    raise NotNow("already_seeking", tr("You are already looking for a game on other terms."))
            return [*left, found or self._matchmaking.host(connection, player, wager, terms, now)]

        return await self._matchmaking.transact(player, work)

    async def seek_again(self, job: SeekAgain) -> None:
        """Put the guest of a table that its host withdrew back in line, unless they have sought another since."""

        def work(connection: Connection, now: Moment) -> list[Committed]:
            advisory_lock(connection, _PAIRING_LOCK)
            table = tables.load(connection, job.table).state.refereed()
            guest = table.occupant("orange")
            expired = Cancelled("expired") in tables.history(connection, table.id, table.seq - 1)[0].events
            if expired or _sought_by(connection, guest.player, slow=False):
                return []
            opened = self._matchmaking.host(connection, guest.player, guest.wager, table.terms, now)
            lobby.note_host_left(connection, opened.stored.state.id)  # they may have gone long ago
            return [opened]

        try:
            await self._dispatcher.transact_all(work)
        except Unavailable:
            raise
        except Refusal:
            return  # they have left the club, or can no longer cover the wager

    def on_change(self, state: State) -> None:
        """Have slow seeks looked at again once one of them has a free seat."""
        if state.terms.seeking and state.terms.slow and not state.players.orange:
            self.mark_slow_due()

    def mark_slow_due(self) -> None:
        """Include slow seeks in the next `pair_waiting`. They can be many, so it does not read them every time."""
        self._slow_are_due = True

    async def pair_waiting(self) -> None:
        """Pair the live seeks that match, and the slow ones if they are due. Any number of nodes may do so at once."""
        await self._pair(slow=False)
        if self._slow_are_due:
            await self.pair_slow()

    async def pair_slow(self) -> None:
        self._slow_are_due = False
        await self._pair(slow=True)

    async def _pair(self, *, slow: bool) -> None:
        for ids in await self._database.read(partial(_matching, slow=slow), self._caps):
            with suppress(Refusal):  # something changed after the read, and a later round will see it
                await self._dispatcher.transact_all(partial(self._merge, ids, slow))

    def _merge(self, ids: tuple[str, str], slow: bool, connection: Connection, now: Moment) -> list[Committed]:
        """Seat the host of one seek at the other, with the confirmation that they gave in advance, if any."""
        advisory_lock(connection, _PAIRING_LOCK)
        tables.touch(connection, ids)
        both = lobby.seeking(connection, now.wall_ms, slow=slow, among=ids)
        if len(both) < len(ids):
            return []
        # A guest who has not confirmed loses a slow table's seat in minutes, and a host does not.
        kept, closed = sorted(both, key=lambda table: slow and _host(table).seed is not None)
        guest = _host(closed)
        done = [
            self._close(connection, closed.id, kept.id, now),
            self._matchmaking.seat(connection, tables.load(connection, kept.id), guest.player, guest.wager, now),
        ]
        if slow and guest.seed:
            done.append(self._dispatcher.change(connection, done[-1].stored, guest.player, Ready(seed=guest.seed), now))
        # While the table waits, its host has the usual notice that someone has sat down.
        started = done[-1].stored.state.status == "playing"
        told = (guest.player, _host(kept).player) if started else (guest.player,)
        outbox.add(connection, Notify(told, "matched", closed.id, table=kept.id))
        return done

    def _close(self, connection: Connection, table_id: str, moved_to: str, now: Moment) -> Committed:
        """Cancel a seek whose host has found a seat elsewhere."""
        stored, events = tables.load(connection, table_id), [Cancelled("withdrawn", moved_to)]
        if stored.state.status != "waiting" or stored.state.players.orange:
            raise tables.Conflict
        return self._dispatcher.commit(connection, stored, codec.next_state(stored.state, events), events, now)

    def _join_a_seeker(
        self, connection: Connection, player: int, wager: int, terms: Terms, now: Moment
    ) -> Committed | None:
        for table in lobby.seeking(connection, now.wall_ms, slow=terms.slow):
            if _match_key_of(table) == _match_key(terms, wager):
                try:
                    return self._matchmaking.seat(connection, tables.load(connection, table.id), player, wager, now)
                except Refusal:
                    continue  # blocked, short of tokens, or over the pair's limit: nothing was written
        return None


def _matching(connection: Connection, caps: Limits, *, slow: bool) -> list[tuple[str, str]]:
    """Return the ids of seeks that can be paired, each with the one that has waited longest for it."""
    by_key: defaultdict[tuple[Terms, bool], list[Table]] = defaultdict(list)
    for table in lobby.seeking(connection, wall_ms(), slow=slow):
        by_key[_match_key_of(table)].append(table)
    pairs = []
    for alike in (alike for alike in by_key.values() if len(alike) > 1):
        checks = OpponentChecks(connection, caps, {_host(table).player for table in alike})
        unpaired: list[Table] = []
        for table in alike:
            if partner := next((earlier for earlier in unpaired if _can_meet(checks, earlier, table)), None):
                unpaired.remove(partner)
                pairs.append((partner.id, table.id))
            else:
                unpaired.append(table)
    return pairs


def _can_meet(checks: OpponentChecks, one: Table, another: Table) -> bool:
    first, second = _host(one), _host(another)
    wager = min(first.wager, second.wager)
    return (
        first.player != second.player
        and not checks.between(first.player, second.player, one.terms)
        and all(checks.covers(host.player, wager) for host in (first, second))
    )


def _host(table: Table) -> Occupant:
    return table.occupant("white")


def _match_key(terms: Terms, wager: int) -> tuple[Terms, bool]:
    """Return what two seeks must share. The table plays for the lower wager, so only whether there is one counts."""
    return terms, wager > 0


def _match_key_of(table: Table) -> tuple[Terms, bool]:
    return _match_key(table.terms, _host(table).wager)


def _sought_by(connection: Connection, player: int, *, slow: bool) -> list[Table]:
    own = lobby.unfinished_refereed(connection, player)
    return [each for each in own if each.terms.slow == slow and _still_seeks(each, player)]


def _still_seeks(table: Table, player: int) -> bool:
    """Whether this table still counts as the player's seek.

    Whoever has confirmed an opponent at a slow table may wait days for them, and is free to seek another.
    """
    seat = seat_of(table.players, player)
    settled = table.terms.slow and table.seats.orange and seat and table.occupant(seat).seed
    return table.terms.seeking and table.status == "waiting" and not settled

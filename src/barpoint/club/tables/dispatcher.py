"""The one path for every change: load, decide, commit if `seq` is unchanged, reply, publish."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.metrics import Metrics
from barpoint.club.runtime.quotas import Meter
from barpoint.club.runtime.timekeeper import Timekeeper
from barpoint.club.tables.rooms import Rooms
from barpoint.errors import NotNow, Refusal
from barpoint.freeboard import commands as free_commands
from barpoint.freeboard import decide as free
from barpoint.freeboard.state import FreeBoard
from barpoint.messages import tr
from barpoint.store import lobby, outbox, tables
from barpoint.store.db import codec
from barpoint.store.db.codec import Event
from barpoint.store.db.database import Database
from barpoint.store.jobs import Job
from barpoint.store.ledger import DAY_MS
from barpoint.store.move_commits import MoveCommits
from barpoint.store.tables import Conflict, Moment, Stored
from barpoint.table import commands as refereed_commands
from barpoint.table import decide as refereed
from barpoint.table.commands import Identified
from barpoint.table.state import State

Command = refereed_commands.Command | free_commands.Command
FollowUp = Callable[[State | None, State], Iterable[Job]]
"""A pure function from a table before a change (None if it is new) and after it, to the jobs that must follow."""
InTransaction = Callable[[Connection, Any, State, Sequence[Event]], None]
"""A function that does a job, given the table after the change and the change's events."""

_ATTEMPTS = 20
_FREE_COMMANDS = frozenset(get_args(free_commands.Command))
_REFEREED_COMMANDS = frozenset(get_args(refereed_commands.Command))


class Committed(NamedTuple):
    stored: Stored
    events: Sequence[Event]
    stamped: bool = True
    """Whether the change raised the table's stamp. If not, only the state in `stored` is known to be current."""


def decide(state: State, player: int | None, command: Any, now: int) -> tuple[Sequence[Event], State]:
    """Return the events that a command causes at either kind of table, and the state after them."""
    if isinstance(state, FreeBoard):
        if player is not None and type(command) in _FREE_COMMANDS:
            events = free.decide(state, player, command)
            return events, codec.next_state(state, events)
        raise NotNow("wrong_table", tr("A free board has no referee, so it does not take that command."))
    if type(command) in _REFEREED_COMMANDS:
        return refereed.decide(state.refereed(), player, command, now)
    raise NotNow("wrong_table", tr("That command is only for a free board."))


class Dispatcher:
    def __init__(self, database: Database, keeper: Timekeeper, rooms: Rooms, caps: Limits, metrics: Metrics) -> None:
        self.follow_ups: list[FollowUp] = []
        """Functions that give the jobs to follow a change. The jobs go into the outbox in its own transaction."""
        self.in_transaction: dict[type[Job], InTransaction] = {}
        """Handlers of the jobs that are so small that they are done in the change's transaction, and not queued."""
        self.on_change: list[Callable[[State], None]] = []
        """Callbacks that get the new state after a commit. They run on this node only, and a crash loses the call."""
        self._database = database
        self._moves = MoveCommits(database)
        self._keeper = keeper
        self._rooms = rooms
        self._caps = caps
        self._metrics = metrics

    async def submit(self, table_id: str, player: int | None, command: Command, meter: Meter | None = None) -> Stored:
        """Carry out a command, and return the table after it. Players, timeouts and the computer all come this way.

        `meter` counts only a command that changes the table, so one that is sent again is neither counted nor refused.
        """
        started, cached = time.perf_counter(), self._rooms.cached(table_id)
        command_id = command.command_id if isinstance(command, Identified) else None
        key = tables.command_key(player, command_id) if player and command_id else None
        for _ in range(_ATTEMPTS):
            now = await self._keeper.moment()
            stored, from_cache, cached = cached or await self._database.read(tables.load, table_id), bool(cached), None
            if key and await self._has_acted(stored.state, command, key):
                if from_cache:
                    continue
                return stored
            try:
                if meter:
                    meter.check()
                events, after = decide(stored.state, player, command, now.club_ms)
            except Refusal:
                if from_cache:
                    continue
                raise
            if not events:
                if from_cache:
                    continue
                return stored
            try:
                if tables.is_move(stored.state, after) and not self._jobs_after(stored.state, after):
                    await self._moves.commit(after, events, now, key)
                    committed = Committed(replace(stored, state=after), events, stamped=False)
                else:
                    committed = await self._database.write(self.commit, stored, after, events, now, key)
            except Conflict:
                continue
            if meter:
                meter.charge()
            self._metrics.commit_seconds.observe(time.perf_counter() - started)
            return self._publish(committed)
        raise _too_busy()

    async def _has_acted(self, state: State, command: Any, key: str) -> bool:
        """Return whether this command has been sent before, and changed the table then."""
        if command.seq is not None and not 0 <= command.seq < state.seq:
            return False
        return await self._database.read(tables.is_recorded, state.id, key, command.seq)

    async def transact(self, work: Callable[[Connection, Moment], list[Committed]]) -> Stored:
        """Run `work` in a transaction, retrying on a conflict, and return the last table that it lists.

        It is for changes that depend on more than their own table.
        """
        return (await self.transact_all(work))[-1]

    async def transact_all(self, work: Callable[[Connection, Moment], list[Committed]]) -> list[Stored]:
        for _ in range(_ATTEMPTS):
            try:
                done = await self._database.write(work, await self._keeper.moment())
            except Conflict:
                continue
            return [self._publish(committed) for committed in done]
        raise _too_busy()

    def reload(self, table_id: str) -> None:
        """Have every node read a table again, after a commit that changed only what is shown beside its state."""
        self._rooms.changed(table_id)

    def change(
        self, connection: Connection, stored: Stored, player: int | None, command: Command, now: Moment
    ) -> Committed:
        """Decide and commit inside a transaction of `transact`."""
        events, after = decide(stored.state, player, command, now.club_ms)
        return self.commit(connection, stored, after, events, now)

    def create(self, connection: Connection, state: State, events: Sequence[Event], now: Moment) -> Committed:
        """Store a new table."""
        stored = tables.create(connection, state, events, now)
        self._follow_up(connection, None, state, events)
        return Committed(stored, events)

    def commit(
        self,
        connection: Connection,
        stored: Stored,
        after: State,
        events: Sequence[Event],
        now: Moment,
        key: str | None = None,
    ) -> Committed:
        """Store a change that has been decided, with the `key` of the command that made it."""
        # Neither a block nor the limit on a pair stops a tournament's pairing.
        if stored.state.status == "waiting" and not after.pairing:
            if after.status == "playing":
                permissions.check_start(connection, after.refereed())
            if after.terms.rated:
                self._check_pair(connection, after, now)
        stamped = tables.commit(connection, stored.state, after, events, now, key)
        self._follow_up(connection, stored.state, after, events)
        if stamped:
            return Committed(stamped, events)
        return Committed(replace(stored, state=after), events, stamped=False)

    def _jobs_after(self, before: State | None, after: State) -> list[Job]:
        return [job for follow_up in self.follow_ups for job in follow_up(before, after)]

    def _follow_up(self, connection: Connection, before: State | None, after: State, events: Sequence[Event]) -> None:
        for job in self._jobs_after(before, after):
            if handle := self.in_transaction.get(type(job)):
                handle(connection, job, after, events)
            else:
                outbox.add(connection, job)

    def _check_pair(self, connection: Connection, table: State, now: Moment) -> None:
        """Refuse a pair who have reached the day's limit of rated tables together.

        It is checked again at the start, so that many tables cannot be joined first and played later.
        """
        white, orange = table.players.white, table.players.orange
        if white and orange and table.status != "cancelled":
            lobby.lock_pair(connection, white, orange)  # else two tables that start at once would not count each other
            played = lobby.count_rated_between(connection, white, orange, now.wall_ms - DAY_MS)
            self._caps.check(limits.RATED_BY_PAIR, played)

    def _publish(self, committed: Committed) -> Stored:
        if committed.events:
            self._rooms.publish(committed.stored, committed.events, stamped=committed.stamped)
            for react in self.on_change:
                react(committed.stored.state)
        return committed.stored


def _too_busy() -> NotNow:
    return NotNow("table_busy", tr("The table keeps changing. Try again."))

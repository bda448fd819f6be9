"""The computer at a table. It is shown a situation, never the table, and answers with a player's commands."""

import asyncio
import logging
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

from barpoint.club.runtime.engine_time import ANSWERS, EngineTime
from barpoint.club.runtime.tasks import Tasks
from barpoint.club.tables.dispatcher import Dispatcher
from barpoint.engine import computer
from barpoint.engine.errors import EngineAway
from barpoint.engine.pool import Engine
from barpoint.errors import NotNow
from barpoint.store import sweeps, tables
from barpoint.store.db.database import Database
from barpoint.table.commands import Answer, Move
from barpoint.table.cube import situation_at
from barpoint.table.state import AcceptOrDeny, Moving, State, Table, TakeOrPass, computer_player

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

_PICKED_UP_AT_ONCE = 100
_RETRY_SECONDS = 5


class Opponent:
    def __init__(
        self, database: Database, dispatcher: Dispatcher, engine: Engine, engine_time: EngineTime, tasks: Tasks
    ) -> None:
        self._database = database
        self._dispatcher = dispatcher
        self._engine = engine
        self._engine_time = engine_time
        self._tasks = tasks
        self._choosing: dict[str, Table] = {}

    def on_change(self, state: State) -> None:
        """Start choosing the computer's move, if the table awaits one."""
        if state.awaits_computer:
            if state.id not in self._choosing:
                self._tasks.start(self._choose_and_play(state.id))
            self._choosing[state.id] = state.refereed()

    async def pick_up(self, club_ms: int) -> None:
        """Make the moves that a crashed node still owed. If two nodes both answer, `seq` lets only one through."""
        for table_id in await self._database.read(sweeps.awaiting_computer, club_ms, _PICKED_UP_AT_ONCE):
            if table_id not in self._choosing:
                self.on_change((await self._database.read(tables.load, table_id)).state)

    async def _choose_and_play(self, table_id: str) -> None:
        try:
            answered = None
            while (table := self._choosing[table_id]) is not answered:
                assert table.terms.computer is not None
                command, answered = await self._answer(table, table.terms.computer), table
                with suppress(NotNow):  # the table has moved on
                    await self._dispatcher.submit(table_id, computer_player(table.terms.computer), command)
        except EngineAway as away:
            log.warning("the computer cannot move: %s", away)
            await asyncio.sleep(_RETRY_SECONDS)
        finally:
            del self._choosing[table_id]

    async def _answer(self, table: Table, level: int) -> Move | Answer:
        async def ask(function: Callable[[*Args], T], *args: *Args) -> T:
            # The computer never stops playing, but once the player's budget is spent its moves lose their priority.
            urgent, asker = self._engine_time.has_left(ANSWERS, player), self._engine_time.asker(ANSWERS, player)
            return await self._engine.ask(function, *args, urgent=urgent, asker=asker)

        situation, phase, player = situation_at(table), table.phase, table.occupant("white").player
        seed = zlib.crc32(f"{table.id}:{table.seq}".encode())
        if isinstance(phase, Moving):
            return Move(seq=table.seq, steps=await ask(computer.choose_play, situation, level, seed))
        if isinstance(phase, AcceptOrDeny):
            yes = await ask(computer.accepts_give_up, situation, phase.seat, phase.kind)
            return Answer(type="accept" if yes else "deny", seq=table.seq)
        if isinstance(phase, TakeOrPass):
            return Answer(type=await ask(computer.answer_double, situation, level, seed), seq=table.seq)
        yes = await ask(computer.wants_double, situation, level, seed)
        return Answer(type="double" if yes else "roll", seq=table.seq)

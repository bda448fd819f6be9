"""The engine's opinion on demand: hints, the tutor and the analysis board, and who may have them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple

from barpoint.club import permissions
from barpoint.club.analysis.answers import check_answer
from barpoint.club.analysis.hinted import helped_by_analysis
from barpoint.club.analysis.reasons import reason_read
from barpoint.club.analysis.scores import Away, ScoreGrids, at_score
from barpoint.club.runtime import limits
from barpoint.club.runtime.engine_time import ANSWERS, EngineTime
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.readers import Readers
from barpoint.club.schemas.study import ScoreGrid, TutorReply, TutorWarning
from barpoint.engine.analysis import BLUNDER, ERROR, Analysis, CubeChoice, analyse
from barpoint.engine.errors import EngineAway, Unanalysable
from barpoint.engine.likeliest import likeliest_plays
from barpoint.engine.limits import check_situation
from barpoint.engine.pool import Engine
from barpoint.engine.reasons.mistakes import reason_for_cube, reason_for_play
from barpoint.errors import Invalid, NotNow, Unavailable
from barpoint.messages import tr
from barpoint.rules.position import Step
from barpoint.rules.situation import Situation
from barpoint.store import hints, tables
from barpoint.store.db.database import Database
from barpoint.table.cube import situation_at
from barpoint.table.decide import check_seq
from barpoint.table.state import Decision

T = TypeVar("T")
Args = TypeVarTuple("Args")


@contextmanager
def engine_refusals() -> Iterator[None]:
    try:
        yield
    except Unanalysable as error:
        raise Invalid("unanalysable", error.detail) from None
    except EngineAway as error:
        raise Unavailable("engine_away", error.detail) from None


class Advice:
    def __init__(
        self, database: Database, readers: Readers, engine: Engine, engine_time: EngineTime, caps: Limits
    ) -> None:
        self._database = database
        self._readers = readers
        self._engine = engine
        self._engine_time = engine_time
        self._caps = caps
        self._grids = ScoreGrids(engine.workers)

    async def check_engine(self) -> None:
        if reason := await self._engine.unavailable_reason():
            raise Unavailable("engine_away", reason)

    async def check_open_to(self, player: int) -> None:
        """Refuse a player to whom all analysis is closed."""
        await self._database.read(permissions.check_analyse, player)

    async def analyse(self, player: int, situation: Situation, steps: Sequence[Step] | None) -> Analysis:
        await self._database.read(permissions.check_analyse, player, situation.board)
        analysis = await self._analysis(player, situation, steps)
        await self._note_help(player, situation)
        return analysis

    async def likeliest(self, player: int, situation: Situation, most: int) -> list[tuple[Step, ...]]:
        """List a roll's best plays. Their order is the engine's opinion, so it is guarded as an analysis is."""
        await self._database.read(permissions.check_analyse, player, situation.board)
        plays = await self.ask(player, likeliest_plays, situation, most)
        await self._note_help(player, situation)
        return plays

    async def by_score(self, player: int, situation: Situation, scores: Sequence[Away]) -> ScoreGrid:
        """Return the position's cube decision at each of these scores."""
        first = at_score(situation, scores[0])
        await self._database.read(permissions.check_analyse, player, situation.board)
        with engine_refusals():
            check_situation(first)
        await self._caps.spend(limits.ANALYSES, player)
        cells = await self._grids.cells(situation, scores, lambda each: self.ask(player, analyse, each, None))
        # A large grid takes long enough for a game to begin meanwhile.
        await self._database.read(permissions.check_analyse, player, situation.board)
        await self._note_help(player, first)
        return ScoreGrid(cells)

    async def hint(self, table_id: str, player: int, steps: Sequence[Step] | None, seq: int | None) -> Analysis:
        situation = await self._decision_at(table_id, player, seq)
        analysis = await self._analysis(player, situation, steps)
        await self._note_help(player, situation)
        return analysis

    async def tutor(
        self,
        table_id: str,
        player: int,
        steps: Sequence[Step] | None,
        choice: CubeChoice | None,
        seq: int | None,
        *,
        remarks: bool,
    ) -> TutorReply:
        """Return a warning if the play or cube choice is a blunder, or with `remarks` the reason for a lesser error.

        Either marks the game as helped, and silence does not.
        """
        situation = await self._decision_at(table_id, player, seq)
        if (steps is None) == (choice is None):
            raise Invalid("malformed", tr("Give either a play or a choice about the cube."), field="steps")
        check_answer(situation, steps, choice)
        analysis = await self._analysis(player, situation, steps)
        if choice:
            loss = analysis.cube_losses.get(choice, 0)
        else:
            loss = next((play.loss for play in analysis.plays if play.played), 0)
        if loss < (ERROR if remarks else BLUNDER):
            return TutorReply(None)
        await self._note_help(player, situation)
        if choice:
            explained = reason_read(reason_for_cube, situation, choice, analysis.cube)
        else:
            explained = reason_read(reason_for_play, situation, analysis.plays)
        reason = await self._readers.value_of(explained)
        return TutorReply(None, reason) if loss < BLUNDER else TutorReply(TutorWarning(loss, analysis, reason))

    async def check_open(self, viewer: int | None, situation: Situation) -> None:
        """Refuse a player to whom analysis of this position is closed."""
        if viewer is not None:
            await self._database.read(permissions.check_analyse, viewer, situation.board)

    async def ask(self, player: int, function: Callable[[*Args], T], *args: *Args) -> T:
        """Run a function in the engine, queued as this player's request and charged to their engine time."""
        self._engine_time.check(ANSWERS, player)
        with engine_refusals():
            return await self._engine.ask(function, *args, urgent=False, asker=self._engine_time.asker(ANSWERS, player))

    async def _decision_at(self, table_id: str, player: int, seq: int | None) -> Situation:
        table = (await self._database.read(tables.load, table_id)).state.refereed()
        permissions.check_hint(table, player)
        if table.start:
            await self._database.read(permissions.check_analyse, player, table.game.board)
        check_seq(table, seq)
        if not isinstance(table.phase, Decision) or table.awaits_computer:
            raise NotNow("not_your_turn", tr("You have nothing to decide just now."))
        return situation_at(table)

    async def _analysis(self, player: int, situation: Situation, steps: Sequence[Step] | None) -> Analysis:
        await self._caps.spend(limits.ANALYSES, player)
        return await self.ask(player, analyse, situation, steps)

    async def _note_help(self, player: int, situation: Situation) -> None:
        """Mark as helped the player's games against the computer that this position bears on.

        Call it before any opinion of the engine is returned.
        """
        if helped := await self._database.read(helped_by_analysis, player, situation):
            await self._database.write(hints.mark, helped)

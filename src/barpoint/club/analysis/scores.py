"""One position's cube decision at many match scores."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence

from barpoint.club.schemas.study import ScoreCell
from barpoint.engine.analysis import Analysis, CubeDecision
from barpoint.engine.limits import MAX_AWAY
from barpoint.formats.ids.fields import DEFAULT_MAX_CUBE
from barpoint.rules.seats import Pair
from barpoint.rules.situation import Situation

LEAST_AWAY = 2
"""Where the grid starts. Nearer the end, the Crawford rule decides who may double."""
_CELLS_KEPT = 2000

Away = tuple[int, int]
"""The points that the player on roll still needs, and then the opponent."""


def at_score(situation: Situation, away: Away) -> Situation:
    """Return the situation before the roll at a score. It keeps only the game, the checkers, the turn and the cube."""
    mover, opponent = (MAX_AWAY - points for points in away)
    return Situation(
        board=situation.board,
        turn=situation.turn,
        cube=situation.cube,
        owner=situation.owner,
        max_cube=1 if situation.rules.cube == "none" else max(situation.max_cube, DEFAULT_MAX_CUBE),
        length=MAX_AWAY,
        score=Pair(mover, opponent) if situation.turn == "white" else Pair(opponent, mover),
        variant=situation.variant,
    )


def scores_up_to(most: int, row: int | None) -> list[Away]:
    """List the grid's scores, or only those where the player on roll is `row` points away."""
    aways = range(LEAST_AWAY, most + 1)
    return [(mover, opponent) for mover in aways if row in (None, mover) for opponent in aways]


class ScoreGrids:
    """Works out cells, and keeps the latest so that a wider grid, or a second look, costs only what is new."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._kept: OrderedDict[Situation, CubeDecision | None] = OrderedDict()

    async def cells(
        self, situation: Situation, scores: Sequence[Away], ask: Callable[[Situation], Awaitable[Analysis]]
    ) -> list[ScoreCell]:
        """Return the cells. Each is a question of its own, so anyone else waits for one cell and not for the grid."""
        cells: list[ScoreCell] = []
        for first in range(0, len(scores), self._workers):
            batch = scores[first : first + self._workers]
            cells += await asyncio.gather(*(self._cell(at_score(situation, away), away, ask) for away in batch))
        return cells

    async def _cell(
        self, situation: Situation, away: Away, ask: Callable[[Situation], Awaitable[Analysis]]
    ) -> ScoreCell:
        if reason := situation.why_no_double():
            return ScoreCell(away, None, reason)
        if situation not in self._kept:
            self._kept[situation] = (await ask(situation)).cube
        self._kept.move_to_end(situation)
        if len(self._kept) > _CELLS_KEPT:
            self._kept.popitem(last=False)
        return ScoreCell(away, self._kept[situation], None)

"""One puzzle a day for the whole club."""

import asyncio
from datetime import UTC, date, datetime

from barpoint.club.analysis.positions import position_view
from barpoint.club.schemas.puzzle import DailyPuzzle
from barpoint.engine.errors import EngineAway
from barpoint.engine.pool import Engine
from barpoint.engine.puzzle import find_puzzle
from barpoint.formats.ids import xgid

_MOST_GAMES = 100


class DailyPuzzles:
    """Finds the puzzle of the day in a game that the computer plays against itself.

    The date seeds that game, so every node finds the same puzzle and nothing is stored.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._latest: DailyPuzzle | None = None
        self._finding = asyncio.Lock()

    async def today(self) -> DailyPuzzle:
        return await self.of_day(datetime.now(UTC).date())

    async def of_day(self, day: date) -> DailyPuzzle:
        async with self._finding:
            if self._latest is None or self._latest.day != day.isoformat():
                try:
                    self._latest = await self._find(day.isoformat())
                except EngineAway:
                    return DailyPuzzle(day.isoformat(), None, [])
            return self._latest

    async def _find(self, day: str) -> DailyPuzzle:
        if reason := await self._engine.unavailable_reason():
            raise EngineAway(reason)
        for game in range(_MOST_GAMES):
            if found := await self._engine.ask(find_puzzle, f"{day}:{game}", urgent=False):
                situation, plays = found
                return DailyPuzzle(day, position_view(xgid(situation)), plays)
        return DailyPuzzle(day, None, [])

"""The opening deck: the first rolls of a game and the replies to them, for money and at typical scores.

No answer is stored. A node asks its engine about each position when it is first wanted, and remembers the answer.
"""

import asyncio

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.analysis.advice import Advice
from barpoint.club.analysis.hinted import helped_by_analysis
from barpoint.club.schemas.collections import OpeningRoll, Openings, OpeningScore
from barpoint.engine.analysis import ERROR, RatedPlay, analyse
from barpoint.errors import NotFound
from barpoint.formats.ids import xgid
from barpoint.messages import tr
from barpoint.rules.dice import ALL_ROLLS, Dice
from barpoint.rules.seats import Pair
from barpoint.rules.situation import Situation
from barpoint.store import hints
from barpoint.store.db.database import Database

_START = Situation(max_cube=1024)
STARTS: dict[OpeningScore, Situation] = {
    "money": _START,
    "match_start": replace(_START, length=7),
    "double_match_point": replace(_START, length=7, score=Pair(6, 6)),
    "gammon_go": replace(_START, length=7, score=Pair(5, 6), crawford=True),
    "gammon_save": replace(_START, length=7, score=Pair(6, 5), crawford=True),
}
"""The start of a game at each score, which is named from white's side. The student is always white."""

FIRST_ROLLS = [dice for dice in ALL_ROLLS if dice[0] != dice[1]]
_MOST_FIRST_PLAYS = 3
_ROLLS_A_REQUEST = 3


class OpeningDeck:
    def __init__(self, database: Database, advice: Advice) -> None:
        self._database = database
        self._advice = advice
        self._known: dict[Situation, tuple[RatedPlay, ...]] = {}
        self._working = asyncio.Lock()

    async def browse(self, player: int, score: OpeningScore, after: str | None) -> Openings:
        """Return the first rolls, or the replies to one first play. Each call works out a few more of them."""
        await self._database.read(permissions.check_analyse, player)
        asked, first = await self._rolls(player, score, after)
        await self._database.read(permissions.check_analyse, player, asked[0].board)
        for situation in [each for each in asked if each not in self._known][:_ROLLS_A_REQUEST]:
            await self._plays(player, situation)
        shown = {each: self._known[each] for each in asked if each in self._known}
        if helped := await self._database.read(_helped, player, list(shown)):
            await self._database.write(hints.mark, helped)
        rolls = [_row(each, shown.get(each), is_reply=bool(after)) for each in asked]
        return Openings(rolls=rolls, after=first.notation if first else None, done=len(shown) == len(asked))

    async def to_drill(self, player: int, score: OpeningScore, after: str | None) -> list[str]:
        """Return the XGIDs of the replies to one first play, or of the score's whole deck.

        That has the first rolls, then the replies to the best play of each, then the replies to plays nearly as good.
        """
        await self._database.read(permissions.check_analyse, player)
        asked, _ = await self._rolls(player, score, after)
        if not after:
            firsts = [await self._first_plays(player, score, dice) for dice in FIRST_ROLLS]
            for rank in range(_MOST_FIRST_PLAYS):
                asked += [
                    reply for plays in firsts for play in plays[rank : rank + 1] for reply in _replies(score, play)
                ]
        return await asyncio.to_thread(lambda: list(dict.fromkeys(map(xgid, asked))))

    async def _rolls(
        self, player: int, score: OpeningScore, after: str | None
    ) -> tuple[list[Situation], RatedPlay | None]:
        if not after:
            return [replace(STARTS[score], dice=dice) for dice in FIRST_ROLLS], None
        for dice in FIRST_ROLLS:
            if after.startswith(_roll_name(dice)):
                for play in await self._plays(player, _opponents_roll(score, dice)):
                    if _play_name(dice, play) == after:
                        return _replies(score, play), play
        raise NotFound("not_found", tr("The opening deck has no such first play."), field="after")

    async def _first_plays(self, player: int, score: OpeningScore, dice: Dice) -> list[RatedPlay]:
        """Return the plays that a good opponent may open with."""
        plays = await self._plays(player, _opponents_roll(score, dice))
        return [play for play in plays[:_MOST_FIRST_PLAYS] if play.loss < ERROR]

    async def _plays(self, player: int, situation: Situation) -> tuple[RatedPlay, ...]:
        if situation not in self._known:
            async with self._working:
                if situation not in self._known:
                    self._known[situation] = (await self._advice.ask(player, analyse, situation, None)).plays
        return self._known[situation]


def _opponents_roll(score: OpeningScore, dice: Dice) -> Situation:
    """Return the opponent's first roll with the colours changed, which is a first roll of the deck itself."""
    start = STARTS[score]
    return replace(start, dice=dice, score=Pair(start.score.orange, start.score.white))


def _replies(score: OpeningScore, first: RatedPlay) -> list[Situation]:
    start = replace(STARTS[score], turn="orange")
    played = start.after_play(start.position.after(first.steps))
    return [replace(played, dice=dice) for dice in ALL_ROLLS]


def _roll_name(dice: Dice) -> str:
    return f"{dice[0]}{dice[1]}"


def _play_name(dice: Dice, play: RatedPlay) -> str:
    """Return a name such as `31_8-5_6-5`, which does not depend on how the engine ranks the play."""
    return "_".join([_roll_name(dice), *play.notation.replace("/", "-").split()])


def _row(situation: Situation, plays: tuple[RatedPlay, ...] | None, *, is_reply: bool) -> OpeningRoll:
    assert situation.dice is not None
    replies = [] if is_reply else [_play_name(situation.dice, play) for play in plays or ()]
    return OpeningRoll(xgid=xgid(situation), roll=_roll_name(situation.dice), plays=plays, replies=replies)


def _helped(connection: Connection, player: int, shown: list[Situation]) -> list[str]:
    return sorted({table for situation in shown for table in helped_by_analysis(connection, player, situation)})

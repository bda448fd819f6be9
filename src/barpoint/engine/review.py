"""Reviewing a whole match, one action a job, so that a live game never waits for long."""

import asyncio
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from barpoint.engine.errors import Unanalysable
from barpoint.engine.judge import judge, unjudged
from barpoint.engine.limits import MAX_AWAY
from barpoint.engine.pool import Engine
from barpoint.engine.report import Entry, PlayerReview, Review, sum_up
from barpoint.formats.record import Action, Double, MatchRecord, walk
from barpoint.messages import tr
from barpoint.processes.pool import NOBODY, Asker
from barpoint.rules.situation import Situation

__all__ = ["Entry", "PlayerReview", "Review", "check_reviewable", "review_match"]

_Place = tuple[int, int]
"""The index of a game, and of an action in it."""


def check_reviewable(match: MatchRecord) -> None:
    """Raise Unanalysable if `review_match` would. Needs no engine."""
    if match.length > MAX_AWAY:
        raise Unanalysable(
            tr(
                "Matches of up to {most} points can be reviewed, and this one is to {length}.",
                most=MAX_AWAY,
                length=match.length,
            )
        )


async def review_match(
    match: MatchRecord,
    engine: Engine,
    on_progress: Callable[[int, int], None],
    is_awaited: Callable[[], bool] = lambda: True,
    asker: Asker = NOBODY,
) -> Review:
    """Review every action of a match in the engine's workers.

    `on_progress` is told how many actions are done, from 0 on, and how many there are. While `is_awaited` returns
    False, the review takes only the engine's idle time.
    """
    check_reviewable(match)
    total = sum(len(game.actions) for game in match.games)
    questions = _questions(match)
    found: dict[_Place, Entry | None] = {}

    async def keep_asking() -> None:
        for place, situation, action, beavered in questions:
            first = place[1] == 0 and match.games[place[0]].given != "board"
            question = situation, action, first, beavered
            try:
                found[place] = await (
                    engine.ask(judge, *question, urgent=False, asker=asker)
                    if is_awaited()
                    else engine.ask_when_idle(judge, *question, asker=asker)
                )
            except Unanalysable:
                # An action such as play after the match is won cannot be judged, but the rest can.
                found[place] = None
            on_progress(len(found), total)

    on_progress(0, total)
    # No more questions than workers at a time, so that the player's own hint waits for few.
    tasks = [asyncio.create_task(keep_asking()) for _ in range(engine.workers)]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()

    games: list[list[Entry]] = []
    last = None
    for number, game in enumerate(match.games):
        games.append([])
        for index, action in enumerate(game.actions):
            last = found[number, index] or unjudged(action, last, in_match=match.length > 0)
            if index == 0 and game.given in ("dice", "double"):
                last = replace(last, luck=None, cube=None)
            games[-1].append(last)
    return sum_up(match.players, games, engine.judge_of(match.rules.game))


def _questions(match: MatchRecord) -> Iterator[tuple[_Place, Situation, Action, bool]]:
    for number, game in enumerate(match.games):
        beavered = False
        for index, (situation, action) in enumerate(walk(match, game)):
            yield (number, index), situation, action, beavered
            beavered = situation.doubled and isinstance(action, Double)

import asyncio
from datetime import date

import pytest

from barpoint.club.analysis.daily_puzzle import DailyPuzzles
from barpoint.club.position_ids import situation_from
from barpoint.engine.analysis import analyse
from barpoint.engine.pool import Engine
from barpoint.rules.plays import legal_plays

pytestmark = pytest.mark.anyio

DAY = date(2027, 3, 1)


async def test_a_new_club_has_a_puzzle_with_one_answer_that_every_node_agrees_on_for_a_day(node):
    another = Engine(1)
    try:
        tomorrow = await DailyPuzzles(another).of_day(date(2027, 3, 2))
        puzzle, elsewhere = await asyncio.gather(node.puzzles.of_day(DAY), DailyPuzzles(another).of_day(DAY))
    finally:
        await another.close()
    assert puzzle == elsewhere
    assert await node.puzzles.of_day(date(2027, 3, 2)) == tomorrow
    assert tomorrow.position.xgid != puzzle.position.xgid

    situation = situation_from(puzzle.position.xgid)
    results = [situation.position.after(play.steps) for play in puzzle.plays]
    assert sorted(results) == sorted(play.after for play in legal_plays(situation.position, situation.dice))
    assert puzzle.plays[0].notation == (await node.engine.ask(analyse, situation, urgent=True)).plays[0].notation
    assert (situation.turn, puzzle.plays[0].loss) == ("white", 0)
    assert min(play.loss for play in puzzle.plays[1:]) >= 0.04
    assert puzzle.plays[0].reason is None
    assert all(play.notation in play.reason and "the best play" in play.reason for play in puzzle.plays[1:])


async def test_without_an_engine_there_is_no_puzzle_and_no_refusal(node):
    await node.engine.close()
    puzzle = await node.puzzles.of_day(DAY)
    assert (puzzle.day, puzzle.position, puzzle.plays) == ("2027-03-01", None, [])

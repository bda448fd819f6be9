import asyncio

import pytest
from sqlalchemy import func, select

from barpoint.club.listener import Listener
from barpoint.store import tables
from barpoint.store.db import schema
from barpoint.table.commands import Ready
from tests.club.steps import seated

pytestmark = pytest.mark.anyio

CROWD = 450


async def present(node):
    await node.attendance.flush()
    return await node.database.read(
        lambda connection: connection.scalar(select(func.count()).select_from(schema.presence))
    )


async def test_a_crowd_that_is_cut_off_leaves_in_portions_and_none_stays_behind(node):
    cut_off = asyncio.Event()

    async def attend(place):
        async with node.attendance.attending(place, Listener(None, None, "here")):
            await cut_off.wait()

    crowd = asyncio.gather(*(attend(f"table {n}") for n in range(CROWD)))
    await asyncio.sleep(0)  # one turn of the loop, in which all arrive
    assert await present(node) == CROWD
    cut_off.set()
    left_in_a_turn = []
    while before := len(node.attendance.listeners):
        await asyncio.sleep(0)
        left_in_a_turn.append(before - len(node.attendance.listeners))
    await crowd
    assert max(left_in_a_turn) <= 100
    assert await present(node) == 0


async def test_a_player_who_confirms_before_their_presence_is_written_is_not_away(node, ann, bob):
    async def is_away():
        await node.attendance.check_confirmations()
        return bool((await node.database.read(tables.load, table.id)).state.lapsing)

    table = await seated(node, ann, bob)
    await node.tasks.stop()  # so that only the test writes presence
    async with node.attendance.attending(table.id, Listener(ann, None, "here")):
        await node.commands.submit(table.id, ann, Ready(seed="w", lapses=True))
        assert not await is_away()
    await node.attendance.flush()
    assert await is_away()

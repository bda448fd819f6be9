"""Periodic chores, run on demand."""

import asyncio

import pytest

from barpoint.club.runtime.tasks import Tasks

pytestmark = pytest.mark.anyio

HOUR, DAY = 3600, 86_400


@pytest.fixture
async def tasks():
    tasks = Tasks()
    yield tasks
    await tasks.stop()


def noting(done, name):
    async def chore():
        done.append(name)

    return chore


async def test_chores_run_in_order_and_the_rare_ones_can_be_left_out(tasks):
    done = []
    tasks.every(DAY, noting(done, "daily"))
    tasks.every(HOUR, noting(done, "hourly"))
    await tasks.run_chores()
    await tasks.run_chores(HOUR)
    assert done == ["daily", "hourly", "hourly"]


async def test_no_chore_runs_after_the_stop(tasks):
    done = []
    tasks.every(HOUR, noting(done, "hourly"))
    await tasks.stop()
    await tasks.run_chores()
    assert done == []


async def test_a_chore_never_overlaps_itself(tasks):
    done = []

    async def chore():
        done.append("begun")
        await asyncio.sleep(0)
        done.append("ended")

    tasks.every(HOUR, chore)
    await asyncio.gather(tasks.run_chores(), tasks.run_chores())
    assert done == ["begun", "ended"] * 2


async def test_a_failure_is_raised_on_demand_and_otherwise_logged_and_tried_again(tasks, caplog):
    tries = asyncio.Queue()

    async def chore():
        tries.put_nowait("try")
        raise ValueError("spoilt")

    tasks.every(0, chore)
    for _ in range(2):
        await tries.get()
    assert "background work failed" in caplog.text
    with pytest.raises(ValueError, match="spoilt"):
        await tasks.run_chores()

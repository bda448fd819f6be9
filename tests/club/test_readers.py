"""When the processes for heavy reads are kept, and when they stop."""

import asyncio
import os

import pytest

from barpoint.club.runtime.readers import LIGHT_BYTES, Read, Readers
from barpoint.processes import worker

pytestmark = pytest.mark.sqlite_only


def test_a_process_is_kept_ready_for_a_day_only_after_a_heavy_everyday_read(club, monkeypatch):
    started, start, now = [], worker._start, [0.0]
    monkeypatch.setattr(worker, "_start", lambda preload: started.append(start(preload)) or started[-1])

    def pid_read(size):
        return Read.computed(os.getpid).sized_by(stated_size, size)

    async def story(readers):
        async def running_when_idle():
            for _ in range(3):
                await readers.close_if_idle()
            return [process.pid for process in started if process.poll() is None]

        assert await readers.value_of(pid_read(LIGHT_BYTES).opened_often()) == os.getpid()
        await readers.value_of(pid_read(LIGHT_BYTES + 1))
        assert await running_when_idle() == []

        page = pid_read(LIGHT_BYTES + 1).opened_often().then(int)
        used = await readers.value_of(page)
        (ready,) = await running_when_idle()
        assert (len(started), await readers.value_of(page)) == (3, ready)
        assert ready != used
        now[0] += 24 * 3600
        assert await running_when_idle() == []

    async def run():
        readers = Readers(club.database, lambda: now[0])
        try:
            await story(readers)
        finally:
            await readers.close()

    asyncio.run(run())


def stated_size(_connection, size):
    return size

"""When the server collects old garbage."""

import asyncio
import gc
import sys
import weakref

import pytest

from barpoint.web.process import Collector


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def garbage():
    """A weak reference to garbage that is old, so that only a full collection frees it."""
    gc.disable()
    cycle = Cycle()
    gc.collect()
    reference = weakref.ref(cycle)
    del cycle
    yield reference
    gc.enable()


def test_old_garbage_waits_until_half_a_crowd_has_left(garbage):
    sockets = list(range(400))
    collector = Collector(sockets)
    for staying, kept in ((400, True), (201, True), (200, False)):
        del sockets[staying:]
        asyncio.run(collector.collect_all_if_worthwhile())
        assert (garbage() is not None) == kept


def test_old_garbage_goes_once_memory_has_doubled(garbage):
    collector = Collector([])
    ballast = [object() for _ in range(sys.getallocatedblocks() + 10_000)]
    asyncio.run(collector.collect_all_if_worthwhile())
    assert garbage() is None, f"kept beside {len(ballast)} new objects"

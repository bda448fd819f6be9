"""When the server collects old garbage."""

import asyncio
import gc
import subprocess
import sys
import weakref

import pytest

from barpoint.web.process import Collector
from barpoint.web.sockets import ClubWebSocket
from tests.support.clients import start
from tests.support.waiting import until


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


def test_old_garbage_waits_until_a_whole_crowd_has_left(garbage):
    sockets = list(range(5000))
    collector = Collector(sockets)
    for staying, kept in ((5000, True), (200, True), (199, False)):
        del sockets[staying:]
        asyncio.run(collector.collect_all_if_worthwhile())
        assert (garbage() is not None) == kept


def test_old_garbage_goes_once_memory_has_doubled(garbage):
    collector = Collector([])
    ballast = [object() for _ in range(sys.getallocatedblocks() + 10_000)]
    asyncio.run(collector.collect_all_if_worthwhile())
    assert garbage() is None, f"kept beside {len(ballast)} new objects"


@pytest.mark.parametrize("politely", [True, False])
def test_a_socket_that_closes_is_freed_without_a_full_collection(own_club, garbage, politely):
    club = own_club()
    pair = club.guest(), club.guest()
    with pair[0].live(start(*pair)) as socket:
        socket.next("table")
        gc.collect()  # so that the socket is old
        # `isinstance` would fail on the dead weak proxies that numba leaves behind.
        sockets = (each for each in gc.get_objects() if issubclass(type(each), ClubWebSocket))
        (served,) = (each for each in sockets if each.server[1] == club.port)
        parts = [weakref.ref(served), weakref.ref(served.conn)]
        del served
        if not politely:
            socket.connection.close_socket()
    assert until(lambda: not any(part() for part in parts))


TUNED_AND_BUSY = """
import asyncio, gc, weakref
from barpoint.web.process import Collector, tune_garbage_collection

class Cycle:
    def __init__(self):
        self.itself = self

tune_garbage_collection()
collector, cycle, kept = Collector([]), Cycle(), []
gc.collect()
old = weakref.ref(cycle)
del cycle
for _ in range(50):
    kept += [[] for _ in range(20_000)]
    young = weakref.ref(Cycle())
    asyncio.run(collector.collect_young())
    assert young() is None, "young garbage was kept"
assert old() is not None, "old objects were looked at"
"""


def test_once_tuned_python_collects_young_garbage_and_leaves_old_objects_alone():
    """In a process of its own, since tuning cannot be undone."""
    run = subprocess.run([sys.executable, "-c", TUNED_AND_BUSY], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr

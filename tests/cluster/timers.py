"""Timers that are running when a fault comes."""

import time
from contextlib import contextmanager

from tests.support.clients import ok, start, step
from tests.support.waiting import until

TURN_SECONDS = 3
_RESERVE_SECONDS = 60
# Each node learns club time with its own beat, so two readings may differ by a little.
_READING_MS = 100


class RunningTimers:
    """A table with a short turn timer and a match on the clock, at which nobody moves until asked."""

    def __init__(self, node):
        self._players = node.guest(), node.guest()
        clock = {"delay_seconds": 0, "reserve_seconds": _RESERVE_SECONDS}
        self._began = time.monotonic()
        self._match = start(*self._players, kind="match", wager=5, clock=clock)
        self.turn = start(*self._players, wager=5, turn_seconds=TURN_SECONDS)
        self._down = 0

    @contextmanager
    def outage(self, *, lasting=0):
        began = time.monotonic()
        yield
        time.sleep(max(0, began + lasting - time.monotonic()))
        self._down += time.monotonic() - began

    def assert_not_charged(self, node):
        """Neither a miss nor more clock time than the server has been up for."""
        white, orange = (player.at(node.url) for player in self._players)
        assert white.table(self.turn)["seq"] == self.turn["seq"]
        ms_left = white.table(self._match)["awaiting"]["ms_left"]
        reserve_ms = min(step(self._match, white, orange)["match"]["reserve_ms"].values())
        up_ms = (time.monotonic() - self._began - self._down) * 1000 + _READING_MS
        assert self._match["awaiting"]["ms_left"] - ms_left <= up_ms
        assert _RESERVE_SECONDS * 1000 - reserve_ms <= up_ms

    def assert_running_again(self, cluster, node):
        def timed_out():
            cluster.skip(0.2)
            return "missed" in kinds_of_events(node.stranger, self.turn)

        until(timed_out)


def kinds_of_events(client, table, seq=None):
    changes = ok(client.get(f"/api/tables/{table['id']}/events"))["changes"]
    return [event["type"] for change in changes if seq in (None, change["seq"]) for event in change["events"]]

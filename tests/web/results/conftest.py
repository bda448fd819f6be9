import time

import pytest

from tests.support.audit import find_faults
from tests.support.moderation import Moderator


@pytest.fixture
def moderator(club):
    """The club is audited when the test ends."""
    yield Moderator(club)
    with club.database.snapshot() as connection:
        assert find_faults(connection) == []


@pytest.fixture
def pass_hours(monkeypatch):
    """Moves the wall clock on."""

    def move(hours):
        monkeypatch.setattr(time, "time_ns", lambda now=time.time_ns: now() + hours * 3600 * 10**9)

    return move

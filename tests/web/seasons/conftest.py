import pytest

from tests.support.audit import find_faults
from tests.support.moderation import Moderator


@pytest.fixture
def moderator(club):
    club.sql("UPDATE seasons SET closed = true")
    return Moderator(club)


@pytest.fixture(scope="module")
def trio(club):
    return [club.account() for _ in range(3)]


@pytest.fixture(autouse=True)
def _audited(club):
    yield
    with club.database.snapshot() as connection:
        assert find_faults(connection) == []

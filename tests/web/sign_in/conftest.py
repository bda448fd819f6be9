import pytest

from tests.support.club import RunningClub
from tests.support.databases import new_club
from tests.support.provider import Provider


@pytest.fixture(scope="module")
def running_provider():
    running = Provider()
    yield running
    running.close()


@pytest.fixture(autouse=True)
def provider(running_provider):
    running_provider.behave()
    return running_provider


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def club(request, tmp_path_factory, running_provider):
    running = RunningClub(new_club(request, tmp_path_factory.mktemp("club")), **running_provider.settings)
    yield running
    running.stop()

import pytest

from tests.cluster.cluster import Cluster
from tests.support.databases import new_postgres_club, new_sqlite_club
from tests.support.services import Redis


@pytest.fixture
def broker():
    redis = Redis()
    yield redis
    redis.stop()


@pytest.fixture
def cluster_on(tmp_path):
    """Makes a club with no nodes yet. It is audited when the test ends."""
    made = []

    def make(database_url, broker=None):
        made.append(Cluster(tmp_path, database_url, broker))
        return made[-1]

    yield make
    for cluster in made:
        cluster.close()


@pytest.fixture
def on_sqlite(cluster_on, tmp_path):
    return cluster_on(new_sqlite_club(tmp_path / "club.db")).grown_to(1)


@pytest.fixture
def two_nodes(cluster_on, postgres, broker):
    return cluster_on(new_postgres_club(postgres), broker).grown_to(2)


@pytest.fixture(params=["on_sqlite", "two_nodes"])
def either(request):
    return request.getfixturevalue(request.param)

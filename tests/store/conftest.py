from contextlib import closing

import pytest

from barpoint.store.db.migrate import open_database
from tests.support.databases import new_club


@pytest.fixture
def database(database_url):
    with closing(open_database(database_url)) as opened:
        yield opened


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def _module_database(request, tmp_path_factory):
    with closing(open_database(new_club(request, tmp_path_factory.mktemp("store")))) as opened:
        yield opened


@pytest.fixture
def connection(_module_database):
    """An empty club, in a transaction that is never committed."""
    with _module_database.transaction() as connection:
        yield connection
        connection.rollback()

import pytest

from barpoint.club.node import Node
from barpoint.club.settings import Settings
from barpoint.store.db.migrate import open_database
from tests.support.databases import new_sqlite_club


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def node(tmp_path):
    url = new_sqlite_club(tmp_path / "club.db")
    settings = Settings(database=url, no_rate_limits=True, no_auto_review=True, no_backups=True, engine_workers=1)
    database = open_database(settings.database)
    node = Node(settings, database)
    async with node.running():
        yield node
    database.close()


@pytest.fixture
async def ann(node):
    return (await node.accounts.new_guest("Ann", "here")).player.id


@pytest.fixture
async def bob(node):
    return (await node.accounts.new_guest("Bob", "here")).player.id


@pytest.fixture
async def eve(node):
    return (await node.accounts.new_guest("Eve", "here")).player.id

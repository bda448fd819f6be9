import pytest

from tests.cli.host import Host


@pytest.fixture
def host(tmp_path):
    someone = Host(tmp_path)
    yield someone
    someone.clean_up()

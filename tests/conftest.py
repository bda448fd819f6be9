import pytest
from hypothesis import HealthCheck, settings

from tests.support import engine, full_priority  # noqa: F401
from tests.support.bare_machine import BareMachine
from tests.support.club import RunningClub
from tests.support.databases import new_club
from tests.support.services import Postgres

settings.register_profile(
    "barpoint", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("barpoint")


def pytest_addoption(parser):
    parser.addoption("--ci", action="store_true", help="every tool is installed, so a skip is a failure")


def pytest_configure(config):
    config.pluginmanager.register(BareMachine(hides_other_files=config.getoption("ci")))
    config.pluginmanager.register(engine)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if not _is_needless_on_postgres(item)]


def _is_needless_on_postgres(item):
    on_postgres = hasattr(item, "callspec") and item.callspec.params.get("club") == "postgres"
    return on_postgres and item.get_closest_marker("sqlite_only") and not item.get_closest_marker("both_databases")


def _fail_skips_in_ci(report, config):
    if report.skipped and config.getoption("ci"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return _fail_skips_in_ci((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_skips_in_ci((yield), collector.config)


@pytest.fixture(scope="session")
def postgres():
    server = Postgres(fsync=False)
    yield server
    server.close()


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def club(request, tmp_path_factory):
    """One server for a module's tests, on each kind of database unless they are marked `sqlite_only`."""
    running = RunningClub(new_club(request, tmp_path_factory.mktemp("club")))
    yield running
    running.stop()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database of each kind. It has a club's tables if the test also asks for it opened, as `database`."""
    if "database" in request.fixturenames:
        return new_club(request, tmp_path)
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'club.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def own_club(tmp_path):
    """Starts a server of the test's own, with the settings given."""
    started = []

    def start(**options):
        started.append(RunningClub(f"sqlite:///{tmp_path / 'own.db'}", **options))
        return started[-1]

    yield start
    for running in started:
        running.stop()


@pytest.fixture
def pair(club):
    return club.guest(), club.guest()

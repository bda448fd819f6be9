import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.tour import arrange_tour
from tests.support.browser import DESKTOP, Visitor, launch
from tests.support.cable import Cable
from tests.support.clients import start
from tests.support.club import RunningClub

expect.set_options(timeout=20_000)
_VISITORS = pytest.StashKey()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Add what the browsers showed to a failure, since a timeout alone seldom names the cause."""
    try:
        return (yield)
    except Exception as failure:
        for visitor in item.stash.get(_VISITORS, []):
            failure.add_note(visitor.report())
        raise


# Not for the whole session: Playwright keeps an event loop running, which other tests' `asyncio.run` would trip over.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    running = RunningClub(f"sqlite:///{tmp_path_factory.mktemp('club') / 'club.db'}")
    yield running
    running.stop()


@pytest.fixture(scope="module")
def tour(working_engine, club):
    return arrange_tour(club)


@pytest.fixture
def visit(request, browser, club):
    """Opens a browser for a player. A script error or a breach of the security policy fails the test."""
    visitors = request.node.stash[_VISITORS] = []

    def open_browser(player=None, size=DESKTOP, url=None, **options):
        visitors.append(Visitor(browser, url or club.url, player, size, **options))
        return visitors[-1]

    yield open_browser
    for visitor in visitors:
        visitor.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def cable(club):
    cable = Cable(club.port)
    yield cable
    cable.close()


@pytest.fixture
def seated(club, visit, pair):
    """White's page, and the table, in an arranged position. White is `pair[0]`."""

    def sit(options=(), size=DESKTOP, **position):
        table = club.arrange(start(*pair, **dict(options)), **position)
        return visit(pair[0], size).sit(table), table

    return sit

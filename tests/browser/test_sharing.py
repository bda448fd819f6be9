"""Sharing: an embed in a website at another origin, the lines for a chat, and paper."""

import re
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support import seasons, tournaments
from tests.support.browser import NARROW_PHONE, PLAIN_HOST
from tests.support.clients import ok
from tests.support.moderation import Moderator
from tests.support.waiting import until

LONG_NAME = "Wolfeschlegelsteinhausenberger"


@pytest.fixture(scope="module")
def moderator(club):
    return Moderator(club)


@contextmanager
def website(folder, html):
    """Serve one page at another origin, and give its address."""
    (folder / "index.html").write_text(f"<!doctype html><meta charset=utf-8>{html}", encoding="utf-8")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def test_a_tournament_is_embedded_stays_current_and_is_taken_back(club, visit, moderator, tmp_path):
    cup = tournaments.at_the_board(moderator, [LONG_NAME, "Bo"], format="round_robin", name='"Cup" <b>')
    desk = visit(moderator).go(f"/tournaments/{cup['id']}")
    desk.press("Share")
    desk["dialog [type=checkbox]"].check()
    desk["dialog select"].first.select_option("de")
    snippet = desk["dialog textarea[dir=ltr]"].input_value()
    others = "".join(
        f"<iframe src='{club.url}{path}'></iframe>" for path in (f"/tournaments/{cup['id']}", "/embed/leaderboard")
    )
    reader, asked = visit(), []
    reader.page.on("request", lambda request: asked.append(request.url))
    html = f"<div style='width: 200px'>{snippet.replace('<iframe', '<iframe sandbox=allow-scripts')}</div>{others}"
    with website(tmp_path, html) as address:
        reader.page.goto(address)
    until(lambda: reader.page.title() is not None and len(reader.faults) == 2)
    assert all("frame-ancestors" in fault for fault in reader.faults)
    reader.faults.clear()
    embed = reader.page.frame_locator("div iframe")
    expect(embed.locator("h1")).to_have_text('"Cup" <b>')
    expect(embed.locator("thead .name")).to_have_text("Spieler")
    assert embed.locator("html").evaluate("page => page.scrollWidth <= page.clientWidth")

    def refresh():
        embed.locator("html").evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")

    ok(tournaments.rule(moderator, cup, cup["pairings"][0]))
    refresh()
    expect(embed.locator("tbody tr").first.locator(".figure")).to_have_text(["1", "0"])
    desk["dialog [type=checkbox]"].uncheck()
    expect(desk["dialog textarea[dir=ltr]"]).to_have_count(0)
    refresh()
    expect(embed.locator("main")).to_have_count(0)
    assert len({url for url in asked if url.startswith(f"{club.url}/")}) == 3, "an embed loads nothing but itself"


def test_a_season_is_copied_on_plain_http_and_printed_whole(club, visit, moderator):
    season = seasons.create(moderator)
    cup = tournaments.at_the_board(
        moderator, [f"Player {n}" for n in range(101)], season=season["id"], format="swiss", rounds=1
    )
    tournaments.ruled_to_the_end(moderator, cup)
    page = visit(size=NARROW_PHONE, url=club.url.replace("127.0.0.1", PLAIN_HOST)).go(f"/seasons/{season['id']}")
    assert page.page.evaluate("navigator.clipboard") is None
    page.page.evaluate("() => addEventListener('copy', ({ target }) => { window.copied = target.value })")
    page.press("Share")
    page.reads("dialog", "A moderator can allow this.")
    page.press("Copy for a chat")
    page.reads("#note", "Copied.")
    assert re.fullmatch(r"Winter\nAfter 1 event\n\n(\d+\. .+\n){10}and 91 more\n\nhttp.+", page.page.evaluate("copied"))
    page.page.evaluate("() => { window.print = () => dispatchEvent(new Event('beforeprint')) }")
    page.press("Print")
    page.page.emulate_media(media="print")
    expect(page["#points tbody tr"]).to_have_count(101)
    expect(page["dialog:visible, .toolbar:visible, .site:visible"]).to_have_count(0)

"""The engine's opinion on the pages, in a game that has no XGID."""

from playwright.sync_api import expect

from tests.browser.faults import layout_faults, serious_violations
from tests.support.browser import NARROW_PHONE
from tests.support.clients import ok

PIN = "plakoto:24x10,13x2,12x2,9:24x12,22,10x2:42"


def test_a_position_is_analysed_drilled_and_played_on_from(club, visit):
    me = club.guest()
    page = visit(me, NARROW_PHONE).go(f"/position?id={PIN}")
    page.reads("#answer tbody tr:first-child", "9/3*")
    page["#legal .plays button"].first.click()
    page.reads("#answer .played", "??")
    assert layout_faults(page, NARROW_PHONE) == serious_violations(page) == []
    page.press("Play from here")
    assert me.table(page.table_id())["variant"] == "plakoto"

    ok(me.post("/api/drills", {"id": "plakoto:24x10,13x2,12x2,6:24x10,22,19p,10x3:42"}))
    page.go("/drills").reads("#terms", "Plakoto")
    expect(page[".checker.pinned"]).to_have_count(1)


def test_the_free_board_asks_for_the_best_play(club, visit):
    me = club.guest()
    page = visit(me).go(f"/t/{me.open(kind='free', position=PIN)['id']}")
    page["#analysis-tab"].click()
    page.press("Best play")
    page.reads("#opinion tbody tr:first-child", "9/3*")
    page.press("Cube action")
    page.reads("#opinion", "no cube to turn")

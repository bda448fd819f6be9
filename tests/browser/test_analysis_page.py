"""The analysis page, from an empty board to a cell of the grid."""

import re

from playwright.sync_api import expect

from tests.browser.faults import layout_faults, serious_violations, text_faults
from tests.support.browser import SMALL_PHONES

OPENING = "-b----E-C---eE---c-e----B-"
CLIPPED = """[...document.querySelectorAll("html, main *")].filter(
  (each) => /auto/.test(getComputedStyle(each).overflowY) || each.tagName === "HTML").filter(
  (each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1).map(({ id }) => id)"""


def is_at(page, position):
    expect(page.page).to_have_url(re.compile(re.escape(f"/position?id={position}") + "$"))


def test_a_pasted_position_is_answered_stepped_into_and_seen_at_every_score(club, visit):
    page = visit().go("/position")
    page.page.set_viewport_size({"width": 1280, "height": 800})
    paste = page.page.get_by_placeholder("Paste an XGID")
    paste.fill("XGID=nonsense")
    page.press("Lay out")
    page.reads("#load-form .problem", "XGID")
    paste.fill("4HPwATDgc/ABMA")
    page.press("Lay out")
    page.page.locator("h1").click()
    page.type("1", "3")
    expect(page["#answer tbody tr"].first).to_contain_text(re.compile(r"8/5 6/5.*?(\d+\.\d ){6}"))
    expect(page[".play-arrow"]).to_have_count(2)
    page.press("Rate another play")
    page["dialog"].get_by_role("button", name="6/2").click()
    page.reads("#answer .played", "??")
    assert page.page.evaluate(CLIPPED) == []

    page["#answer .enter"].first.click()
    page.reads("h1", "Orange on roll")
    page.reads("#answer", "Take point")
    page.page.go_back()
    is_at(page, f"{OPENING}:0:0:1:31:0:0:0:0:10")
    page.reads("#summary", "8/5 6/5")

    page.page.get_by_role("tab", name="Cube by score").click()
    page["#scores-most"].select_option("5")
    page["[data-away='4,2'] button"].click()
    is_at(page, f"{OPENING}:0:0:1:00:0:2:0:4:10")
    page.reads("#answer", "Wins match")
    expect(page["#scores button"]).to_have_count(16)
    assert (page.page.evaluate(CLIPPED), serious_violations(page)) == ([], [])
    page.page.reload()
    page.reads("#pips", "2-away")


def test_a_position_is_built_by_touch_and_the_engine_waits_until_it_is_whole(club, visit):
    player = club.guest()
    page = visit(player, SMALL_PHONES[1]).freeze_time().go("/position")
    asked = []
    page.page.on("request", lambda request: request.url.endswith("/analysis") and asked.append(request))
    page.press("Clear board")
    page.tap(8)
    page.press("Add Orange")
    page.tap(1, colour="orange")
    page.page.clock.run_for(5000)
    page.reads("#summary", "Waiting for the checkers")
    page.drag(8, 6)
    page.page.get_by_label("Cube owner").select_option("white")
    page.page.clock.run_for(5000)
    is_at(page, "------A-----------------a-:1:1:1:00:0:0:0:0:10")
    page.reads("#summary", "Double, take")
    page.page.clock.resume()
    expect(page["#summary"]).to_be_in_viewport()
    assert (len(asked), text_faults(page)) == (1, [])
    assert [fault for size in SMALL_PHONES for fault in layout_faults(page, size)] == []
    page.press("Back")
    page.shows(".checker.white[data-point='24']", [24, 24])
    assert player.get("/api/lobby").json()["mine"] == []

"""Recording a match from a real board, by keyboard and by touch."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import ok
from tests.support.tournaments import at_the_board, between, hold, rule


def lines_are(page, *texts):
    expect(page["#table"]).to_have_attribute("aria-busy", "false")
    expect(page["#lines button"]).to_have_text([re.compile(text) for text in texts])


def test_a_tournament_match_is_typed_ahead_corrected_and_reviewed(working_engine, club, visit):
    player, director = club.guest(), club.account()
    cup = at_the_board(director, ["Ann", "<i>Bo", "Cy"], length=1, format="round_robin")
    ok(hold(player, cup, 1))
    ok(rule(director, cup, between(cup, 1, 2)))
    page = visit(player).go(f"/tournaments/{cup['id']}")
    page.page.get_by_role("link", name="Record", exact=True).click()
    expect(page["#pairing-note"]).to_be_visible()
    page.press("Start recording")
    page.reads("#status", "Opening roll")
    held = []
    page.page.route("**/edits", lambda route: held.append(route), times=1)
    page.page.keyboard.type("31\n6542\n")
    page.page.wait_for_function("document.querySelector('#table').ariaBusy === 'true'")
    held[0].abort()
    lines_are(page, "31: 8/5 6/5", "65: 24/13", "42: 8/4 6/4")
    page.page.keyboard.type("61/13/7 8/7\n21/5/3 5/4\n")
    page.reads("#lines", "5/4")
    page.page.reload()
    page["#lines button"].first.click()
    page.page.keyboard.type("/24/20\n")
    page.reads("#status", "no checker there")
    lines_are(page, "31: 24/20", "65", "42", "61", "!21")
    page.page.keyboard.type("x")
    lines_are(page, "31: 24/20", "65", "42", "61")
    page.page.keyboard.type("uu")
    lines_are(page, "31: 8/5 6/5", "65", "42", "61", "^521")
    page["#lines button"].nth(1).click()
    page.page.keyboard.type("x")
    lines_are(page, "31", "42", "61", "!21")
    page["#lines button"].nth(1).click()
    page.page.keyboard.type("i65/24/13\n")
    lines_are(page, "31", "65: 24/13", "42", "61", "^521")
    page.page.keyboard.type("r")
    page["dialog .choices button"].first.click()
    page.reads("#status", "wins the match")
    page.press("Finish")
    page.press("Finish and review")
    expect(page[".performer .grade"]).to_have_count(2)
    review = page.page.url.removeprefix(club.url).partition("#")[0]
    link = visit().go(f"/tournaments/{cup['id']}").page.get_by_role("main").get_by_role("link", name="Review")
    expect(link.first).to_have_attribute("href", review)


def test_by_touch_a_play_is_picked_moved_or_left_to_stand(working_engine, club, visit):
    player = club.guest()
    draft = ok(player.post("/api/recordings", {"white": "Ann", "orange": "Bo", "length": 0}))
    page = visit(player, PHONE).go(f"/record/{draft['id']}")
    for name in ("3", "1", "OK", "6", "4"):
        page.press(name)
    page.reads("#status", "Which play did Bo make?")
    page.colour = "orange"
    page.drag(8, 2)
    page.drag(6, 2)
    for name in ("OK", "Double", "Take", "2", "1", "Illegal play"):
        page.press(name)
    page.reads("#status", "Move Ann's checkers")
    page.colour = "white"
    page.drag(13, 9)
    page.press("OK")
    lines_are(page, "31: 8/5 6/5", "64: 8/2 6/2", "Double", "Take", "21: 13/9.*illegal")

"""The header, the theme, and a shared position's page."""

import re

import pytest
from playwright.sync_api import expect

from barpoint.formats.ids import parse_id
from barpoint.rules.seats import SEATS
from barpoint.web.pictures.diagram import checker_centres
from tests.support.browser import PLAIN_HOST

BUSY = "aa----GDA----A---c-ee----A:1:-1:-1:64:2:4:0:7:10"
PAPER = "getComputedStyle(document.body).backgroundColor"
HEADER_FAULTS = """() => {
  const boxes = [...document.querySelectorAll(".site > *")].filter((each) => each.checkVisibility())
    .map((each) => each.getBoundingClientRect()).sort((a, b) => a.left - b.left);
  return boxes.filter((box, at) => box.width < 44 || box.right > (boxes[at + 1]?.left ?? innerWidth) + 0.5);
}"""


def test_the_theme_is_kept_and_needs_no_script_to_show(visit):
    page = visit(color_scheme="light").go("/account")
    light, switch = page.page.evaluate(PAPER), page.page.get_by_role("switch", name="Dark theme")
    switch.click()
    dark = page.page.evaluate(PAPER)
    assert dark != light
    page.page.route("**/*.js", lambda route: route.abort())
    assert page.go("/account").page.evaluate(PAPER) == dark
    page.page.unroute("**/*.js")
    page.go("/account")
    expect(switch).to_be_checked()
    switch.click()
    assert page.page.evaluate(PAPER) == light
    page.page.emulate_media(color_scheme="dark")
    expect(switch).to_be_checked()
    assert page.page.evaluate(PAPER) == dark
    assert page.page.evaluate("document.fonts.load('1em Figtree', 'aš').then((faces) => faces.length)") == 2
    assert page["#theme use"].last.evaluate("(icon) => icon.getBBox().width") > 0


def test_the_header_fits_a_phone_and_marks_where_i_am(visit, own_club):
    club = own_club(club_name="The Greater Manchester Backgammon Club")
    page = visit(club.guest("W" * 32), (360, 640), club.url).go(f"/position?id={BUSY}")
    assert page.page.evaluate(HEADER_FAULTS) == []
    page.press("Menu")
    expect(page[".site [aria-current]"]).to_have_text("Analysis")
    page.button("Menu").press("Escape")
    expect(page["#site-links"]).to_be_hidden()
    page.press("Menu")
    page.page.get_by_role("link", name="Leaderboard").tap()
    expect(page[".site [aria-current=page]"]).to_have_text("Leaderboard")


def test_a_position_is_shown_as_its_picture_has_it_and_is_analysed(club, visit):
    page = visit(url=f"http://{PLAIN_HOST}:{club.port}").go(f"/position?id={BUSY}")
    page.reads("h1", "Orange to play 6-4")
    board = parse_id(BUSY).board
    for seat in SEATS:
        styles = page[f".checker.{seat}:not([data-point='0'])"].evaluate_all("all => all.map(c => c.style.transform)")
        shown = sorted(tuple(map(float, re.findall(r"[\d.]+", style))) for style in styles)
        drawn = sorted(at for point in range(1, 26) for at in checker_centres(seat, point, board[seat][point]))
        assert shown == [pytest.approx(at, abs=0.01) for at in drawn]
    page.page.evaluate("addEventListener('copy', ({ target }) => { window.copied = target.value })")
    page.press("Copy link")
    page.reads("#note", "Link copied.")
    assert page.page.evaluate("copied") == page.page.url
    page.reads("#answer thead", "Equity")

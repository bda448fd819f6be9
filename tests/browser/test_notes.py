"""What lies over a table hides nothing that a player needs, and what costs tokens is clear of the pieces."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, NARROW_PHONE, SMALL_PHONES, prefer
from tests.support.clients import give_up, start

SHORTEST = (740, 284)
LONG_NOTE = "While you were away: " + "Your time ran out, so the server played 24/18 13/8 for you. " * 5
TELL = """async ([how, text]) => (await import(document.querySelector("[href$='lib/tell.js']").href))[how](text)"""
# Pairs of elements, one for each selector, that are less than `least` pixels apart.
NEAR = """([ones, others, least]) => {
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility({ visibilityProperty: true, opacityProperty: true }));
  const gap = (...pair) => {
    const [a, b] = pair.map((each) => each.getBoundingClientRect());
    const [x, y] = [Math.max(a.left - b.right, b.left - a.right), Math.max(a.top - b.bottom, b.top - a.bottom)];
    return x > 0 && y > 0 ? Math.hypot(x, y) : Math.max(x, y);
  };
  if (!shown(ones).length) return [`missing: ${ones}`];
  return shown(ones).flatMap((one) => shown(others).filter((other) => gap(one, other) < least)
    .map((other) => `${one.textContent} is ${gap(one, other)} px from ${other.id || other.getAttribute("class")}`));
}"""
NEEDED = ".site, .plate, .board, .controls button, .side"
PIECES = ".pieces :is(.checker, .die, .cube)"
FINGERTIP = 44


def tell(page, text, how="note"):
    page.page.evaluate(TELL, [how, text])


def too_near(page, ones, others, least=0):
    """At each size."""
    found = []
    for width, height in [*SMALL_PHONES, DESKTOP]:
        page.page.set_viewport_size({"width": width, "height": height})
        page.page.evaluate("async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }")
        found += [(width, height, fault) for fault in page.page.evaluate(NEAR, [ones, others, least])]
    return found


@pytest.mark.parametrize("kind", ["refereed", "free", "face to face"])
def test_a_note_and_a_lost_connection_cover_nothing_and_move_nothing(club, visit, cable, pair, kind):
    me = pair[0]
    if kind == "face to face":
        table = club.arrange(me.do(me.open(one_device=True), "ready", seed="w"), turn="orange", dice=(6, 5))
    else:
        table = me.open(kind="free") if kind == "free" else club.arrange(start(*pair), dice=(6, 5))
    page = visit(me, NARROW_PHONE, url=cable.url, reduced_motion="reduce")
    page.sit(table)
    if kind == "face to face":
        page.press("More")
        page.press("Sit face to face")
    board = page[".board"].bounding_box()
    cable.pull()
    page.reads("#connection", "Reconnecting")
    tell(page, LONG_NOTE, "lastingNote")
    assert page[".board"].bounding_box() == board
    assert too_near(page, "#note", NEEDED) + too_near(page, "#connection", f"{NEEDED}, #status") == []
    page.page.set_viewport_size({"width": 360, "height": 640})
    page.press("Chat")
    tell(page, LONG_NOTE, "lastingNote")
    assert too_near(page, "#note", NEEDED) == []


def test_a_long_note_is_shown_to_its_end_and_a_tap_puts_it_away(club, visit, pair):
    page = visit(pair[0], NARROW_PHONE).freeze_time().sit(pair[0].open(kind="free"))
    tell(page, "Copied.")
    expect(page["#note"]).not_to_have_attribute("data-in-parts", "")
    tell(page, LONG_NOTE, "lastingNote")
    left = []
    for _ in range(4):
        left.append(page["#note"].evaluate("note => note.scrollHeight - note.clientHeight - note.scrollTop"))
        page.page.clock.run_for(3000)
    assert left[0] > 1 >= min(left)
    page.tap_at(*page.centre("#note"))
    expect(page["#note"]).to_have_css("opacity", "0")


def test_a_card_or_a_dialog_that_hides_the_note_repeats_it(visit, pair):
    page = visit(pair[0], SHORTEST, reduced_motion="reduce").sit(give_up(start(*pair, wager=1), *pair))
    tell(page, 'Said "hello"', "lastingNote")
    repeated = "(box, part) => getComputedStyle(box, part).content"
    assert page[".repeated-note"].evaluate(repeated, "::before") == r'"Said \"hello\""'
    assert too_near(page, ".repeated-note, #note", "#card :is(button, a, h2)") == []
    page.press("Check the dice")
    assert page["dialog"].evaluate(repeated, "::after") == r'"Said \"hello\""'


def test_on_the_shortest_screen_every_row_is_in_view_or_an_arrow_says_that_there_is_more(club, visit, pair):
    table = club.arrange(start(*pair, kind="match", length=5, wager=5), dice=(6, 5))
    page = visit(pair[0], SHORTEST).sit(table)

    def all_in_view(selector):
        expect(page[selector].first).to_be_visible()
        for row in page[selector].all():
            expect(row).to_be_in_viewport(ratio=0.99)
        expect(page["[data-below]"]).to_have_count(0)

    page.press("Give up")
    all_in_view("dialog button")
    page.press("Close")
    page.press("More")
    all_in_view("#more-menu button")
    page.press("Preferences")
    expect(page["dialog"]).to_have_attribute("data-below", "more")
    page["dialog"].evaluate("dialog => dialog.scrollTo(0, dialog.scrollHeight)")
    expect(page["dialog"]).to_have_attribute("data-below", "nothing")

    rated = club.account("Ann Other"), club.account("Bo Else")
    page = visit(rated[0], SHORTEST).sit(
        give_up(start(*rated, wager=5, rated=True, jacoby=True), *rated, kind="gammon")
    )
    page.reads("#card", "Jacoby rule")
    all_in_view("#card :is(h2, p:visible, li, a:not([hidden]), button)")


@pytest.mark.parametrize(("tag", "mirrored"), [("en", False), ("en", True), ("fa", False), ("fa", True)])
def test_nothing_that_costs_tokens_is_within_a_fingertip_of_a_piece(club, visit, pair, tag, mirrored):
    me, rival = prefer(pair[0], mirrored=mirrored), pair[1]
    page = visit(me, NARROW_PHONE, locale=tag, reduced_motion="reduce", painted=True)
    in_every_corner = {"white": {13: 5, 12: 5, 1: 2}, "orange": {2: 5, 1: 5}}
    for turn in ("white", "orange"):
        table = club.arrange(start(me, rival, wager=1, beavers=True), turn=turn, **in_every_corner)
        page.sit(rival.do(table, "double") if turn == "orange" else table)
        if turn == "white":
            page.tap_at(*page.centre(".cube"))
        for _ in ("shut", "open"):
            assert too_near(page, "#answers [data-costly]", PIECES, FINGERTIP) == []
            page["#open-sheet"].dispatch_event("click")

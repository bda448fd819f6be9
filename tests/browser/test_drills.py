"""The drills' page, on a small phone and at a desk."""

from playwright.sync_api import expect

from tests.browser.faults import LAYOUT_FAULTS, serious_violations
from tests.support.browser import SMALL_PHONES
from tests.web.drills.test_drills import OPENING_11, OPENING_31, names, with_mistakes


def test_my_mistakes_are_drilled_on_a_phone_and_remembered_at_a_desk(club, visit):
    player, *_ = with_mistakes(club)
    page = visit(player, SMALL_PHONES[1])
    page.go("/drills").reads("#left", "2 new")
    page.page.get_by_label("Type of drill").select_option("checker")
    page.reads("#status", "There was a better play")
    assert page.page.evaluate(LAYOUT_FAULTS, SMALL_PHONES[1]) == []
    assert serious_violations(page) == []
    typed = page.page.get_by_label("Type a play")
    for play, where, words in (
        ("8/banana", "#note", "is not a move"),
        ("6/2", "#status", "That is what you played"),
        ("8/5 6/5", "#status", "that is the best play"),
    ):
        typed.fill(play)
        typed.press("Enter")
        page.reads(where, words)
    page.reads("#terms", "comes back in 10 minutes")
    page.press("Next puzzle")
    page.reads("#why", "The next drill comes back in 10 minutes")

    desk = visit(player).go("/drills")
    desk.reads("#left", "1 new")
    desk.press("Roll")
    desk.reads("#status", "Right!")
    desk.press("Add a position")
    for text, where, words in (("banana", ".problem", "ID"), (OPENING_31.replace(":31:", ":42:"), "#status", "best")):
        desk.page.get_by_label("Paste a position").fill(text)
        desk.press("Add to my drills")
        desk.reads(where, words)
    desk.press("Previous puzzle")
    desk.page.get_by_role("link", name="The game").click()
    desk.reads("#status", "Doubles")
    desk.page.go_back()
    desk.reads("#status", "Double or roll?")
    desk.press("Next puzzle")
    desk.press("Remove")
    desk["dialog"].get_by_role("button", name="Remove").click()
    desk.reads("#why", "That is all for now")


def test_a_position_is_added_from_its_page_the_free_board_and_the_review(club, visit):
    player, review, *_ = with_mistakes(club)
    page = visit(player)
    board = player.open(kind="free", position=OPENING_11.replace(":11:", ":65:"))
    for path in (f"/position?id={OPENING_11}", f"/t/{board['id']}#analysis", f"/reviews/{review}#1.2"):
        expect(page.go(path)[".checker"].first).to_be_visible()
        if "reviews" in path:
            page.reads("#totals", "Checker PR")
            page.press("More")
        page.press("Add to my drills")
        page.reads("#note", "It is in your drills")
    assert [name.split(":")[4] for name in names(player)[:3]] == ["11", "65", "42"]

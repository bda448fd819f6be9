"""A note becomes a collection, which is shared, printed and drilled."""

from playwright.sync_api import expect

from tests.browser.faults import LAYOUT_FAULTS, serious_violations
from tests.support.browser import SMALL_PHONES
from tests.web.drills.test_drills import with_mistakes


def test_a_noted_move_is_found_shared_printed_and_drilled(club, visit):
    player, review, *_ = with_mistakes(club)
    page = visit(player).go(f"/reviews/{review}#1.1")
    page.reads("#totals", "Checker PR")
    page.press("More")
    page.press("Note")
    page.page.get_by_label("Only you can see").fill("<b>Make the point</b>")
    page.page.keyboard.press("Escape")
    page.press("More")
    page.press("Note")
    page.page.get_by_label("Start a new collection").fill("Firsts")
    page.press("Save")
    page.reads("#note", "Saved")
    page.reads("#my-note", "<b>Make the point</b>")

    page.go("/notes").page.get_by_label("Search my notes").fill("anchor")
    expect(page["#notes-unmatched"]).to_be_visible()
    page.page.get_by_label("Search my notes").fill("POINT")
    page.page.get_by_role("link", name="The game").click()
    page.reads("#my-note", "Make the point")

    page.go("/collections").page.get_by_role("link", name="Firsts").click()
    page.press("Edit")
    page.press("Title and question")
    page.page.get_by_label("Question", exact=True).fill("Which point?")
    page.page.get_by_label("Your explanation").fill("The golden one")
    page.press("Save")
    page.reads("#positions", "Which point?")
    page.press("Share")
    link = page.page.get_by_label("Link", exact=True).input_value()

    friend = visit(None, SMALL_PHONES[1]).go(link[link.index("/shared/") :])
    friend.reads("#positions", "Which point?")
    assert "golden" not in friend.page.content()
    friend.press("Show the answer")
    friend.reads(".answer", "The golden one")
    friend.reads(".answer", "8/5 6/5")
    expect(friend[".answer tbody tr"].first).to_be_in_viewport()
    assert "Make the point" not in friend.page.content()
    assert friend.page.evaluate(LAYOUT_FAULTS, SMALL_PHONES[1]) == []
    assert serious_violations(friend) == []

    friend.page.evaluate("window.print = () => { document.body.dataset.printed = true }; 0")
    friend.press("Print")
    friend.page.get_by_role("button", name="Diagrams and answers").click()
    friend["body[data-printed]"].wait_for()
    friend.page.emulate_media(media="print")
    expect(friend["#positions"]).to_be_hidden()
    expect(friend[".problems"]).not_to_contain_text("8/5")
    friend.reads(".answers", "8/5 6/5")
    friend.page.emulate_media(media="screen")

    friend.press("Keep a copy to drill")
    friend.page.get_by_role("link", name="Drill", exact=True).click()
    friend.reads("#left", "1 new")
    friend.reads("#deck", "Firsts")
    friend.reads("#asked", "Which point?")
    assert friend.page.evaluate(LAYOUT_FAULTS, SMALL_PHONES[1]) == []
    friend.page.get_by_label("Type a play").fill("8/5 6/5")
    friend.page.keyboard.press("Enter")
    friend.reads("#status", "that is the best play")

    page.press("Stop sharing")
    page.reads("#about", "Private")

    tabs = friend.go("/rollouts")[".study-room nav a"]
    expect(tabs.last).to_be_in_viewport(ratio=0.95)
    assert tabs.first.bounding_box()["y"] == tabs.last.bounding_box()["y"]

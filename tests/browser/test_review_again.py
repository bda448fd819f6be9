"""The review page offers to remake a review of an older method."""

from playwright.sync_api import expect

from tests.engine.situations import BEAVERS
from tests.support.browser import SMALL_PHONES
from tests.support.reviews import age, finished, uploaded


def test_an_old_review_is_shown_and_made_again(club, visit, pair):
    review = finished(pair[0], uploaded(pair[0], BEAVERS.encode()))
    review["result"]["players"]["white"]["pr"] = 987.6
    age(club, review)
    page = visit(pair[0], SMALL_PHONES[0]).go(f"/reviews/{review['id']}")
    page.reads("#players", "987.6")
    page.reads("#outdated", "older")
    page.press("Review again")
    expect(page["#players"]).not_to_contain_text("987.6")
    expect(page["#outdated"]).to_be_hidden()
    expect(page["#progress"]).to_be_hidden()

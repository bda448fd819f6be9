"""The second course. The first is in test_club.py."""

from playwright.sync_api import expect


def test_a_beginner_goes_wrong_is_shown_and_goes_on(visit):
    page = visit().go("/learn")
    page.page.get_by_role("link", name="Next course").click()

    def play(*steps):
        page["#openings-board"].scroll_into_view_if_needed()
        for drag in steps:
            page.drag(*drag, within="#openings-board")

    page.reads("#openings-says", "Left to play")
    play((13, 9), (13, 11))
    page.reads("#openings-says", "two points apart")
    page["#openings-show"].click()
    expect(page["#openings-board .best"].first).to_be_attached()
    play((8, 4), (6, 4))
    page.reads("#openings-says", "Right.")
    expect(page["#openings-show"]).to_be_hidden()
    page["#openings-next"].click()
    page.reads("#openings-task > :not([hidden])", "2 of 4 You rolled 6 and 1.")

    page["#shots-choices"].get_by_text("11").click()
    page.reads("#shots-says", "Start with the 11 rolls")
    page["#shots-again"].click()
    page["#shots-choices"].get_by_text("17").click()
    page.reads("#shots-says", "Right:")

    for choice in ("Roll", "Double", "Take", "Pass"):
        page["#doubling-choices"].get_by_text(choice).click()
        page.reads("#doubling-says", "Right.")
        page["#doubling-next"].click()
    expect(page["#first-game"]).to_be_in_viewport()

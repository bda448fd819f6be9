"""The opening deck's page."""

from playwright.sync_api import expect


def test_the_deck_fills_in_and_leads_to_a_position_its_replies_and_a_drill(working_engine, visit):
    page = visit().go("/openings?score=dmp")
    expect(page["#rolls > li ol"]).to_have_count(15, timeout=120_000)
    page.press("8/5 6/5")
    page.reads("dialog tbody tr >> nth=0", "8/5 6/5")
    page.type("Escape")
    page.page.get_by_role("link", name="Replies to 8/5 6/5").click()
    page.reads("#which", "8/5 6/5")
    page.page.get_by_role("link", name="Drill these replies").click()
    page[".movable"].first.wait_for()

"""From the printed link to a club with its own look, on a phone."""

from playwright.sync_api import expect

from barpoint.club.moderation.first_moderator import new_token
from tests.support.browser import PHONE
from tests.support.clients import PASSWORD, ok
from tests.support.pictures import picture


def test_the_link_leads_through_the_name_the_logo_and_the_roster(club, visit):
    club.sql("UPDATE players SET moderator = false")
    page = visit(None, PHONE).go(f"/link#{new_token(club.database)}")
    page["#admission [name=name]"].fill("Ann")
    page["#admission [name=password]"].fill(PASSWORD)
    page.press("Create my account")
    page["#words [name=name]"].fill("The Den")
    page["#words [name=headline]"].fill("Tuesdays at eight")
    page["#words .primary"].click()
    page.reads(".brand", "The Den")
    page.page.wait_for_load_state()
    page["#accent"].fill("#1a237e")
    page["#file"].set_input_files({"name": "logo.png", "mimeType": "image/png", "buffer": picture()})
    expect(page[".brand .logo"]).to_have_js_property("naturalWidth", 96)
    expect(page["#colour .primary"]).to_have_css("background-color", "rgb(26, 35, 126)")
    page["#colour a:text('Skip')"].click()
    expect(page["a:text('Import a list')"]).to_have_attribute("href", "/moderation/roster")
    page["section a:text('Skip')"].click()
    expect(page["h1:text('Tuesdays at eight')"]).to_be_in_viewport(ratio=1)


def test_an_account_that_is_logged_in_takes_the_link_and_can_take_the_look_back(club, visit):
    club.sql("UPDATE players SET moderator = false")
    account = club.account()
    page = visit(account).go(f"/link#{new_token(club.database)}")
    page.press("Make me the moderator")
    page.reads("main", "Step 1 of 3")
    ok(account.request("PATCH", "/api/moderation/look", {"accent": "#1a237e"}))
    page.go("/moderation/look").press("Use the standard colour")
    expect(page["#colour .primary"]).to_have_css("background-color", "rgb(27, 101, 73)")

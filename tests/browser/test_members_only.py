"""The way into a members-only club, for a member who has forgotten their password."""

from playwright.sync_api import expect

from tests.support import tournaments
from tests.support.browser import PHONE
from tests.support.clients import PASSWORD
from tests.support.moderation import Moderator


def test_a_tournaments_code_leads_to_the_login_and_then_to_the_tournament(own_club, visit):
    club = own_club(club_name="Tuesday Club", public_url="https://club.example")
    moderator, guest = Moderator(club), club.guest("Earlier guest")
    club.account("Forgetful")
    path = f"/tournaments/{tournaments.create(moderator)['id']}#entrants"
    club.restart(members_only=True)

    page = visit(guest, PHONE, club.url).go(path)
    page.reads("h1", "Tuesday Club is for members only")
    page["#login-form [name=name]"].fill("Forgetful")
    page.press("Forgot password?")
    page.press("Tell the moderators")
    page.reads("dialog", "the moderators have been told")
    page.press("OK")
    page["#login-form [name=password]"].fill(PASSWORD)
    page.press("Log in")
    page.reads("main h1", "Thursday Open")
    assert page.page.url == club.url + path

    desk = visit(moderator, PHONE, club.url).go(path)
    desk.reads("#invitation", "You need an account at the club.")
    desk.reads("#bell-count", "1")
    desk["#bell"].click()
    desk.page.get_by_text("Someone has asked for a password link for Forgetful.").click()
    desk.page.get_by_label("Why, for the log").fill("She rang")
    desk.press("Make the link")
    link = desk.page.get_by_role("textbox", name="One-time link").input_value()
    expect(desk["#bell-count"]).to_be_empty()

    page.context.clear_cookies()
    page.go(link.removeprefix("https://club.example"))
    page["#reset [name=password]"].fill("a new password")
    page.press("Save and log in")
    page.reads("#whoami", "Forgetful")

"""From the club's spreadsheet to a member's own login, in the pages."""

from playwright.sync_api import expect

from tests.support import seasons
from tests.support.browser import PHONE
from tests.support.clients import PASSWORD
from tests.support.moderation import Moderator


def test_a_moderator_imports_a_spreadsheet_corrects_it_and_prints_the_links(club, visit):
    moderator, account = Moderator(club), club.account("Cy Young")
    rows = "Our club\n\nName;Rating;Rating\n<b>Ann;1400;1450,5\nBo Ray;1600;1650\nCy Young;1700;1750\nDi;1500;soon"
    page = visit(moderator, PHONE).go("/moderation/roster")
    page["#file"].set_input_files({"name": "club.csv", "mimeType": "text/csv", "buffer": rows.encode()})
    page.reads("#understood", "may both be ratings")
    page["select[name=rating]"].select_option("2")
    page.reads(".new-members", "<b>Ann")
    page.reads("#understood", "2 rows are left out")
    page.press("Put on the roster")
    page.reads("#understood", "1 is a member already")
    page.press("Add 2 members")
    page.reads("#totals", "3 members")
    assert [each["rating"] for each in moderator.roster().values()] == [1450.5, 1650, 1750]

    page.press("Add a member")
    page["dialog [name=name]"].fill("Bob Ray")
    page.press("Add them")
    page["#members button:has-text('Bob Ray')"].click()
    page.press("Merge with another record")
    page["dialog input"].fill("bo r")
    page["dialog button:has-text('Bo Ray')"].click()
    page.reads("dialog .merge", "1650")
    page.press("Merge them")
    page.reads("#note", "The two records are now one: Bo Ray.")

    page.page.evaluate("() => { window.print = () => {} }")
    page.press("Print claim links")
    page["dialog .primary"].click()
    expect(page[".slips h2"]).to_have_text(["<b>Ann", "Bo Ray"])
    page.page.emulate_media(media="print")
    expect(page[".slips .qr"].first).to_be_visible()
    expect(page["#members"]).to_be_hidden()
    assert account.me()["rating"] == 1750


def test_members_claim_their_names_with_a_password_or_with_their_account(club, visit):
    moderator, account = Moderator(club), club.account()
    ed, fay = moderator.add_member("Ed"), moderator.add_member("Fay", rating=1700)
    seasons.evening(moderator, [fay, ed])
    page = visit(moderator).go("/moderation/roster")
    page["#members button:has(bdi:text-is('Ed'))"].click()
    page.press("Claim link")
    link = page.page.get_by_role("textbox", name="One-time link").input_value()

    phone = visit(None, PHONE).go(link[link.index("/link#") :])
    phone.reads("#claim", "Are you Ed?")
    phone["#claim-new [name=password]"].fill(PASSWORD)
    phone.press("Claim my name")
    phone.reads("body", "Welcome to the club.")

    phone.context.clear_cookies()
    phone.go(f"/link#{moderator.claim_token(fay)}")
    phone.press("I already have an account here")
    phone["#claim-login [name=name]"].fill(account.name)
    phone["#claim-login [name=password]"].fill(PASSWORD)
    phone["#claim-login button"].click()
    phone.reads("#claim-preview", "1700")
    phone.press("Merge it into my account")
    phone.reads("body", "now part of your account")
    assert account.me()["rating"] == 1700

"""From a player's report to a moderator's acts, and one-time links, in the pages."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import ok, refused, start
from tests.support.moderation import Moderator

MARKUP = "<img src=x onerror=alert(1)>"


def confirm(page, button, reason="For cause"):
    page.page.get_by_label("Why, for the log").fill(reason)
    page.press(button)
    expect(page.page.get_by_label("Why, for the log")).to_have_count(0)


def tab(page, name):
    page.page.get_by_role("tab", name=name).click()


def new_link(page):
    link = page.page.get_by_role("textbox", name="One-time link").input_value()
    return link[link.index("/link#") :]


def test_a_reported_line_reaches_a_moderator_who_acts_on_it(club, visit):
    moderator, troll, victim = Moderator(club), club.guest("<b>Troll</b>"), club.guest()
    table = start(victim, troll, turn_seconds=None)
    for text in (MARKUP, "only joking"):
        troll.do(table, "chat", text=text)
    page = visit(victim).sit(table)
    expect(page["[href='/moderation']"]).to_have_count(0)
    tab(page, "Chat")
    page["#chat-lines .name"].first.click()
    page["dialog button:has-text('Report')"].click()
    page.page.get_by_label("What is wrong?").fill("<u>Rude</u>")
    page.press("Send the report")
    page.reads("#note", "The moderators have your report.")

    desk = visit(moderator, PHONE).go("/moderation/reports")
    desk.reads("#reports", "<u>Rude</u>")
    desk.reads(".talk [aria-current]", f"<b>Troll</b> {MARKUP}")
    desk.press("Manage this member")
    desk.press("Silence")
    desk.press("Silence them")
    desk.reads(".problem", "Say why, for the log.")
    confirm(desk, "Silence them", MARKUP)
    desk.reads("dialog.member", "Silenced until")
    refused(troll.send(table, "chat", text="more"), 403, "silenced")
    desk.press("Tokens")
    desk["[name=tokens]"].fill("5")
    confirm(desk, "Grant them")
    desk.press("Rename")
    desk.page.get_by_label("New name").fill("Reformed")
    confirm(desk, "Change name")
    page.reads("#plate-top", "Reformed")
    desk.press("Ban")
    confirm(desk, "Ban them")
    expect(desk.button("Unban")).to_be_visible()
    desk.press("Close")
    desk.press("Close the report")
    confirm(desk, "Close it")
    expect(desk["#reports-empty"]).to_be_visible()

    tab(desk, "Our club")
    desk["#announcement-form textarea"].fill(MARKUP)
    desk.press("Announce")
    confirm(desk, "Confirm")
    expect(desk.button("Take it down")).to_be_visible()
    tab(desk, "Log")
    desk.reads("#acts", "from <b>Troll</b> to Reformed")
    assert moderator.log_of(troll) == ["silence", "grant", "rename", "ban", "close_report"]
    page.go("/").reads(".club-news", MARKUP)


def test_links_reset_a_password_and_admit_to_a_closed_club(own_club, visit):
    club = own_club(closed_registration=True)
    forgetful = club.account("Forgetful")
    desk = visit(Moderator(club), url=club.url).go("/moderation")
    desk.page.get_by_label("Find a member").fill("getf")
    expect(desk["#members li"]).to_have_count(1)
    desk["#members button"].click()
    desk.press("Password")
    confirm(desk, "Make the link")
    reset = new_link(desk)
    desk.type("Escape", "Escape")
    tab(desk, "Links")
    desk.press("Admit someone")
    confirm(desk, "Make the link")
    admission = new_link(desk)

    page, requested = visit(size=PHONE, url=club.url), []
    page.page.on("request", lambda request: requested.append(request.url + request.headers.get("referer", "")))
    page.go(f"{reset}.")
    expect(page["#member"]).to_have_value("Forgetful")
    page["#reset [name=password]"].fill("a new password")
    page.press("Save and log in")
    page.reads("#whoami", "Forgetful")
    refused(forgetful.get("/api/me"), 401, "unknown_caller")
    page.go(reset).reads("#gone", "This link has been used")
    page.go(admission)
    page["#admission [name=name]"].fill("Newcomer")
    page["#admission [name=password]"].fill("a new password")
    page.press("Join the club")
    page.reads("#whoami", "Newcomer")
    ok(club.stranger.post("/api/logins", {"name": "Newcomer", "password": "a new password"}))
    assert [url for url in requested for link in (reset, admission) if link.split("#")[1] in url] == []

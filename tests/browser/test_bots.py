"""A bot's label, and keys on the Account page."""

from playwright.sync_api import expect

from tests.support.clients import PASSWORD, Client, give_up, refused, start, step
from tests.web.people.test_bots import as_bot


def test_a_bot_registers_then_makes_and_revokes_a_key(club, visit):
    page = visit().go("/account")
    form = page["#register-form"]
    form.get_by_label("Name").fill("Tin man")
    form.get_by_label("Password").fill(PASSWORD)
    expect(form.get_by_text("This account is for a program")).to_be_hidden()
    form.get_by_text("More options").click()
    form.get_by_label("This account is for a program").check()
    page.press("Register")
    page.press("Register as a bot")
    page.page.wait_for_url(f"{club.url}/")
    page.go("/account").reads("#whoami", "BOT Tin man")
    page.press("Make a key")
    page.reads("#key-form", "Type a name.")
    page["#key-name"].fill("<i>Attic</i>")
    page.press("Make a key")
    program = Client(club.url, page.page.get_by_label("The key's token").input_value())
    page.reads("#keys", "never used")
    assert program.me()["bot"]
    page.go("/account").reads("#keys", "last used")
    page.reads("#keys b", "<i>Attic</i>")
    page["#keys button"].click()
    page["dialog"].get_by_role("button", name="Revoke").click()
    expect(page["#keys"]).to_be_hidden()
    refused(program.get("/api/me"), 401, "unknown_caller")


def test_the_label_is_wherever_the_name_is(club, visit):
    bot, person = as_bot(club.stranger, "Robbie"), club.account("Gloria")
    table = step(start(person, bot), person, bot)
    bot.do(table, "chat", text="Hello")
    page = visit(person).sit(table)
    for place in ("#plate-top", "#chat-lines"):
        page.reads(place, "BOT Robbie")
    expect(page["#plate-bottom .bot-label"]).to_have_count(0)
    give_up(table, person, bot)
    with bot.live():
        page.go("/").reads("#online", "BOT Robbie")
    for path in (f"/players/{bot.id}", f"/players/{person.id}", f"/t/{table['id']}/replay"):
        page.go(path).reads("main", "BOT Robbie")

"""Pages that stay open while the login, the balance or the server changes behind them."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONES
from tests.support.clients import PASSWORD, Client, give_up, ok, start
from tests.support.waiting import until

MAPLE_CLOTH = "#d6b882"


@pytest.fixture
def phone(visit):
    return lambda player=None: visit(player, SMALL_PHONES[0])


def become(page, player):
    """As another tab would while this one is frozen, and hears nothing of it."""
    page.context.add_cookies([{"name": "barpoint", "value": player.token, "url": page.url}])


def registered(club, guest, name):
    return Client(club.url, **ok(guest.post("/api/accounts", {"name": name, "password": PASSWORD})))


def submit(page, form, button, **fields):
    for name, value in fields.items():
        page[f"#{form}-form [name={name}]"].fill(value)
    page.press(button)


def another_tab(page, path):
    """Returns the tab that `page` drove until now."""
    old, page.page = page.page, page.new_page()
    page.go(path)
    return old


def ignore(player, other, how):
    ok(player.request("PUT", f"/api/me/ignored/{other.id}", {"how": how}))


def cloth_of(page):
    return page.page.evaluate("document.documentElement.style.getPropertyValue('--cloth')")


@pytest.mark.parametrize("meanwhile", ["registered", "logged out", "became another"])
def test_register_makes_no_second_account(club, phone, meanwhile):
    guest = club.guest()
    page = phone(guest).go("/account")
    page.reads("#register-form", "You keep your tokens")
    member = club.account() if meanwhile == "became another" else registered(club, guest, f"First {guest.id}")
    become(page, member)
    if meanwhile == "logged out":
        ok(member.request("DELETE", "/api/logins"))
    submit(page, "register", "Register", name="Second", password=PASSWORD)
    news = "Your login has ended." if meanwhile == "logged out" else f"This browser is now logged in as {member.name}."
    page.reads("#notice", f"{news} Nothing was changed.")
    expect(page.page.get_by_text("You keep your tokens")).to_have_count(0)
    assert club.sql("SELECT id FROM players WHERE name = 'Second'") == []


@pytest.mark.parametrize("was_guest", [True, False])
def test_your_name_on_an_old_home_page_renames_no_account(club, phone, was_guest):
    guest = club.guest()
    page = phone(guest if was_guest else None).go("/")
    page.press("Custom game")
    page.page.get_by_label("Your name").fill("Nickname")
    become(page, member := registered(club, guest, f"Login {guest.id}"))
    page.press("Open a table")
    assert member.table(page.table_id())["seats"]["white"]["name"] == member.me()["name"] == member.name


def test_an_old_home_page_does_nothing_in_another_players_name(club, phone):
    page, member = phone(club.guest()).go("/"), club.account()
    page.press("Custom game")
    page.page.get_by_label("Your name").fill("Nickname")
    become(page, member)
    page.press("Open a table")
    page.reads("#people-form .problem", f"now logged in as {member.name}, so nothing was done")
    page.reads("#whoami", member.name)
    expect(page.page.get_by_label("Your name")).to_be_hidden()
    assert (member.me()["name"], ok(member.get("/api/lobby"))["mine"]) == (member.name, [])


def test_registering_and_logging_out_reach_the_other_tabs(club, phone):
    page = phone(club.guest()).go("/account")
    account = another_tab(page, "/learn")
    learn = another_tab(page, "/account")
    submit(page, "register", "Register", name="Everywhere", password=PASSWORD)
    expect(learn.locator("#whoami")).to_contain_text("Everywhere")
    expect(account.locator("h1")).to_have_text("Your account")
    page.page.wait_for_url(club.url + "/")
    page.go("/account").press("Log out")
    expect(learn.locator("#whoami")).to_be_empty()
    expect(account.locator("#notice")).to_contain_text("Your login has ended.")


def test_the_header_follows_a_game_in_another_tab(phone, pair):
    page = phone(pair[0]).go("/leaderboard")
    table = start(*pair, wager=10)
    old = another_tab(page, f"/t/{table['id']}")
    page.sees(table)
    give_up(table, pair[1], pair[0])
    expect(old.locator("#whoami .tokens")).to_have_text("1,010 tokens")


def test_the_home_pages_header_follows_a_game_played_elsewhere(phone, pair):
    page = phone(pair[0]).go("/")
    table = pair[0].open(wager=10)
    page.reads("#mine", "Waiting for an opponent")
    table = pair[1].do(pair[0].do(ok(pair[1].join(table)), "ready", seed="w"), "ready", seed="o")
    expect(page["#whoami .in-play"]).to_have_text("160 in play")
    give_up(table, *pair)
    expect(page["#whoami .tokens"]).to_have_text("990 tokens")


@pytest.mark.parametrize(
    "coming_back", ["window.dispatchEvent(new Event('focus'))", "document.dispatchEvent(new Event('visibilitychange'))"]
)
def test_the_header_catches_up_when_its_tab_is_looked_at_again(phone, pair, coming_back):
    page = phone(pair[0]).go(f"/players/{pair[0].id}")
    page.reads("#facts", "1,000")
    give_up(start(*pair, wager=10), *pair)
    page.page.evaluate(coming_back)  # a headless browser's tabs are all in front
    expect(page["#whoami .tokens"]).to_have_text("990 tokens")
    page.reads("#facts", "990")


@pytest.mark.parametrize(
    "action", ["Change name", "Change password", "Log out", "Delete my account", "Download", "Unmute"]
)
def test_an_account_page_says_that_its_login_has_ended(club, phone, action):
    member = club.account()
    ignore(member, club.guest(), "mute")
    page = phone(member).go("/account")
    page.reads("#ignored", "Unmute")
    ok(member.request("DELETE", "/api/logins"))
    if action == "Download":
        page.page.get_by_role("link", name=action).tap()
    else:
        page.press(action)
    if action == "Delete my account":
        page.press("Delete it")
    page.reads("#notice", "Your login has ended.")
    expect(page["#notice"]).to_be_in_viewport()
    expect(page["#login-form"]).to_be_visible()


def test_a_deletion_is_confirmed_and_leaves_no_dead_link(club, phone):
    leaver, other = club.account(), club.guest()
    table = give_up(start(leaver, other), leaver, other)
    page = phone(leaver).go("/account")
    submit(page, "deletion", "Delete my account", password=PASSWORD)
    page.press("Delete it")
    page.reads("#notice", "Your account has been deleted.")
    expect(page["#notice"]).to_be_in_viewport()
    expect(page["#whoami"]).to_be_empty()
    expect(page.go("/")["#notice"]).to_have_count(0)

    become(page, other)
    for path in (f"/players/{other.id}", f"/t/{table['id']}", f"/t/{table['id']}/replay"):
        page.go(path).reads("main", "Deleted player")
        expect(page[f"a[href='/players/{leaver.id}'], button.name:has-text('Deleted player')"]).to_have_count(0)


def test_a_blocked_players_profile_offers_only_to_unblock(phone, pair):
    me, other = pair
    page = phone(me).go(f"/players/{other.id}")
    page.press("Mute")
    expect(page["#actions > *"]).to_have_text(["Challenge", "Unmute", "Block", "Report"])
    page.press("Block")
    expect(page["#actions > *"]).to_have_text(["Unblock", "Report"])
    page.press("Unblock")
    expect(page["#actions > *"]).to_have_text(["Challenge", "Mute", "Block", "Report"])
    assert (me.me()["muted"], me.me()["blocked"]) == ([], [])


@pytest.mark.parametrize(
    ("path", "button"), [("/players/{}", "Mute"), ("/players/{}", "Unmute"), ("/account", "Unmute")]
)
def test_an_old_page_does_not_lift_a_block_made_elsewhere(phone, pair, path, button):
    me, other = pair
    ignore(me, other, "mute" if button == "Unmute" else None)
    page = phone(me).go(path.format(other.id))
    expect(page.button(button)).to_be_visible()
    ignore(me, other, "block")
    page.press(button)
    page.reads("#note", "already blocked")
    expect(page.button("Unblock")).to_be_visible()
    assert me.me()["blocked"] == [{"id": other.id, "name": other.name}]


def test_a_colour_chosen_while_the_server_is_away_is_saved_when_it_returns(club, phone):
    guest = club.guest()
    page = phone(guest).go("/account")
    page.press("Change colours")
    club.stop()
    try:
        page.press("Maple")
        page.reads("#note", "not saved yet")
    finally:
        club.start()
    page.reads("#note", "Your choice is saved.")
    assert guest.me()["preferences"]["colours"]["cloth"] == cloth_of(page) == MAPLE_CLOTH


def test_so_it_is_if_the_page_is_closed_first(club, phone):
    guest = club.guest()
    page = phone(guest).go("/account")
    page.press("Change colours")
    club.stop()
    try:
        page.press("Maple")
        page.reads("#note", "not saved yet")
        page.page.goto("about:blank")
    finally:
        club.start()
    assert cloth_of(page.go("/")) == MAPLE_CLOTH
    assert until(lambda: guest.me()["preferences"])["colours"]["cloth"] == MAPLE_CLOTH


def test_a_visitor_who_registers_keeps_their_colours(club, phone):
    page = phone().go("/account")
    page.press("Change colours")
    page.press("Maple")
    page.press("Close")
    submit(page, "register", "Register", name="Colourful", password=PASSWORD)
    page.page.wait_for_url(club.url + "/")
    assert cloth_of(page) == MAPLE_CLOTH
    until(lambda: MAPLE_CLOTH in club.sql("SELECT preferences FROM players WHERE name = 'Colourful'")[0][0])

"""The lobby, accounts, chat and profiles."""

import json
import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import PASSWORD, give_up, start
from tests.support.waiting import until


def register(page, name, password=PASSWORD):
    form = page["#register-form"]
    form.get_by_label("Name").fill(name)
    form.get_by_label("Password").fill(password)
    page.press("Register")


def say(page, text):
    page.page.get_by_label("Message", exact=True).fill(text)
    page.press("Send")


def test_two_new_accounts_meet_in_the_lobby_and_finish_a_rated_match_while_a_third_watches(club, visit):
    white, orange, watcher = visit().go("/account"), visit().go("/account"), visit().go("/")
    for page, name in ((white, "Åsa"), (orange, "明")):
        register(page, name)
        page.reads("#whoami", name)
    white.reads("#online", "明")
    white.press("Custom game")
    form = white["#people-form"]
    form.get_by_label("Length").select_option("2")
    form.get_by_label("Timer").select_option("Standard")
    for label in ("Rated", "List in the lobby"):
        form.get_by_label(label).check()
    white.press("Open a table")
    table = white.table_id()
    orange.reads("#open", "Match to 2 · wager 10 · rated · clock 4:00 + 12 s")
    orange.page.get_by_role("link", name="Join").click()
    orange.press("Take the seat")
    orange.colour = "orange"
    for page in (white, orange):
        page.reads("#card", "Rating at stake: +14.1 or −14.1")
        page.press("Confirm and play")
    watcher.page.get_by_role("link", name="Watch").click()

    table = club.stranger.table(table)
    first, second = (white, orange) if table["awaiting"]["seat"] == "white" else (orange, white)
    watcher.sees(table)
    expect(watcher[".plate .rating"]).to_have_text(["1500", "1500"])
    first.play(table, first.drag)
    watcher.shows(".checker.moved", [])
    first.press("OK")
    second.press("Double")
    say(watcher, "<i>easy</i> take")
    say(white, "hello")
    watcher.reads("#chat-lines", "<i>easy</i> take")
    expect(orange["#chat-lines p"]).to_have_text(["Åsa hello"])
    expect(watcher.button("OK")).to_be_hidden()
    first.press("Pass")
    watcher.reads("#banner", "won a normal game: 1 point")
    watcher.reads("#terms", "Crawford game")
    expect(watcher[f".plate[data-seat={second.colour}] .score"]).to_have_text("1/2")
    expect(watcher[".cube text"]).to_have_count(0)
    first.press("More")
    first.press("Resign match")
    first.press("Resign")
    second.reads("#card", "You won the match")
    second.reads("#card", "Until then it was 1–0 to you")
    expect(second[f".plate[data-seat={second.colour}] .score"]).to_have_text("1/2")
    second.reads(".payout", "+10 tokensrating 1514 (+14.1)")
    orange.reads("#chat-lines", "<i>easy</i> take")

    second["#whoami"].click()
    second.reads("#games", "Won a match to 2")
    second.reads("#entries", "+10")
    expect(second.page.get_by_role("img", name=re.compile("Rating.*lately 1514"))).to_be_visible()


def test_wrong_input_is_explained_beside_its_field_and_kept(club, visit):
    club.account("Taken")
    page = visit().go("/account")

    def complains(name, text, kept):
        field = page[f"[name={name}][aria-invalid]"]
        expect(field).to_have_accessible_description(re.compile(text))
        expect(field).to_have_value(kept)

    register(page, "tAKEN")
    complains("name", "taken", "tAKEN")
    register(page, "Fresh", "short")
    complains("password", "at least 8", "short")
    page.go("/").press("Custom game")
    page.page.get_by_label("Wager").fill("400")
    page.press("Open a table")
    complains("wager", "needs 1200 free tokens", "400")
    page.page.get_by_label("Wager").fill("10")
    page.page.get_by_label("Rated").check()
    page.press("Open a table")
    complains("rated", "need an account", "on")
    page.page.get_by_label("Your name").fill("Taken")
    page.press("Close")
    page.press("Play a friend")
    complains("name", "taken", "Taken")


def test_a_seat_that_was_just_taken_says_so(club, visit, pair):
    table = pair[0].open()
    late = visit().sit(table)
    late.reads("#card", "invites you")
    pair[1].join(table)
    late.reads("#card", "Both seats are taken")


def test_a_double_click_on_the_seat_does_not_confirm_the_wager_unseen(visit, pair):
    table = pair[0].open(wager=10)
    guest, sent = visit(pair[1], PHONE).sit(table).hurry(), []
    guest.page.on("request", lambda request: request.url.endswith("/commands") and sent.append(request))
    guest.press("Take the seat")
    expect(guest.button("Confirm and play")).to_be_disabled()
    for name in ("Confirm and play", "Leave"):
        guest.tap_at(*guest.centre(f"#card button:text-is('{name}')"))
    guest.pause()
    assert sent == []
    guest.press("Confirm and play")
    until(lambda: pair[0].table(table)["seats"]["orange"]["ready"])
    assert [request.post_data_json["type"] for request in sent] == ["ready"]


def test_play_now_challenges_and_my_games(club, visit, pair):
    one, two = visit(pair[0]).go("/"), visit(pair[1]).go("/")
    one.press("Play now 1 game 10 tokens")
    one.reads("#card", "Looking for an opponent")
    two.press("Play now 1 game 10 tokens 1 waiting")
    assert two.table_id() == one.table_id()
    two.go("/").press(f"Challenge {pair[0].name}")
    two.press("Challenge")
    one.go("/").reads("#mine", f"{pair[1].name} challenges you")
    one.page.get_by_role("link", name="Answer").click()
    one.press("Decline")
    two.reads("#card", "declined")
    table = club.arrange(start(*pair), dice=(6, 5))
    one.page.wait_for_url(club.url + "/")
    one.go("/")
    expect(one[f"#mine a[href='/t/{table['id']}']"]).to_have_text("Your turn")


def test_muting_hides_a_players_chat(seated, pair):
    page, table = seated(dice=(6, 5))
    pair[1].do(table, "chat", text="rude")
    page.reads("#chat-lines", "rude")
    page["#plate-top button"].click()
    page.page.get_by_role("button", name="Mute Hide").click()
    expect(page["#chat-lines p"]).to_have_count(0)
    page.go("/account").press("Unmute")
    expect(page.button("Unmute")).to_have_count(0)
    page.sit(table).reads("#chat-lines", "rude")


def test_an_account_from_guest_to_deletion(club, visit, pair):
    table = give_up(start(*pair, wager=10), pair[1], pair[0])
    page = visit(pair[0]).go("/account")
    register(page, "Keeper")
    page.reads("#whoami", "Keeper1,010 tokens")
    page.go("/account").page.get_by_label("Present password").fill(PASSWORD)
    page.page.get_by_label("New password").fill("another one")
    page.press("Change password")
    page.reads("#note", "password is changed")
    with page.page.expect_download() as download:
        page.page.get_by_role("link", name="Download my data").click()
    assert table["id"] in json.loads(download.value.path().read_text())["tables"]
    page.press("Log out")
    page.page.get_by_role("link", name="Log in").click()
    page["#login-form"].get_by_label("Name").fill("keeper")
    page["#login-form"].get_by_label("Password").fill("another one")
    page.press("Log in")
    page.page.get_by_role("link", name="Account").click()
    page.page.get_by_label("to delete").fill("another one")
    page.press("Delete my account")
    page.press("Delete it")
    page.page.wait_for_url(club.url + "/")
    assert pair[1].table(table)["seats"]["white"]["name"] == "Deleted player"


def test_someone_who_has_never_played_gets_through_the_lessons(visit):
    page = visit().go("/learn")
    lessons = {
        "move": ([(8, 5), (6, 5)], "the play experts make"),
        "hit": ([(13, 10), (24, 18)], "A hit!"),
        "enter": ([(25, 22), (22, 16)], "back in the game"),
        "off": ([(6, 0), (4, 0)], "Two more off"),
    }
    for name, (steps, praise) in lessons.items():
        page.reads(f"#{name}-says", "Left to play")
        page[f"#{name}-board"].scroll_into_view_if_needed()
        for drag in steps:
            page.drag(*drag, within=f"#{name}-board")
        page.reads(f"#{name}-says", praise)
    page.type("Control+z")
    page.reads("#off-says", "Left to play: 5.")
    page.reads("#enter-says", "back in the game")
    page.press("Take")
    page.reads("#cube-says", "Right.")

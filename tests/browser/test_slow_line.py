"""A turn need not wait for the socket, nor for the parts of the page that are fetched later."""

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONES
from tests.support.clients import give_up, start


def test_a_turn_finished_before_the_socket_has_opened_is_sent_when_it_does(club, visit, pair):
    table = club.arrange(start(*pair), dice=(3, 1))
    page = visit(pair[0])
    page.context.add_init_script("window.socketsFail = () => true")
    page.page.goto(f"{club.url}/t/{table['id']}")
    page["#table[data-seq] .movable"].first.wait_for()
    page.drag(8, 5)
    page.drag(6, 5)
    page.press("OK")
    page.page.evaluate("window.socketsFail = null")
    assert club.changed(table)["board"]["white"][4] == 2


def test_what_was_fetched_while_idle_survives_an_outage(club, cable, visit, pair):
    table = club.arrange(start(*pair), dice=(3, 1))
    page = visit(pair[0], SMALL_PHONES[0], cable.url).freeze_time().sit(table)
    with (
        page.page.expect_request("**/table/give-up.js") as dialog,
        page.page.expect_request("**/table/result.js") as card,
    ):
        page.page.clock.resume()
    page.page.evaluate(
        "(urls) => Promise.all(urls.map((url) => import(url))).then(() => {})", [dialog.value.url, card.value.url]
    )
    page.page.evaluate("window.neverReloaded = true")
    cable.pull()
    page.reads("#connection", "Reconnecting")
    page.press("Give up")
    # The dialog is there, but what each choice costs comes from the server.
    page.reads("#note", "The server cannot be reached")
    cable.plug()
    page.press("Give up")
    expect(page["dialog .choices button"].first).to_be_visible()
    give_up(table, *pair)
    page.reads("#card", "You gave up")
    assert page.page.evaluate("window.neverReloaded")


def test_what_an_outage_kept_away_is_explained_and_the_result_still_comes(club, cable, visit, pair):
    table = club.arrange(start(*pair), dice=(3, 1))
    page = visit(pair[0], SMALL_PHONES[0], cable.url).freeze_time().sit(table)
    cable.pull()
    with page.page.expect_event("requestfailed", lambda request: request.url.endswith("/table/result.js")):
        page.page.clock.resume()
    page.press("Give up")
    page.reads("#note", "Part of this page did not arrive")
    give_up(table, *pair)
    cable.plug()
    page.reads("#card", "You gave up")
    expect(page.button("Rematch")).to_be_visible()


def test_more_pressed_before_its_menu_has_arrived_opens_it_then(club, visit, pair):
    page, held = visit(pair[0], SMALL_PHONES[0]), []
    page.page.route("**/table/keys-and-menu.js", lambda route: held.append(route))
    with page.page.expect_request("**/table/keys-and-menu.js"):
        page.go(f"/t/{start(*pair)['id']}")
    for _ in range(2):  # as one does when nothing happens
        page.press("More")
    held[0].continue_()
    expect(page.button("Lobby")).to_be_visible()
    page.press("More")
    expect(page.button("Lobby")).to_be_hidden()


def test_more_says_why_when_its_menu_did_not_arrive(club, visit, pair):
    page = visit(pair[0], SMALL_PHONES[0])
    page.page.route("**/table/keys-and-menu.js", lambda route: route.abort())
    page.go(f"/t/{start(*pair)['id']}")
    page.reads("#note", "Part of this page did not arrive")
    page["#note"].evaluate("(note) => note.replaceChildren()")
    page.press("More")
    page.reads("#note", "Part of this page did not arrive")


def test_a_play_typed_before_the_keys_have_arrived_is_made_then(club, visit, pair):
    table, page, held = club.arrange(start(*pair), dice=(3, 1)), visit(pair[0]), []
    page.page.route("**/table/keys-and-menu.js", lambda route: held.append(route))
    with page.page.expect_request("**/table/keys-and-menu.js"):
        page.go(f"/t/{table['id']}")
    page["#table[data-seq] .movable"].first.wait_for()
    page["#play-text"].fill("8/5 6/5")
    page.page.keyboard.press("Enter")
    held[0].continue_()
    expect(page["#play-text"]).to_have_value("")
    page.sees(table).press("OK")
    assert club.changed(table)["board"]["white"][4] == 2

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

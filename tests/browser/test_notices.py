"""The bell, its list, and turning push on. No browser here ever talks to a push service."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PLAIN_HOST
from tests.support.clients import give_up, ok, start
from tests.support.club import RunningClub
from tests.support.notices import unread
from tests.support.push import PushService
from tests.support.waiting import until

STAND_IN = """{
  window.asked = 0;
  Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
  Notification.requestPermission = async () => (window.asked++, (localStorage.permission = "granted"));
  PushManager.prototype.getSubscription = async () => null;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    window.keyBytes = applicationServerKey.length;
    return SUBSCRIPTION;
  };
}"""


@pytest.fixture
def service(tmp_path):
    running = PushService(tmp_path)
    yield running
    running.stop()


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('club') / 'club.db'}"
    running = RunningClub(url, push_hosts="127.0.0.1", no_auto_review=True)
    yield running
    running.stop()


def test_a_challenge_reaches_another_table_moves_nothing_and_clears_itself(club, seated, pair):
    page, table = seated(size=(375, 553), dice=(3, 1))
    board = page["#board"].bounding_box()
    challenge = club.guest("<b>Rival</b>").open(challenge=pair[0].name)
    expect(page["#more .badge"]).to_be_visible()
    expect(page.page).to_have_title(re.compile(r"^\(1\) ● Your turn"))
    assert page["#board"].bounding_box() == board
    give_up(table, *pair)
    expect(page.page).to_have_title(re.compile(r"^\(1\) Guest"))
    until(lambda: unread(club, pair[0]) == ["challenge"])  # the result was seen at its table
    page.go("/leaderboard")
    page.reads("#bell-count", "1")
    page.press("Notices")
    page.page.get_by_role("link", name="<b>Rival</b> challenges you.").tap()
    page.sees(challenge).press("More")
    page.press("Notices")
    page.reads("dialog.notices", "You lost against")
    page.go("/leaderboard").reads("#bell-count", "1")
    ok(pair[0].join(challenge))
    expect(page["#bell-count"]).to_be_hidden()
    expect(page.page).to_have_title(re.compile("^Leaderboard"))


def test_push_is_asked_for_at_the_first_slow_table_and_chosen_on_the_account_page(club, visit, pair, service):
    me, page = pair[0], visit(pair[0])
    page.context.add_init_script(STAND_IN.replace("SUBSCRIPTION", json.dumps(service.device().subscription)))
    table = club.arrange(start(*pair, turn_days=3), dice=(3, 1))
    with page.page.expect_websocket(lambda socket: "/me/live" in socket.url):
        page.sit(table)
    page.play(table, page.drag)
    assert page.page.evaluate("asked") == 0
    page.press("OK")
    until(lambda: ok(me.get("/api/me/data"))["push"])
    assert page.page.evaluate("[asked, keyBytes]") == [1, 65]

    page.go("/account")
    page.page.get_by_label("Results").uncheck()
    until(lambda: me.me()["preferences"] == {"silenced": ["finished"]})
    page.page.get_by_label("Notify me on this device").uncheck()
    until(lambda: not ok(me.get("/api/me/data"))["push"])

    plain = visit(me, url=club.url.replace("127.0.0.1", PLAIN_HOST)).go("/account")
    plain.reads("#notice-settings", "not served over HTTPS")


def test_push_that_was_allowed_is_turned_on_by_the_next_page_if_this_one_is_left(visit, pair, service):
    me, page = pair[0], visit(pair[0])
    page.context.add_init_script(STAND_IN.replace("SUBSCRIPTION", json.dumps(service.device().subscription)))
    page.page.route("**/api/me/push", lambda route: route.abort(), times=1)
    switch = page.go("/account").page.get_by_label("Notify me on this device")
    switch.check()
    page.reads("#notice-settings", "cannot be reached")
    page.go("/account")
    until(lambda: ok(me.get("/api/me/data"))["push"])
    switch.uncheck()
    until(lambda: not ok(me.get("/api/me/data"))["push"])


def test_the_worker_shows_a_push_and_a_tap_opens_its_table(club, visit):
    """The shell that runs these tests has no notifications, so the worker's code is given a stand-in for itself."""
    run = """async (source) => {
      const [handlers, done] = [{}, []];
      new Function("self", source)({
        addEventListener: (type, handler) => (handlers[type] = handler),
        clients: { matchAll: async () => [], openWindow: (url) => done.push(url) },
        registration: { showNotification: (title, options) => done.push({ title, ...options }) },
      });
      const fire = (type, event) => new Promise((waitUntil) => handlers[type]({ ...event, waitUntil }));
      await fire("push", { data: { json: () => ({ id: 1, title: "Club", text: "Your turn", url: "/t/abc" }) } });
      await fire("notificationclick", { notification: { ...done[0], close() {} } });
      return done;
    }"""
    shown, opened = visit().page.evaluate(run, club.stranger.get("/service-worker.js").text)
    assert (shown["title"], shown["body"], opened) == ("Club", "Your turn", "/t/abc")
    assert club.stranger.get(shown["icon"]).headers["content-type"] == "image/png"


def test_the_worker_subscribes_again_though_it_is_told_of_no_subscription(club, visit, pair, service):
    """As in Firefox before 137."""
    run = """async ([source, subscription]) => {
      const [handlers, keys] = [{}, []];
      const subscribe = async ({ applicationServerKey }) => (keys.push(applicationServerKey), subscription);
      new Function("self", source)({
        addEventListener: (type, handler) => (handlers[type] = handler),
        registration: { pushManager: { subscribe } },
      });
      await new Promise((waitUntil) => handlers.pushsubscriptionchange({ waitUntil }));
      return keys;
    }"""
    me, subscription = pair[0], service.device().subscription
    page = visit(me, bypass_csp=True).go("/leaderboard").page
    assert page.evaluate(run, [me.get("/service-worker.js").text, subscription]) == [
        ok(me.get("/api/club"))["push_key"]
    ]
    assert [each["endpoint"] for each in ok(me.get("/api/me/data"))["push"]] == [subscription["endpoint"]]

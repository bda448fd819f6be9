"""The home-screen app of an older iPhone, played by a second browser that has none of the first one's cookies."""

import json

from playwright.sync_api import expect

from tests.support.clients import start
from tests.web.people.test_handovers import IPHONE

OLD_IPHONE = {"size": (375, 667), "user_agent": IPHONE.format("16_7")}


def test_a_guest_arrives_with_their_games_but_a_shared_link_logs_nobody_in(visit, pair):
    table = start(*pair, turn_days=3)
    safari = visit(pair[0], **OLD_IPHONE).go("/")
    manifest = safari.context.new_cdp_session(safari.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    start_url = json.loads(manifest["data"])["start_url"]

    friend = visit(**OLD_IPHONE).go(start_url)
    expect(friend.page).to_have_url(friend.url + "/")

    app = visit(**OLD_IPHONE)
    app.context.add_init_script("navigator.standalone = true")
    expect(app.go(start_url)[f'a[href="/t/{table["id"]}"]']).to_be_visible()
    assert "barpoint" not in [cookie["name"] for cookie in friend.context.cookies()]

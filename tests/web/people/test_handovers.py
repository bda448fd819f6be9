"""A guest who adds the club to an older iPhone's home screen, where the app starts with no cookie."""

import re

import httpx
import pytest

from tests.support.clients import PASSWORD, Client, at_once, ok, refused

pytestmark = pytest.mark.sqlite_only

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS {} like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) {} Safari/605.1.15"


@pytest.fixture
def safari(club):
    with httpx.Client(base_url=club.url, headers={"User-Agent": IPHONE.format("16_7_2")}, trust_env=False) as browser:
        yield browser


def ticket_in(browser):
    return ok(browser.get("/api/me/manifest"))["start_url"].partition("/#ticket=")[2]


def redeem(club, ticket):
    return club.stranger.post("/api/handovers", {"ticket": ticket})


def test_only_browsers_that_copy_no_cookies_are_given_a_manifest_of_their_own(club):
    def is_own(agent):
        page = club.stranger.get("/", headers={"User-Agent": agent}).text
        return re.search(r'rel="manifest" href="([^"]+)', page)[1] == "/api/me/manifest"

    assert all(map(is_own, (IPHONE.format("16_4"), IPHONE.format("17_1_2"), MAC.format("Version/17.0"))))
    assert not any(map(is_own, (IPHONE.format("17_2"), MAC.format("Version/26.0"), MAC.format("Chrome/130.0"), "")))


@pytest.mark.both_databases
def test_a_ticket_gives_one_more_login_once(club, safari):
    guest = ok(safari.post("/api/guests"))
    ticket = ticket_in(safari)
    assert ticket_in(safari) == ticket  # the icon's stays good while the guest goes on in the browser
    refused(Client(club.url, ticket).get("/api/me"), 401, "unknown_caller")
    replies = at_once(lambda _: redeem(club, ticket), range(3))
    (arrived,) = (reply.json() for reply in replies if reply.status_code != 404)
    assert arrived["token"] != guest["token"]
    assert Client(club.url, arrived["token"]).me() == ok(safari.get("/api/me")) == guest["player"]
    assert ticket_in(safari) != ticket
    refused(redeem(club, ticket), 404, "not_found")


def test_a_manifest_that_was_read_before_the_guest_arrived_brings_them_too(club, safari):
    ticket = ticket_in(safari)
    refused(redeem(club, ticket), 404, "not_found")
    guest = ok(safari.post("/api/guests"))["player"]
    assert ticket_in(safari) == ticket
    assert ok(redeem(club, ticket))["player"] == guest
    ok(safari.delete("/api/logins"))
    ok(safari.post("/api/guests"))
    refused(redeem(club, ticket), 404, "not_found")


def test_no_manifest_holds_a_login_and_none_with_a_ticket_may_be_cached(club, safari):
    token = ok(safari.post("/api/guests"))["token"]
    own = safari.get("/api/me/manifest")
    assert (own.headers["cache-control"], "Cookie" in own.headers["vary"]) == ("private, no-store", True)
    assert token not in own.text
    assert ticket_in(safari) not in safari.get("/").text + repr(club.sql("SELECT * FROM logins"))
    assert safari.get("/manifest.webmanifest").text == club.stranger.get("/manifest.webmanifest").text
    key = Client(club.url, ok(safari.post("/api/me/keys", json={"name": "A program"}))["token"])
    assert ticket_in(key) == ticket_in(club.account()) == ""


@pytest.mark.parametrize("ending", ["time", "logout", "registration"])
def test_a_ticket_ends(club, safari, ending):
    guest, ticket = ok(safari.post("/api/guests"))["player"], ticket_in(safari)
    if ending == "time":
        club.sql(f"UPDATE logins SET ticket_until = ticket_until - 604800000 WHERE player = {guest['id']} RETURNING at")
    elif ending == "logout":
        ok(safari.delete("/api/logins"))
    else:
        ok(safari.post("/api/accounts", json={"name": guest["name"], "password": PASSWORD}))
    refused(redeem(club, ticket), 404, "not_found")

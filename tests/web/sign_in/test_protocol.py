"""What the club accepts from a provider and a browser, and what it does not."""

import base64
import json

import pytest
from pydantic import ValidationError

from barpoint.club.settings import Settings
from tests.support.clients import ok, refused, start
from tests.support.club import RunningClub
from tests.support.provider import SECRET, Browser
from tests.support.services import free_port

pytestmark = pytest.mark.sqlite_only


def turned_away(browser, reply, words, status=403):
    assert (reply.status_code, browser.player) == (status, None)
    assert words in reply.text


@pytest.mark.parametrize(
    ("fault", "logged"),
    [
        ({"claims": {"nonce": "another"}}, "nonce"),
        ({"claims": {"nonce": None}}, "nonce"),
        ({"claims": {"iss": "http://localhost:1"}}, "iss"),
        ({"claims": {"aud": "another"}}, "aud"),
        ({"claims": {"aud": ["club", "another"], "azp": "another"}}, "azp"),
        ({"claims": {"exp": 1_000_000}}, "Expired"),
        ({"claims": {"sub": ""}}, "sub"),
        ({"claims": {"sub": "a\0b"}}, "subject"),
        ({"other_key": True}, "BadSignature"),
        ({"header": {"kid": "retired"}}, "KeyId"),
        ({"header": {"alg": "none"}}, "Algorithm"),
        ({"header": {"alg": "HS256"}}, "Algorithm"),
    ],
    ids=str,
)
def test_a_wrong_id_token_logs_nobody_in_and_leaks_nothing(club, provider, caplog, fault, logged):
    provider.behave(**fault)
    reply = (browser := Browser(club)).sign_in("forged")
    turned_away(browser, reply, "failed")
    assert logged in caplog.text
    assert [each for each in (SECRET, *provider.behave()) if each in caplog.text + reply.text] == []


def test_a_token_that_was_signed_again_with_harmless_additions_is_good(club, provider):
    provider.behave(claims={"aud": ["club", "another"], "azp": "club", "name": "Signed Again"}, header={"own": 1})
    (browser := Browser(club)).sign_in("again")
    assert browser.player.name == "Signed Again"


def test_the_state_is_bound_to_the_browser_and_the_code_works_once(club):
    browser, other = Browser(club), Browser(club)
    back = browser.way_back("stateful")
    turned_away(other, other.http.get(back), "another browser")
    ok(other.begin())
    turned_away(other, other.http.get(back), "another browser")
    turned_away(browser, browser.http.get(back.copy_set_param("state", "wrong")), "another browser")
    turned_away(browser, browser.http.get(back.copy_remove_param("state")), "another browser")
    turned_away(browser, browser.http.get(back.copy_set_param("iss", "http://localhost:1")), "failed")
    attempt = {"Cookie": "barpoint-sign-in=" + browser.http.cookies["barpoint-sign-in"]}
    assert browser.http.get(back).status_code == 303
    turned_away(other, other.http.get(back, headers=attempt), "failed")
    turned_away(other, other.http.get(back, headers={"Cookie": "barpoint-sign-in=e30"}), "another browser")


def test_a_wrong_pkce_verifier(club, caplog):
    back = (browser := Browser(club)).way_back("verified")
    attempt = json.loads(base64.urlsafe_b64decode(browser.http.cookies["barpoint-sign-in"] + "=="))
    altered = base64.urlsafe_b64encode(json.dumps(attempt | {"verifier": "x" * 43}).encode()).decode()
    turned_away(browser, browser.http.get(back, headers={"Cookie": f"barpoint-sign-in={altered}"}), "failed")
    assert "invalid_grant" in caplog.text


def test_cancelling_at_the_provider(club):
    turned_away(browser := Browser(club), browser.sign_in(""), "cancelled")


def test_a_rotated_key_counts_at_once(club, provider):
    (before := Browser(club)).sign_in("rotated")
    provider.behave(rotate=True)
    (after := Browser(club)).sign_in("rotated")
    assert after.player.id == before.player.id


def test_while_the_provider_is_down_those_logged_in_play_on(club, provider):
    (member := Browser(club)).sign_in("early")
    back = (late := Browser(club)).way_back("late")
    provider.behave(down=True)
    turned_away(late, late.http.get(back), "cannot be reached", 503)
    refused(late.begin(), 503, "provider_away")
    assert start(member.player, club.guest())["status"] == "playing"
    provider.behave()
    assert late.http.get(back).status_code == 303


def test_the_club_starts_with_no_provider_there(own_club, provider):
    club = own_club(**provider.settings | {"oidc_issuer": f"http://127.0.0.1:{free_port()}"})
    ok(club.stranger.get("/healthz"))
    assert "Sign in with <bdi>Acme &lt;ID&gt;</bdi>" in club.stranger.get("/account").text
    refused(Browser(club).begin(), 503, "provider_away")


def test_a_provider_that_calls_itself_something_else(own_club, provider, caplog):
    club = own_club(**provider.settings | {"oidc_issuer": provider.url.replace("127.0.0.1", "localhost")})
    refused(Browser(club).begin(), 403, "sign_in_failed")
    assert "--oidc-issuer" in caplog.text


def test_a_wrong_secret_is_named_in_the_log_but_not_shown(own_club, provider, caplog):
    club = own_club(**provider.settings | {"oidc_client_secret": "mistyped"})
    turned_away(browser := Browser(club), browser.sign_in("ann"), "tell the host")
    assert "invalid_client" in caplog.text
    assert "mistyped" not in caplog.text + repr(club.settings)


@pytest.mark.parametrize(
    ("wanted", "page"),
    [("/t/abc?x=1#y", "/t/abc?x=1#y"), *((each, "/") for each in ("//a.test", "/\\a.test", "https://a.test", "/a\nb"))],
)
def test_it_returns_only_to_our_own_pages(club, wanted, page):
    assert Browser(club).sign_in("returner", "Returner", next=wanted).headers["location"] == page


def test_another_site_cannot_begin_one(club):
    refused(club.stranger.post("/api/sign-ins", headers={"Origin": "https://a.test"}), 403, "bad_origin")


def test_the_redirect_address_is_the_public_one(own_club, provider):
    club = own_club(**provider.settings, public_url="https://club.test")
    begun = club.stranger.post("/api/sign-ins", headers={"Origin": "https://club.test"})
    assert "redirect_uri=https://club.test/auth/callback&" in ok(begun)["url"]
    assert {"HttpOnly", "Secure"} <= set(begun.headers["set-cookie"].split("; "))
    refused(club.stranger.post("/api/sign-ins", headers={"Origin": club.url}), 409, "other_address")


def test_one_node_finishes_what_another_began(club, provider):
    other = RunningClub(club.settings.database, **provider.settings)
    try:
        browser = Browser(club)
        browser.http.get(browser.way_back("wanderer", "Wanderer").copy_with(port=other.port))
    finally:
        other.stop()
    assert browser.player.name == "Wanderer"


@pytest.mark.parametrize(
    ("given", "at_fault"),
    [
        ({"no_passwords": True}, "no_passwords"),
        ({"oidc_client_secret": "x"}, "oidc_client_secret"),
        ({"oidc_issuer": "https://id.test"}, "oidc_client_id"),
        ({"oidc_issuer": "http://id.test", "oidc_client_id": "club"}, "oidc_issuer"),
    ],
)
def test_options_that_cannot_work_are_refused(given, at_fault):
    with pytest.raises(ValidationError) as invalid:
        Settings(**given)
    assert invalid.value.errors()[0]["loc"] == (at_fault,)


def test_the_provider_goes_by_its_host_unless_named():
    settings = Settings(oidc_issuer="https://id.test/club/", oidc_client_id="club")
    assert (settings.oidc_name, settings.oidc_issuer) == ("id.test", "https://id.test/club")

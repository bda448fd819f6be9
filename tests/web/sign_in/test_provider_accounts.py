"""Accounts that a provider's sign-in makes or opens, with passwords and without."""

import base64
import json

import pytest
from typer.testing import CliRunner

from barpoint.cli import app
from barpoint.club.moderation import first_moderator
from tests.support.clients import PASSWORD, Client, give_up, ok, refused, start
from tests.support.moderation import Moderator
from tests.support.provider import Browser
from tests.support.restoring import restored, saved

pytestmark = pytest.mark.sqlite_only


def signed_in(club, subject, name="", player=None, **options):
    reply = (browser := Browser(club, player)).sign_in(subject, name, **options)
    assert reply.status_code == 303, reply.text
    return browser.player


def age_logins(club, player):
    club.sql(f"UPDATE logins SET at = at - 3600000 WHERE player = {player.id}")


def command(club, *words):
    return CliRunner().invoke(app, [*words, "--database", club.settings.database])


def host_link(club, *words):
    return {"token": command(club, "login-link", *words).stdout.strip().partition("/link#")[2]}


@pytest.mark.both_databases
def test_the_first_sign_in_makes_a_full_account_which_the_next_finds(club, provider):
    ann = signed_in(club, "ann", "Ann")
    assert (ann.name, ann.me()["guest"]) == ("Ann", False)
    assert signed_in(club, "ann", "Renamed there").id == ann.id
    assert start(ann, club.account(), kind="match", rated=True)["status"] == "playing"
    assert ok(ann.get("/api/me/data"))["identities"] == [{"issuer": provider.url, "subject": "ann"}]
    for password in ("", "!"):
        refused(club.stranger.post("/api/logins", {"name": "Ann", "password": password}), 401, "bad_login")


def test_a_guest_keeps_their_games_tokens_and_chosen_name(club):
    guest, rival = club.guest("Chosen"), club.guest()
    give_up(start(guest, rival, wager=5), rival, guest)
    before = guest.me()
    assert signed_in(club, "chosen", "Other", guest).me() == before | {"guest": False}
    assert signed_in(club, "unnamed", "Offered", rival).name == "Offered"


@pytest.mark.both_databases
def test_a_matching_name_links_nothing(club):
    owner, browser = club.account("Bo"), Browser(club)
    page = browser.sign_in("bo", "bo", next="/learn").headers["location"]
    assert (browser.player.name, browser.player.id != owner.id) == ("bo 2", True)
    assert 'href="/learn">Continue' in browser.http.get(club.url + page).text


@pytest.mark.parametrize("name", ["", "Computer", "a\u202eb", "cy@mail.test"])
def test_a_name_that_cannot_be_used_is_replaced(club, name):
    assert signed_in(club, f"odd{len(name)}", name).name.startswith("Player")


def test_the_same_subject_at_another_issuer_is_someone_else(club):
    first = signed_in(club, "moved")
    club.sql("UPDATE identities SET issuer = 'https://earlier.test' WHERE subject = 'moved'")
    assert signed_in(club, "moved").id != first.id


@pytest.mark.both_databases
def test_linking_and_unlinking(club):
    member, other = club.account(), club.account()
    signed_in(club, "linked", player=member, link=True)
    elsewhere = signed_in(club, "linked")
    assert elsewhere.id == member.id
    assert "another account" in Browser(club, other).sign_in("linked", link=True).text
    assert "someone else" in Browser(club, member).sign_in("second", link=True).text
    ok(member.request("DELETE", "/api/me/identity"))
    refused(elsewhere.get("/api/me"), 401, "unknown_caller")
    only = signed_in(club, "linked")
    assert only.id != member.id
    refused(only.request("DELETE", "/api/me/identity"), 409, "last_way_in")
    ok(only.post("/api/me/password", {"password": PASSWORD}))
    ok(only.request("DELETE", "/api/me/identity"))
    ok(club.stranger.post("/api/logins", {"name": only.name, "password": PASSWORD}))


def test_signing_in_while_logged_in_links_nothing(club):
    member = club.account()
    assert signed_in(club, "passing", player=member).id != member.id


def test_an_old_login_or_a_key_cannot_link_by_itself(club):
    member = club.account()
    key = Client(club.url, ok(member.post("/api/me/keys", {"name": "Bot"}))["token"])
    refused(key.post("/api/sign-ins", {"link": True}), 403, "login_needed")
    age_logins(club, member)
    refused((browser := Browser(club, member)).begin(link=True), 403, "wrong_password")
    back = browser.way_back("careful")
    attempt = json.loads(base64.urlsafe_b64decode(browser.http.cookies["barpoint-sign-in"] + "=="))
    altered = base64.urlsafe_b64encode(json.dumps(attempt | {"proof": "guessed"}).encode()).decode()
    cookies = {"Cookie": f"barpoint={member.token}; barpoint-sign-in={altered}"}
    assert browser.http.get(back, headers=cookies).status_code == 403
    assert signed_in(club, "careful", player=member, link=True, password=PASSWORD).id == member.id


def test_a_link_goes_only_to_the_login_that_began_it(club):
    back = (browser := Browser(club, club.account())).way_back("switched", link=True)
    browser.http.cookies.set("barpoint", club.account().token, "127.0.0.1")
    assert browser.http.get(back).status_code == 403


@pytest.mark.both_databases
def test_a_recent_sign_in_stands_in_for_the_password(club):
    leaver = signed_in(club, "leaver")
    age_logins(club, leaver)
    refused(leaver.post("/api/me/deletion"), 403, "sign_in_again")
    refused(leaver.post("/api/me/password", {"password": PASSWORD}), 403, "sign_in_again")
    assert "data-sign-in" in leaver.get("/account").text
    ok(signed_in(club, "leaver", player=leaver, link=True).post("/api/me/deletion"))
    assert club.sql("SELECT * FROM identities WHERE subject = 'leaver'") == []


def test_a_ban_holds(club):
    banned = signed_in(club, "banned", "Banned")
    link = host_link(club, "Banned")
    Moderator(club).on(banned, "ban")
    assert "has banned" in (browser := Browser(club)).sign_in("banned").text
    assert browser.player is None
    refused(club.stranger.post("/api/links/login", link), 403, "banned")


def test_closed_registration_needs_a_link(own_club, provider):
    club = own_club(**provider.settings, closed_registration=True)
    moderator = Moderator(club)
    turned_away = Browser(club, club.guest()).sign_in("new").text
    assert "has no account here" in turned_away
    assert "log in to it first" in turned_away
    token = ok(moderator.act("links"))["token"]
    admitted = signed_in(club, "new", token=token)
    assert signed_in(club, "new").id == admitted.id
    assert "has been used" in Browser(club).sign_in("second", token=token).text
    listed = moderator.add_member("Listed")
    assert signed_in(club, "listed", token=moderator.claim_token(listed)).id == listed.id
    token = moderator.claim_token(moderator.add_member("Twice"))
    assert Browser(club).sign_in("new", token=token).headers["location"] == f"/link#{token}", "to merge it"


def test_a_host_can_trust_all_of_the_providers_users(own_club, provider):
    club = own_club(**provider.settings, closed_registration=True, oidc_trust_all=True)
    assert signed_in(club, "new", "New").name == "New"
    refused(club.stranger.post("/api/accounts", {"name": "Other", "password": PASSWORD}), 403, "registration_closed")


def test_a_members_only_club_admits_by_link_unless_it_trusts_the_provider(own_club, provider):
    club = own_club(**provider.settings, no_passwords=True)
    moderator = Moderator(club)
    club.restart(members_only=True)
    way_in = club.stranger.get("/").text
    assert "data-sign-in" in way_in
    assert "Forgot password?" not in way_in
    refused(club.stranger.post("/api/password-requests", {"name": moderator.name}), 403, "passwords_off")
    turned_away = Browser(club).sign_in("new").text
    assert "A moderator can give you a link" in turned_away
    assert "log in to it first" not in turned_away
    admitted = signed_in(club, "new", token=ok(moderator.act("links"))["token"])
    assert signed_in(club, "new").id == admitted.id
    club.restart(oidc_trust_all=True)
    assert Browser(club).sign_in("second", "Second", next="/learn#cube").headers["location"] == "/learn#cube"
    assert "log in to it first" not in club.stranger.get("/").text
    club.restart(no_passwords=False)
    assert "log in to it first" in club.stranger.get("/").text  # or a member's first press makes a second account


def test_without_passwords_no_route_takes_one_and_links_still_work(own_club, provider):
    club = own_club(**provider.settings, no_passwords=True)
    moderator, old, guest = Moderator(club), club.account(), club.guest()
    reset, admission = ok(moderator.on(old, "link"))["token"], ok(moderator.act("links"))["token"]
    claim = moderator.claim_token(moderator.add_member("Listed"))
    for path, body in {
        "accounts": {"name": "New"},
        "logins": {"name": old.name},
        "me/password": {"old_password": PASSWORD},
        "me/deletion": {},
        "sign-ins": {"link": True},
        "links/reset": {"token": reset},
        "links/admission": {"token": admission, "name": "New"},
        "links/claim": {"token": claim},
    }.items():
        refused(old.post(f"/api/{path}", body | {"password": PASSWORD}), 403, "passwords_off")
    for caller in (club.stranger, old):
        assert [page for page in ("/account", "/link") if 'type="password"' in caller.get(page).text] == []
    claimed = signed_in(club, "listed", player=guest, token=claim)
    assert (claimed.id, claimed.name) == (guest.id, "Listed")
    assert signed_in(club, "old", token=reset).id == signed_in(club, "old").id == old.id
    age_logins(club, moderator)
    refused(
        signed_in(club, "mod", player=moderator, link=True).request("DELETE", "/api/me/identity"), 409, "last_way_in"
    )


def test_the_first_moderator_needs_no_password(own_club, provider):
    club = own_club(**provider.settings, no_passwords=True, closed_registration=True)
    token = first_moderator.new_token(club.database)
    assert signed_in(club, "first", token=token).me()["moderator"]


@pytest.mark.both_databases
def test_the_hosts_link_works_once_and_needs_no_provider(club, provider):
    provider.behave(down=True)
    assert command(club, "login-link", "Host").exit_code == 1
    replaced, link = host_link(club, "Host", "--new"), host_link(club, "Host")
    assert command(club, "promote", "Host").exit_code == 0
    assert ok(club.stranger.post("/api/links/purpose", link))["kind"] == "login"
    assert ok(club.stranger.post("/api/links/login", link))["player"]["moderator"]
    guest = club.guest()
    expired = host_link(club, guest.name)
    assert not ok(club.stranger.get(f"/api/players/{guest.id}"))["guest"]
    club.sql("UPDATE login_links SET expires_at = expires_at - 3600000")
    for gone in (replaced, link, expired):
        refused(club.stranger.post("/api/links/login", gone), 404, "link_gone")


@pytest.mark.both_databases
def test_a_restore_keeps_what_was_linked_and_unlinked_since(club, tmp_path):
    steady, guest, giver, taker = signed_in(club, "steady"), club.guest(), club.account(), club.account()
    signed_in(club, "passed", player=giver, link=True)
    link = host_link(club, steady.name)
    backup = saved(club, tmp_path / "backup.db")
    signed_in(club, "since", "Since", guest)
    ok(giver.request("DELETE", "/api/me/identity"))
    signed_in(club, "passed", player=taker, link=True)
    restored(club, backup)
    refused(steady.get("/api/me"), 401, "unknown_caller")
    refused(club.stranger.post("/api/links/login", link), 404, "link_gone")
    assert [signed_in(club, each).id for each in ("steady", "since", "passed")] == [steady.id, guest.id, taker.id]

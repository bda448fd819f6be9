"""The link that makes a club's first moderator."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from barpoint.club.moderation import acts
from barpoint.club.moderation.first_moderator import KEPT_LINKS, new_token
from barpoint.store import players
from tests.support.clients import PASSWORD, Client, ok
from tests.support.moderation import Moderator


@pytest.fixture(autouse=True)
def _no_moderator(club):
    club.sql("UPDATE players SET moderator = false")


def works(club, token):
    return club.stranger.post("/api/links/purpose", {"token": token}).is_success


def use(caller, token):
    return caller.post("/api/links/setup", {"token": token})


def test_it_makes_a_new_account_a_moderator_in_a_closed_club(own_club):
    club = own_club(closed_registration=True)
    token, of_next_start = new_token(club.database), new_token(club.database)
    assert token not in str(club.sql("SELECT * FROM setup_links"))
    body = {"token": token, "name": "Ann", "password": PASSWORD}
    assert club.stranger.post("/api/links/admission", body | {"password": "short"}).status_code == 422
    welcome = ok(club.stranger.post("/api/links/admission", body))
    log = ok(Client(club.url, welcome["token"]).get("/api/moderation/log"))["acts"]
    assert [(act["kind"], act["player"]["name"]) for act in log] == [("setup_link", "Ann")]
    assert (works(club, token), works(club, of_next_start), new_token(club.database)) == (False, False, None)


def test_only_an_accounts_own_login_can_use_it(club):
    token, account = new_token(club.database), club.account()
    key = Client(club.url, ok(account.post("/api/me/keys", {"name": "Program"}))["token"])
    assert [use(each, token).status_code for each in (club.stranger, club.guest(), key)] == [401, 409, 403]
    assert use(account, "another token").status_code == 404
    ok(use(account, token))
    assert account.me()["moderator"]


def test_of_several_who_use_links_at_once_one_wins(club):
    tries = [(club.account(), new_token(club.database)) for _ in range(4)]
    with ThreadPoolExecutor() as threads:
        assert sorted(threads.map(lambda each: use(*each).status_code, tries)) == [204, 404, 404, 404]


def test_it_ends_for_good_when_the_host_promotes_someone(club):
    token, account = new_token(club.database), club.account()
    for moderator in (True, False):
        with club.database.transaction() as connection:
            acts.set_moderator(connection, acts.of_host(""), players.lock(connection, account.id), moderator=moderator)
        assert not works(club, token)


def test_it_is_refused_while_there_is_a_moderator_when_it_is_old_and_after_many_starts(club):
    oldest, newer = new_token(club.database), new_token(club.database)
    club.sql("UPDATE setup_links SET expires_at = expires_at - 1000")
    assert works(club, oldest)
    *_, newest = [new_token(club.database) for _ in range(KEPT_LINKS)]
    assert [works(club, each) for each in (oldest, newer, newest)] == [False, False, True]
    club.sql("UPDATE setup_links SET expires_at = 1")
    assert not works(club, newest)
    token = new_token(club.database)
    Moderator(club)
    assert use(club.account(), token).status_code == 404

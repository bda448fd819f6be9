"""The link with which the real person takes over a member's record."""

import pytest
import segno

from barpoint.club.moderation import acts
from barpoint.store import players
from barpoint.store.claim_links import MOST_EACH
from tests.support import seasons, tournaments
from tests.support.audit import find_faults
from tests.support.clients import PASSWORD, Client, at_once, give_up, ok, refused, start
from tests.support.moderation import Moderator
from tests.support.restoring import restored, saved


def claim(caller, token, **more):
    return caller.post("/api/links/claim", {"token": token, "password": PASSWORD, **more})


def works(club, token):
    return club.stranger.post("/api/links/purpose", {"token": token}).is_success


def faults(club):
    with club.database.snapshot() as connection:
        return find_faults(connection)


def test_a_member_chooses_a_password_once(club, moderator):
    member = moderator.add_member(rating=1700)
    token, other = moderator.claim_token(member), moderator.claim_token(member)
    purpose = ok(club.stranger.post("/api/links/purpose", {"token": token}))
    assert (purpose["kind"], purpose["name"]) == ("claim", member.name)
    assert claim(club.stranger, token, password="short").status_code == 422

    replies = at_once(lambda each: claim(club.stranger, each), [token, token, other])
    assert sorted(reply.status_code for reply in replies) == [201, 404, 404]
    me = ok(club.stranger.post("/api/logins", {"name": member.name, "password": PASSWORD}))["player"]
    assert (me["id"], me["rating"], me["guest"], me["tokens"]) == (member.id, 1700, False, 1000)
    refused(moderator.on(member, "claim"), 409, "has_login")
    assert (moderator.log_of(member)[-1], faults(club)) == ("claimed", [])


def test_a_guest_who_claims_in_the_middle_of_an_evening_keeps_their_games(club, moderator):
    member, guest, friend = moderator.add_member(rating=1700), club.guest("Passer-by"), club.guest()
    give_up(start(guest, friend), friend, guest)
    cup = tournaments.at_the_board(moderator, [member.name, moderator.add_member().name], rated=True)
    ok(tournaments.hold(guest, cup, 1))

    me = Client(club.url, **ok(claim(guest, moderator.claim_token(member))))
    assert (me.id, me.name, me.me()["rating"], guest.get("/api/me").status_code) == (guest.id, member.name, 1700, 401)
    assert tournaments.read(me, cup)["you"]["entrant"] == 1
    tournaments.ruled_to_the_end(moderator, cup)
    data = ok(me.get("/api/me/data"))
    assert (len(data["games"]), data["player"]["on_roster"], data["player"]["former_names"]) == (2, True, [])
    assert faults(club) == []


@pytest.mark.sqlite_only
def test_a_guest_on_a_borrowed_phone_is_left_alone(club, moderator):
    member, guest = moderator.add_member(), club.guest()
    assert ok(claim(guest, moderator.claim_token(member), keep_guest=False))["player"]["id"] == member.id
    assert guest.me()["guest"]


@pytest.mark.sqlite_only
def test_a_member_merges_the_record_into_their_account(club, moderator):
    member, account = moderator.add_member(rating=1700), club.account()
    seasons.evening(moderator, [member, moderator.add_member()])
    link = {"token": moderator.claim_token(member)}
    key = Client(club.url, ok(account.post("/api/me/keys", {"name": "Program"}))["token"])
    refused(key.post("/api/links/merge", link), 403, "login_needed")
    refused(club.guest().post("/api/links/merge", link), 409, "account_needed")

    preview = ok(account.post("/api/links/merge?preview=true", link))
    assert (preview["merged"]["rating"], preview["merged"]["results"], account.me()["rating"]) == (1700, 1, 1500)
    assert ok(account.post("/api/links/merge", link)) == preview
    assert (account.me()["rating"], works(club, link["token"])) == (1700, False)
    assert ok(moderator.send_roster(member.name))["known"] == [{"id": account.id, "name": account.name}]


def test_links_end_when_revoked_outnumbered_or_expired_or_when_their_maker_is_demoted(club, moderator):
    member = moderator.add_member()
    tokens = [moderator.claim_token(member) for _ in range(MOST_EACH + 1)]
    assert [works(club, token) for token in tokens] == [False] + [True] * MOST_EACH
    assert moderator.roster(name=member.name)[member.name]["links"] == MOST_EACH
    ok(moderator.on(member, "claim/revoke"))
    assert not works(club, tokens[-1])

    expired = moderator.claim_token(member)
    club.sql(f"UPDATE claim_links SET expires_at = 1 WHERE player = {member.id}")
    token = moderator.claim_token(member)
    assert (works(club, expired), works(club, token)) == (False, True)
    with club.database.transaction() as connection:
        acts.set_moderator(connection, acts.of_host(""), players.by_id(connection, moderator.id), moderator=False)
    assert not works(club, token)


def test_a_sheet_has_a_code_for_each_member_with_no_login_and_works_in_a_closed_club(own_club):
    club = own_club(closed_registration=True, public_url="https://club.example")
    moderator = Moderator(club)
    ok(moderator.on(moderator, "admit"))
    ok(moderator.send_roster("Bo\nAnn"))
    ann, bo = ok(moderator.act("claims"))["links"]
    drawn = segno.make_qr(f"https://club.example/link#{bo['token']}", error="m", mask=2).matrix
    assert (ann["name"], bo["qr"]) == ("Ann", ["".join(map(str, row)) for row in drawn])
    assert ok(claim(club.stranger, ann["token"]))["player"]["name"] == "Ann"


def test_a_restore_ends_links_keeps_claims_and_erasures_and_loses_no_merged_record(own_club, tmp_path):
    club = own_club()
    moderator, leaver = Moderator(club), club.account()
    claimed, merged, erased, left, waiting = (moderator.add_member(name) for name in ("Ann", "Bo", "Cy", "Di", "Ed"))
    token = moderator.claim_token(waiting)
    backup = saved(club, tmp_path / "backup.db")
    ok(claim(club.stranger, moderator.claim_token(claimed)))
    ok(moderator.on(merged, "merge", into=waiting.id))
    ok(moderator.on(erased, "erase"))
    ok(moderator.on(left, "merge", into=leaver.id))
    ok(leaver.post("/api/me/deletion", {"password": PASSWORD}))

    restored(club, backup)
    assert club.sql("SELECT name, unclaimed FROM players WHERE member ORDER BY id") == [
        ("Ann", 0),
        ("Bo", 1),
        ("Ed", 1),
    ]
    assert ok(club.stranger.post("/api/logins", {"name": "Ann", "password": PASSWORD}))["player"]["tokens"] == 1000
    assert (works(club, token), faults(club)) == (False, [])

"""Telling the moderators of a forgotten password."""

from barpoint.club.moderation import password_requests
from barpoint.club.runtime import limits
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.store.ledger import DAY_MS
from tests.support.clients import ok, refused
from tests.support.moderation import Moderator
from tests.support.notices import notices_of, unread


def ask(club, name, **more):
    return club.stranger.post("/api/password-requests", {"name": name}, **more)


def test_the_moderators_hear_of_an_account_once_a_day_and_any_name_gets_the_same_reply(club, monkeypatch):
    now = wall_ms()
    monkeypatch.setattr(password_requests, "wall_ms", lambda: now)
    moderator, member, guest, banned = Moderator(club), club.account(), club.guest(), club.account()
    ok(moderator.on(banned, "ban"))
    for name in (member.name, member.name.upper(), guest.name, banned.name, moderator.name, "Nobody", "\0"):
        assert ok(ask(club, name)) == {"has_moderator": True}
    (notice,) = notices_of(club, moderator)["notices"]
    assert notice["text"] == f"Someone has asked for a password link for {member.name}."
    assert notice["url"] == f"/moderation/members/{member.id}/password"
    assert [each.get(notice["url"]).status_code for each in (moderator, member)] == [200, 403]
    assert unread(club, member) == []
    now += DAY_MS
    ok(ask(club, member.name))
    assert unread(club, moderator) == ["password_forgotten"] * 2
    assert refused(ask(club, " "), 422, "bad_name")["field"] == "name"


def test_a_club_with_no_moderator_says_so_and_nobody_can_ask_without_end(own_club):
    club = own_club(no_rate_limits=False, trusted_proxy="127.0.0.1")
    member, each = club.account(), limits.PASSWORD_REQUESTS_BY_ADDRESS.most
    for address in range(limits.PASSWORD_REQUESTS.most // each):
        sender = {"X-Forwarded-For": f"192.0.2.{address}"}
        for attempt in range(each):
            assert ok(ask(club, "Nobody" if attempt else member.name, headers=sender)) == {"has_moderator": False}
        assert "this address" in refused(ask(club, member.name, headers=sender), 429, "too_fast")["detail"]
    assert "moderators" in refused(ask(club, member.name), 429, "too_fast")["detail"]

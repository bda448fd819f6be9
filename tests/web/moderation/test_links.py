"""One-time links."""

import logging

from barpoint.club.runtime import limits
from tests.store.contents import contents
from tests.support.clients import PASSWORD, Client, at_once, ok, refused
from tests.support.moderation import Moderator
from tests.support.waiting import until

NEW = "a new password"


def purpose(club, link):
    return club.stranger.post("/api/links/purpose", {"token": link["token"]})


def reset(club, link, password=NEW):
    return club.stranger.post("/api/links/reset", {"token": link["token"], "password": password})


def admit(caller, link, name):
    return caller.post("/api/links/admission", {"token": link["token"], "name": name, "password": NEW})


def test_a_password_link_works_once_and_is_kept_nowhere(club, moderator, caplog):
    caplog.set_level(logging.DEBUG)
    member = club.account()
    key = Client(club.url, ok(member.post("/api/me/keys", {"name": "Old"}))["token"])
    link = ok(moderator.on(member, "link"))
    assert link["token"] not in repr(contents(club.database)) + repr(moderator.see("links"))

    for method in ("GET", "HEAD"):  # a chat program's preview
        assert club.stranger.request(method, f"/link#{link['token']}").status_code == 200
    assert ok(purpose(club, link)) == {"kind": "reset", "name": member.name, "expires_at": link["expires_at"]}
    refused(reset(club, link, "short"), 422, "bad_password")
    refused(admit(club.stranger, link, "Not for this"), 404, "link_gone")
    assert member.me()

    replies = at_once(lambda password: reset(club, link, password), [f"{NEW} {n}" for n in range(3)])
    assert sorted(reply.status_code for reply in replies) == [201, 404, 404]
    won = next(n for n, reply in enumerate(replies) if reply.is_success)
    assert Client(club.url, replies[won].json()["token"]).me()["id"] == member.id
    ok(club.stranger.post("/api/logins", {"name": member.name, "password": f"{NEW} {won}"}))
    for ended in (member, key):
        refused(ended.get("/api/me"), 401, "unknown_caller")
    assert moderator.log_of(member) == ["reset_link", "reset_by_link"]
    assert [each for each in caplog.records if link["token"] in each.getMessage() and each.name != "httpx"] == []


def test_a_member_is_told_of_a_password_link_when_it_is_made_and_when_it_is_used(club, moderator):
    def told(member, count):
        until(lambda: len(ok(member.get("/api/me/notices"))["notices"]) == count)
        return ok(member.get("/api/me/notices"))["notices"][0]

    member = club.account()
    link = ok(moderator.on(member, "link"))
    assert told(member, 1)["kind"] == "password_link"
    refused(reset(club, link, "password"), 422, "bad_password")
    notice = told(Client(club.url, **ok(reset(club, link))), 2)
    assert (notice["kind"], notice["read"], notice["url"]) == ("password_reset", False, "/account")
    assert notice["text"].startswith("Your password was reset with a moderator's link.")


def test_a_link_ends_with_its_grounds(club):
    endings = {
        "expired": lambda *_: club.sql("UPDATE links SET expires_at = expires_at - 86400000"),
        "revoked": lambda by, _, link: ok(by.act(f"links/{link['id']}/revoke")),
        "replaced": lambda by, member, _: ok(by.on(member, "link")),
        "banned": lambda by, member, _: ok(by.on(member, "ban")),
        "deleted": lambda _, member, __: ok(member.post("/api/me/deletion")),
        "new password": lambda _, member, __: ok(member.post("/api/accounts", {"name": "Self", "password": NEW})),
        "maker gone": lambda by, *_: ok(by.post("/api/me/deletion", {"password": PASSWORD})),
    }
    for name, end in endings.items():
        moderator, member = Moderator(club), club.guest()
        link = ok(moderator.on(member, "link"))
        ok(purpose(club, link))
        end(moderator, member, link)
        assert reset(club, link).json().get("code") == "link_gone", name


def test_an_admission_link_admits_one_of_those_who_send_it_at_once(club, moderator):
    link = ok(moderator.act("links"))
    refused(reset(club, link), 404, "link_gone")
    replies = at_once(lambda name: admit(club.stranger, link, name), ["Twin A", "Twin B", "Twin C"])
    assert sorted(reply.status_code for reply in replies) == [201, 404, 404]
    assert len(moderator.see("members", name="twin")["members"]) == 1


def test_a_closed_club_admits_a_guest_with_their_tokens(own_club):
    club = own_club(closed_registration=True)
    moderator, guest = Moderator(club), club.guest()
    ok(moderator.on(guest, "grant", tokens=7))
    refused(guest.post("/api/accounts", {"name": "Newcomer", "password": NEW}), 403, "registration_closed")
    refused(admit(guest, {"token": "made up"}, "Newcomer"), 404, "link_gone")
    link = ok(moderator.act("links", reason="From the pub"))
    refused(admit(guest, link, moderator.name), 409, "name_taken")
    player = ok(admit(guest, link, "Newcomer"))["player"]
    assert (player["id"], player["guest"], player["tokens"]) == (guest.id, False, 1007)
    act = moderator.see("log")["acts"][0]
    assert (act["kind"], act["by"]["id"], act["reason"]) == ("admitted", moderator.id, "From the pub")
    assert moderator.see("links") == {"links": []}


def test_unused_links_have_a_limit(own_club, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_LINKS", limits.OPEN_LINKS._replace(most=2))
    moderator = Moderator(own_club(no_rate_limits=False))
    first, _ = ok(moderator.act("links")), ok(moderator.act("links"))
    refused(moderator.act("links"), 429, "too_many")
    ok(moderator.act(f"links/{first['id']}/revoke"))
    ok(moderator.act("links"))

"""Keeping the roster, and what a member with no login is and is not."""

import pytest

from tests.store.contents import contents
from tests.support import seasons, tournaments
from tests.support.audit import find_faults
from tests.support.clients import PASSWORD, ok, refused
from tests.support.moderation import Moderator


def test_members_are_found_by_name_a_page_at_a_time(club, moderator):
    ok(moderator.send_roster("\n".join(f"Paged {a}{b}" for a in "abcdefghijk" for b in "abcdefghij")))
    first = moderator.see("roster", name="PAGED")
    rest = moderator.see("roster", name="paged", after=first["next"])
    assert (len(first["members"]), rest["members"][-1]["name"], rest["next"]) == (100, "Paged kj", None)

    account = club.account("Outsider")
    assert (moderator.roster(name="outs"), list(moderator.roster(name="outs", only="others"))) == ({}, ["Outsider"])
    ok(moderator.on(account, "admit"))
    assert (list(moderator.roster(name="outs")), moderator.roster(name="outs", only="unclaimed")) == (["Outsider"], {})
    ok(moderator.on(account, "remove"))
    assert (moderator.roster(name="outs"), moderator.log_of(account)) == ({}, ["roster_add", "roster_remove"])


def test_a_starting_rating_can_be_changed_until_the_first_rated_result(club, moderator):
    ann, bo = moderator.add_member(rating=1250, experience=40), moderator.add_member()
    refused(moderator.act("members", name=ann.name.upper()), 409, "name_taken")
    refused(moderator.on(ann, "rating", rating=15), 422, "malformed")
    refused(moderator.on(club.account(), "rating", rating=1900), 409, "not_member")
    assert ok(moderator.on(ann, "rating", rating=1520.5, experience=40))["rating"] == 1520.5
    seasons.evening(moderator, [ann, bo], rated=True)
    refused(moderator.on(ann, "rating", rating=1900), 409, "already_rated")
    with club.database.snapshot() as connection:
        assert find_faults(connection) == []


@pytest.mark.sqlite_only
def test_nobody_can_take_or_use_a_record_with_no_login(club, moderator):
    member, guest = moderator.add_member(), club.guest()
    login = {"name": member.name, "password": PASSWORD}
    assert "ask a moderator" in refused(club.stranger.post("/api/accounts", login), 409, "name_taken")["detail"]
    refused(guest.request("PATCH", "/api/me", {"name": member.name}), 409, "name_taken")
    refused(club.stranger.post("/api/logins", login), 401, "bad_login")
    refused(guest.post("/api/tables", {"challenge": member.name}), 409, "no_login")
    refused(moderator.on(member, "grant", tokens=5), 409, "no_login")
    assert club.sql(f"SELECT idle_since FROM players WHERE id = {member.id}") == [(None,)]


def test_a_moderator_downloads_and_erases_a_member_with_no_login_and_others_keep_their_standing(club, moderator):
    member, rival, season = moderator.add_member("Zed Private"), club.account(), seasons.create(moderator)
    ok(moderator.on(member, "rename", name="Zed Secret"))
    cup = seasons.evening(moderator, [member, rival], rated=True, season=season["id"])
    token, rating = moderator.claim_token(member), rival.me()["rating"]
    data = moderator.see(f"members/{member.id}/data")
    assert (data["player"]["former_names"], len(data["games"]), len(data["tournaments"])) == (["Zed Private"], 1, 1)
    refused(moderator.get(f"/api/moderation/members/{rival.id}/data"), 409, "has_login")
    refused(moderator.on(rival, "erase"), 409, "has_login")
    points = seasons.table(seasons.read(rival, season))[1]

    ok(moderator.on(member, "erase"))
    assert moderator.log_of(member)[-2:] == ["download", "erase"]
    refused(club.stranger.post("/api/links/purpose", {"token": token}), 404, "link_gone")
    assert (rival.me()["rating"], points in seasons.table(seasons.read(rival, season))) == (rating, True)
    assert [each["name"] for each in tournaments.read(rival, cup)["entrants"]] == ["Deleted player", rival.name]
    with club.database.snapshot() as connection:
        assert find_faults(connection) == []
    assert "Zed " not in repr(contents(club.database))


@pytest.mark.sqlite_only
def test_an_erased_name_is_gone_from_the_log_of_a_tournament_too(club, moderator):
    cup, other = tournaments.at_the_board(moderator, ["Yan Typo", moderator.add_member().name]), Moderator(club)
    ok(other.request("PATCH", tournaments.path(cup, "/entries/1"), {"name": "Yan Right"}))
    ok(tournaments.rule(other, cup, tournaments.undecided(cup)[0]))
    ok(moderator.act(f"members/{cup['entrants'][0]['player']}/erase"))
    assert "Yan " not in repr(contents(club.database))

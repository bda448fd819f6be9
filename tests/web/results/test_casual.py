"""Casual matches at a real board, which one member records and the other confirms."""

import pytest

from barpoint.club.runtime import limits
from tests.support.clients import PASSWORD, give_up, ok, refused, start
from tests.support.notices import notices_of, unread
from tests.support.official import games, imported, member_account, new_names, profile

pytestmark = pytest.mark.usefixtures("moderator")

MATCHES = "/api/me/casual-matches"


def record(player, other, **more):
    return player.post(MATCHES, {"opponent": other.id, "won": True, "length": 9, **more})


def confirm(player, match):
    return player.post(f"{MATCHES}/{match['id']}/confirmation")


def drop(player, match):
    return player.request("DELETE", f"{MATCHES}/{match['id']}")


def waiting(player):
    return [(each["won"], each["yours_to_confirm"]) for each in ok(player.get(MATCHES))["matches"]]


@pytest.fixture
def two(club):
    return member_account(club), member_account(club)


def test_it_is_rated_once_the_opponent_has_confirmed_it(club, two):
    ann, bob = two
    match = ok(record(ann, bob, won=False))
    assert (waiting(ann), waiting(bob), games(club, ann.id)) == ([(False, False)], [(True, True)], [])
    (notice,) = notices_of(club, bob)["notices"]
    assert (notice["text"], notice["url"]) == (
        f"{ann.name} has recorded that you won a match. Please confirm it.",
        "/casual",
    )
    refused(confirm(ann, match), 403, "forbidden")
    for answer in (confirm, drop):
        refused(answer(member_account(club), match), 404, "not_found")
    assert ok(confirm(bob, match)) == {"rating": 1530, "rating_change": 30}
    refused(confirm(bob, match), 404, "not_found")
    assert (ann.me()["rating"], waiting(ann), games(club, ann.id)[0]["how"]) == (1470, [], "board")
    assert (unread(club, ann), unread(club, bob)) == (["casual_confirmed"], [])
    assert ok(bob.get(f"/api/me/against/{ann.id}"))["wins"] == 1


def test_one_that_is_declined_taken_back_or_left_does_not_count(club, two, pass_hours):
    ann, bob = two
    declined, taken_back, left = (ok(record(ann, bob)) for _ in range(3))
    assert unread(club, bob) == ["casual_recorded"] * 3
    ok(drop(bob, declined))
    ok(drop(ann, taken_back))
    pass_hours(7 * 24 - 1)
    club.run_chores()
    assert (waiting(bob), unread(club, bob)) == ([(False, True)], ["casual_recorded"])
    pass_hours(1)
    refused(confirm(bob, left), 404, "not_found")
    club.run_chores()
    assert (unread(club, ann), unread(club, bob)) == (["casual_declined", "casual_expired"], [])
    assert (waiting(ann), games(club, ann.id)) == ([], [])


def test_it_takes_two_members_who_can_log_in_and_may_meet(club, two):
    ann, bob = two
    outsider = club.account()
    refused(record(outsider, ann), 403, "not_member")
    refused(record(ann, outsider), 409, "not_member")
    refused(record(ann, ann), 422, "bad_option")
    refused(record(ann, bob, opponent=imported(club, *new_names("Cy"))), 409, "account_needed")
    refused(record(ann, bob, opponent=10**9), 404, "not_found")
    assert record(ann, bob, length=0).status_code == 422
    match = ok(record(ann, bob))
    ok(bob.request("PUT", f"/api/me/ignored/{ann.id}", {"how": "block"}))
    refused(record(ann, bob), 403, "blocked")
    refused(confirm(bob, match), 403, "blocked")
    assert len(ok(ann.get("/api/me/data"))["casual_matches"]) == 1
    ok(ann.post("/api/me/deletion", {"password": PASSWORD}))
    assert waiting(bob) == []


def test_the_limits_on_a_pair_and_on_those_that_wait(own_club, monkeypatch, pass_hours):
    for name in ("RATED_BY_PAIR", "WAITING_CASUAL_MATCHES"):
        monkeypatch.setattr(limits, name, getattr(limits, name)._replace(most=2))
    club = own_club(no_rate_limits=False)
    ann, bob, cy = (member_account(club) for _ in range(3))
    first, second = ok(record(ann, bob)), ok(record(ann, bob))
    refused(record(bob, ann), 429, "too_many")
    refused(record(ann, cy), 429, "too_many")
    ok(record(bob, cy))
    give_up(start(ann, bob, rated=True), ann, bob)
    ok(confirm(bob, first))
    refused(confirm(bob, second), 429, "too_many")
    refused(bob.join(ann.open(rated=True)), 429, "too_many")
    pass_hours(25)
    ok(confirm(bob, second))


@pytest.mark.both_databases
def test_a_moderator_undoes_a_confirmed_match_and_no_other(club, moderator, two):
    def standings():
        return [(round(each["rating"], 6), each["experience"]) for each in (profile(club, one.id) for one in two)]

    ann, bob = two
    ok(confirm(bob, kept := ok(record(ann, bob))))
    before = standings()
    ok(confirm(bob, mistaken := ok(record(ann, bob, won=False))))
    undo = f"/api/moderation/casual-matches/{mistaken['id']}/undo"
    refused(ann.post(undo, {}), 403, "not_moderator")
    assert moderator.post(undo, {}).status_code == 204
    refused(moderator.post(undo, {}), 404, "not_found")
    assert (standings(), [each["casual"] for each in games(club, bob.id)]) == (before, [kept["id"]])
    assert [act["kind"] for act in moderator.see("log")["acts"][:2]] == ["casual_undo"] * 2

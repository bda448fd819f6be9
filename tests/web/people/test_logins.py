"""When a login ends, and whom a request acts for."""

import pytest
from websockets.exceptions import ConnectionClosed

from barpoint.store.ledger import DAY_MS
from tests.support.clients import PASSWORD, Client, at_once, ok, refused

pytestmark = pytest.mark.sqlite_only


def log_in(club, name, password=PASSWORD):
    return Client(club.url, **ok(club.stranger.post("/api/logins", {"name": name, "password": password})))


def register(guest, name, **more):
    return guest.post("/api/accounts", {"name": name, "password": PASSWORD}, **more)


def has_ended(login):
    reply = login.get("/api/me")
    return not reply.is_success and bool(refused(reply, 401, "unknown_caller"))


def pass_days(club, player, days):
    club.sql(f"UPDATE logins SET used_at = used_at - {days * DAY_MS} WHERE player = {player.id}")


def test_a_guests_token_lasts_through_registering_and_ends_with_that_logout(club):
    guest = club.guest()
    member = Client(club.url, **ok(register(guest, "Promoted")))
    phone, laptop = log_in(club, "Promoted"), log_in(club, "Promoted")
    ok(phone.request("DELETE", "/api/logins"))
    assert (guest.me()["name"], guest.me()["guest"]) == ("Promoted", False)
    with guest.live() as socket:
        ok(member.request("DELETE", "/api/logins"))
        with pytest.raises(ConnectionClosed):
            socket.next("nothing")
    assert [has_ended(each) for each in (guest, member, phone, laptop)] == [True, True, True, False]


@pytest.mark.both_databases
def test_a_login_ends_after_a_year_without_use(club):
    used = club.account()
    unused = log_in(club, used.name)
    pass_days(club, used, 364)
    assert not has_ended(used)
    pass_days(club, used, 2)
    assert [has_ended(each) for each in (used, unused, unused)] == [False, True, True]
    page = club.stranger.get("/account", headers={"Cookie": f"barpoint={unused.token}"})
    assert "Log in or register" in page.text
    log_in(club, used.name)
    assert club.sql(f"SELECT count(*) FROM logins WHERE player = {used.id}") == [(2,)]


def test_a_guests_only_login_never_ends_but_one_left_over_from_registering_does(club):
    guest = club.guest()
    pass_days(club, guest, 3650)
    member = Client(club.url, **ok(register(guest, "Back again")))
    assert member.id == guest.id
    for _ in range(2):
        pass_days(club, guest, 200)
        assert not has_ended(member)
    assert has_ended(guest)


@pytest.mark.both_databases
def test_of_two_registrations_of_one_guest_one_is_refused(club):
    guest, names = club.guest(), ["Twin one", "Twin two"]
    won, lost = sorted(at_once(lambda name: register(guest, name), names), key=lambda reply: reply.status_code)
    refused(lost, 409, "already_registered")
    names.remove(name := ok(won)["player"]["name"])
    assert log_in(club, name).id == guest.id
    refused(register(guest, names[0]), 409, "already_registered")  # and so is one that comes a moment later
    assert club.guest(names[0]).name == names[0]


@pytest.mark.both_databases
@pytest.mark.parametrize("devices", [1, 2])
def test_of_two_password_changes_one_is_refused(club, devices):
    member = club.account()
    changes = [(member, "first choice"), (member if devices == 1 else log_in(club, member.name), "second choice")]
    replies = at_once(
        lambda change: change[0].post("/api/me/password", {"old_password": PASSWORD, "password": change[1]}), changes
    )
    assert sorted(reply.status_code for reply in replies) in ([204, 401], [204, 403])
    for (login, password), reply in zip(changes, replies, strict=True):
        works = club.stranger.post("/api/logins", {"name": member.name, "password": password}).is_success
        assert works == reply.is_success
        assert has_ended(login) == (devices == 2 and not reply.is_success)


def test_a_request_that_was_meant_for_someone_else_does_nothing(club):
    member, guest = club.account(), club.guest()

    def rename(caller, meant):
        return caller.request("PATCH", "/api/me", {"name": f"Renamed {caller.id}"}, {"Barpoint-Player": meant})

    for meant in ("nobody", str(guest.id), f"guest {member.id}", ""):
        assert member.name in refused(rename(member, meant), 409, "login_changed")["detail"]
    assert member.me()["name"] == member.name
    refused(register(club.stranger, "Unmeant", headers={"Barpoint-Player": f"guest {guest.id}"}), 401, "unknown_caller")
    assert ok(rename(member, str(member.id)))["name"] == f"Renamed {member.id}"
    assert ok(rename(guest, f"guest {guest.id}"))["name"] == f"Renamed {guest.id}"

"""Named tokens for programs."""

import pytest
from websockets.exceptions import ConnectionClosed

from barpoint.club.runtime import limits
from barpoint.store import players
from barpoint.store.ledger import DAY_MS
from tests.support.clients import PASSWORD, Client, at_once, ok, play_out, refused, start
from tests.web.people.test_logins import has_ended, log_in, register

pytestmark = pytest.mark.sqlite_only


def make_key(owner, name="My program"):
    made = ok(owner.post("/api/me/keys", {"name": name}))
    program = Client(owner.url, made["token"], {"id": owner.id, "name": owner.name})
    program.path = f"/api/me/keys/{made['id']}"
    return program


def keys_of(owner):
    return ok(owner.get("/api/me/keys"))["keys"]


def test_a_key_plays_as_its_owner_and_is_listed_without_its_token(club):
    owner, rival = club.account(), club.guest()
    program = make_key(owner, "  <b>Laptop</b> ")
    assert [(key["name"], key["used_at"]) for key in keys_of(owner)] == [("<b>Laptop</b>", None)]
    assert play_out(start(program, rival), program, rival)["seats"]["white"]["id"] == owner.id
    (key,) = keys_of(owner)
    assert key["used_at"] >= key["at"]
    data = owner.get("/api/me/data")
    assert (data.json()["keys"], keys_of(rival)) == ([key], [])
    assert program.token not in data.text + str(key) + str(club.sql("SELECT * FROM logins"))


@pytest.mark.both_databases
def test_revoking_ends_one_key_and_its_sockets_at_once(club):
    owner = club.account()
    revoked, kept = make_key(owner), make_key(owner)
    refused(club.account().request("DELETE", revoked.path), 404, "not_found")
    with revoked.live() as socket:
        socket.next("lobby")
        assert owner.request("DELETE", revoked.path).status_code == 204
        with pytest.raises(ConnectionClosed, match="1008"):
            socket.next("nothing")
    assert [has_ended(each) for each in (revoked, kept, owner)] == [True, False, False]
    refused(owner.request("DELETE", revoked.path), 404, "not_found")


@pytest.mark.parametrize("kind", ["account", "guest"])
def test_a_key_cannot_manage_its_account_but_can_end_itself(club, kind):
    owner = getattr(club, kind)()
    program, other = make_key(owner), make_key(owner)
    for reply in (
        program.post("/api/me/keys", {"name": "Another"}),
        program.request("DELETE", other.path),
        program.request("PATCH", "/api/me", {"name": "Taken over"}),
        program.post("/api/me/password", {"old_password": PASSWORD, "password": "taken over"}),
        program.post("/api/me/deletion", {"password": PASSWORD}),
        *([register(program, "Taken over")] if kind == "guest" else []),
    ):
        refused(reply, 403, "login_needed")
    ok(program.request("DELETE", program.path))
    ok(other.request("DELETE", "/api/logins"))
    assert (keys_of(owner), owner.me()["name"]) == ([], owner.name)


def test_a_key_outlasts_registering_and_logging_out_but_no_change_of_password(club):
    guest = club.guest()
    program = make_key(guest)
    ok(Client(club.url, **ok(register(guest, "Keeper of keys"))).request("DELETE", "/api/logins"))
    assert [has_ended(guest), has_ended(program)] == [True, False]
    owner = log_in(club, "Keeper of keys")
    ok(owner.post("/api/me/password", {"old_password": PASSWORD, "password": "another one"}))
    assert (has_ended(program), keys_of(owner)) == (True, [])


def test_a_guest_who_logs_out_leaves_no_key_behind(club):
    guest = club.guest()
    program = make_key(guest)
    ok(guest.request("DELETE", "/api/logins"))
    assert has_ended(program)


def test_a_ban_suspends_a_key_and_deletion_removes_it(club):
    owner = club.account()
    program = make_key(owner)
    for banned, status in ((True, 403), (False, 200)):
        with club.database.transaction() as connection:
            players.set_banned(connection, owner.id, banned=banned)
        assert program.get("/api/me").status_code == status
    ok(owner.post("/api/me/deletion", {"password": PASSWORD}))
    assert has_ended(program)
    assert club.sql(f"SELECT * FROM logins WHERE player = {owner.id}") == []


@pytest.mark.parametrize("kind", ["account", "guest"])
def test_a_key_ends_after_a_year_without_use(club, kind):
    owner = getattr(club, kind)()
    used, dropped, never_used = (make_key(owner, name) for name in ("Used", "Dropped", "Never used"))
    dropped.me()
    for days in (364, 2):
        assert len(keys_of(owner)) == 3
        for column in ("at", "used_at"):
            its_keys = f"player = {owner.id} AND key_id IS NOT NULL AND {column} > 0"
            club.sql(f"UPDATE logins SET {column} = {column} - {days * DAY_MS} WHERE {its_keys}")
        used.me()
    assert [key["name"] for key in keys_of(owner)] == ["Used"]
    assert [has_ended(dropped), has_ended(never_used)] == [True, True]


@pytest.mark.both_databases
def test_a_key_needs_a_name_that_can_be_shown(club):
    owner = club.account()
    for name in ("", " ", "x" * 65, "a\0b"):
        assert refused(owner.post("/api/me/keys", {"name": name}), 422, "bad_name")["field"] == "name"
    refused(owner.post("/api/me/keys", {}), 422, "malformed")
    assert keys_of(owner) == []


@pytest.mark.both_databases
def test_keys_are_limited_even_when_made_at_once(club, monkeypatch):
    owner = club.account()
    monkeypatch.setattr(club.node.limits, "enabled", True)
    replies = at_once(lambda n: owner.post("/api/me/keys", {"name": f"Key {n}"}), range(limits.KEYS.most + 3))
    assert sorted(reply.status_code for reply in replies) == [201] * limits.KEYS.most + [429] * 3
    ok(owner.request("DELETE", f"/api/me/keys/{keys_of(owner)[0]['id']}"))
    make_key(owner)

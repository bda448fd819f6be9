"""Guests, accounts, names, and what is kept about a player."""

import hashlib
import json

import pytest
from websockets.exceptions import ConnectionClosed

from barpoint.club.people.passwords import hash_password
from barpoint.store.db import schema
from tests.support.clients import PASSWORD, Client, at_once, give_up, ok, purses, refused, start
from tests.support.reviews import uploaded
from tests.support.waiting import until
from tests.web.library.test_library import mat

pytestmark = pytest.mark.sqlite_only


def log_in(club, name, password=PASSWORD):
    return club.stranger.post("/api/logins", {"name": name, "password": password})


def everything_stored(club):
    return repr([club.sql(f"SELECT * FROM {table}") for table in schema.metadata.tables])


def test_a_guest_who_registers_keeps_tokens_and_games(club, pair):
    guest, other = pair
    assert guest.me().items() >= {"tokens": 1000, "held": 0, "rating": 1500, "experience": 0, "guest": True}.items()
    give_up(start(guest, other, wager=10), other, guest)
    running = start(guest, other, wager=1)
    ok(guest.post("/api/accounts", {"name": "Keeper", "password": PASSWORD}))
    reply = log_in(club, "KEEPER")
    member = Client(club.url, **reply.json())
    assert (reply.status_code, member.id, member.name, purses(member)) == (201, guest.id, "Keeper", [(994, 16)])
    assert other.table(running)["seats"]["white"]["name"] == "Keeper"
    assert len(ok(other.get(f"/api/players/{member.id}/games"))["games"]) == 1


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("typed", "shown", "same"),
    [
        ("  Zoe\u0308   Côté ", "Zoë Côté", "ZOË CÔTÉ"),
        ("Straße", "Straße", "STRASSE"),
        ("Σίσυφος", "Σίσυφος", "ΣΊΣΥΦΟΣ"),
        ("李雷", "李雷", "李\U000e0100雷"),
        ("علی\u200cرضا", "علی\u200cرضا", "علیرضا"),
        ("Wide", "Wide", "Ｗｉｄｅ"),
        ("<b>O'Neil</b>", "<b>O'Neil</b>", "<b>O'Neil\u034f</b>"),
    ],
)
def test_names_in_any_script_are_tidied_and_unique_whatever_their_case(club, typed, shown, same):
    assert club.guest(typed).name == shown
    assert refused(club.stranger.post("/api/guests", {"name": same}), 409, "name_taken")["field"] == "name"


@pytest.mark.both_databases
def test_names_that_cannot_be_read_or_that_mislead_are_refused(pair):
    for name in ("", "  ", "\u200d", "\u3164", "\u034f", "a\0b", "a\u202eb", "n" * 33, "computer", "Deleted  Player"):
        assert refused(pair[0].request("PATCH", "/api/me", {"name": name}), 422, "bad_name")["field"] == "name"
    assert pair[0].me()["name"] == pair[0].name


@pytest.mark.both_databases
def test_of_many_who_race_for_one_name_one_gets_it(club):
    replies = at_once(lambda name: club.stranger.post("/api/guests", {"name": name}), ["Racer", "racer"] * 3)
    assert sorted(reply.status_code for reply in replies) == [201] + [409] * 5


def test_a_refused_registration_leaves_the_guest_as_they_were(pair):
    guest, other = pair
    before = guest.me()
    short = refused(guest.post("/api/accounts", {"name": "Shorty", "password": "1234567"}), 422, "bad_password")
    assert (short["field"], short["detail"]) == ("password", "A password needs at least 8 characters.")
    refused(guest.post("/api/accounts", {"name": other.name, "password": PASSWORD}), 409, "name_taken")
    assert guest.me() == before


def test_a_good_passphrase_may_begin_with_what_is_easy(club):
    name = "Maximilian Schneider"
    ok(club.stranger.post("/api/accounts", {"name": name, "password": f"{name} keeps purple llamas"}))


def test_a_guessable_password_is_refused_as_a_new_one_but_an_old_one_logs_in(club):
    for weak in (
        "password",
        "P@ssw0rd",
        "Password123!",
        "12345678",
        "qwertyuiop",
        "ｐａｓｓｗｏｒｄ",
        "a" * 99,
        "Xylo Quark",
    ):
        reply = club.stranger.post("/api/accounts", {"name": "Xylo Quark", "password": weak})
        assert "easy to guess" in refused(reply, 422, "bad_password")["detail"]
    member = club.account()
    club.sql(f"UPDATE players SET password_hash = '{hash_password('password')}' WHERE id = {member.id}")
    ok(log_in(club, member.name, "password"))
    refused(member.post("/api/me/password", {"old_password": "password", "password": "password1"}), 422, "bad_password")
    ok(
        member.post(
            "/api/me/password", {"old_password": "password", "password": "my password is ζάρια ".ljust(256, "!")}
        )
    )


def test_a_wrong_name_and_a_wrong_password_get_the_same_answer(club):
    attempts = [(club.account().name, "wrong horse"), ("No such member", PASSWORD), (club.guest().name, "")]
    assert len({refused(log_in(club, *attempt), 401, "bad_login")["detail"] for attempt in attempts}) == 1


@pytest.mark.both_databases
def test_changing_the_password_ends_other_logins_and_their_sockets(club):
    here = club.account()
    there = Client(club.url, **ok(log_in(club, here.name)))
    change = {"old_password": PASSWORD, "password": "battery staple"}
    refused(here.post("/api/me/password", change | {"old_password": "a guess"}), 403, "wrong_password")
    with there.live() as socket:
        ok(here.post("/api/me/password", change))
        with pytest.raises(ConnectionClosed):
            socket.next("nothing")
    refused(there.get("/api/me"), 401, "unknown_caller")
    refused(log_in(club, here.name), 401, "bad_login")
    there = Client(club.url, **ok(log_in(club, here.name, "battery staple")))
    ok(here.request("DELETE", "/api/logins"))
    refused(here.get("/api/me"), 401, "unknown_caller")
    assert there.me()["id"] == here.id


@pytest.mark.both_databases
def test_a_login_under_way_does_not_outlive_the_password_that_it_used(club):
    member = club.account()
    change = ("/api/me/password", {"old_password": PASSWORD, "password": "battery staple"})
    login = ("/api/logins", {"name": member.name, "password": PASSWORD})
    # Hashing is first come, first served, so the second round is checked while the new password is being hashed.
    changed, *rounds = at_once(
        lambda requests: [member.post(*each) for each in requests], [[change], *[[login] * 2] * 2]
    )
    ok(changed[0])
    for reply in (reply for replies in rounds for reply in replies if reply.is_success):
        refused(Client(club.url, **reply.json()).get("/api/me"), 401, "unknown_caller")


def test_neither_tokens_nor_passwords_are_stored(club):
    member, stored = Client.account(club.url, "Hashed"), everything_stored(club)
    assert member.token not in stored
    assert PASSWORD not in stored
    assert hashlib.sha256(member.token.encode()).hexdigest() in stored
    assert "$argon2id$" in stored


def test_closed_registration_still_lets_guests_play(own_club):
    club = own_club(closed_registration=True)
    refused(club.guest().post("/api/accounts", {"name": "Late", "password": PASSWORD}), 403, "registration_closed")


@pytest.mark.both_databases
def test_preferences_are_merged_by_key(pair):
    def prefer(preferences):
        return pair[0].request("PATCH", "/api/me", {"preferences": preferences})

    prefer({"rotated": True, "colours": {"cloth": "#123456"}})
    kept = {"colours": {"cloth": "#123456"}, "speed": 2}
    assert ok(prefer({"rotated": None, "speed": 2}))["preferences"] == kept
    refused(prefer({"essay": "x" * 9000}), 413, "too_large")
    assert pair[0].me()["preferences"] == kept


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("value", "status"),
    [
        ("9" * 4300, 200),
        ("-" + "9" * 4300, 200),
        (f"[{'9' * 4300}]", 200),
        ("1e308", 200),
        (r'"\u0000"', 200),
        ("9" * 4301, 422),
        ("1e999", 422),
        ("[NaN]", 422),
        (r'"\ud800"', 422),
        ("[" * 3000 + "]" * 3000, 422),
    ],
    ids=lambda value: f"{str(value)[:8]}-{len(str(value))}",
)
def test_a_preference_is_either_refused_or_read_back_as_it_was_sent(club, value, status):
    me = club.guest()
    reply = me.request("PATCH", "/api/me", content=f'{{"preferences": {{"odd": {value}}}}}')
    assert reply.status_code == status, reply.text
    kept = {"odd": json.loads(value)} if reply.is_success else {}
    assert me.me()["preferences"] == ok(me.get("/api/me/data"))["player"]["preferences"] == kept
    assert me.get("/account").status_code == 200
    assert ok(me.request("PATCH", "/api/me", {"preferences": {"speed": 2}}))["preferences"] == kept | {"speed": 2}


@pytest.mark.both_databases
def test_once_a_day_a_player_who_owns_fewer_than_100_is_topped_up(club, pair):
    poor, rich = pair

    def a_day_later():
        club.sql(f"UPDATE players SET topped_up_day = topped_up_day - 1 WHERE id IN ({poor.id}, {rich.id})")

    table = start(poor, rich, wager=320)
    a_day_later()
    assert purses(poor) == [(0, 1000)]  # held tokens count
    give_up(table, poor, rich, "backgammon")
    assert [reply["tokens"] for reply in at_once(Client.me, [poor] * 4)] == [100] * 4
    give_up(start(poor, rich, wager=30), poor, rich)
    assert purses(poor, rich) == [(70, 0), (1990, 0)]
    a_day_later()
    ok(poor.join(rich.open(wager=33)))
    entries = [(entry["reason"], entry["amount"]) for entry in ok(poor.get("/api/me/statement"))["entries"]]
    assert entries == [("top_up", 30), ("wager", -30), ("top_up", 60), ("wager", -960), ("welcome", 1000)]
    assert club.sql("SELECT sum(amount) FROM ledger") == [(0,)]


@pytest.mark.both_databases
def test_my_data_holds_my_games_and_words_but_no_secret(pair):
    me, other = pair
    finished, running = give_up(start(me, other, wager=3), me, other), start(me, other)
    me.do(running, "chat", text="mine")
    other.do(running, "chat", text="theirs")
    reply = me.get("/api/me/data")
    data = ok(reply)
    assert reply.headers["content-disposition"].startswith("attachment")
    assert (data["player"]["name"], data["statement"][0]["amount"]) == (me.name, -3)
    assert (list(data["tables"]), data["games"][0]["table"]) == ([finished["id"], running["id"]], finished["id"])
    assert [message["text"] for message in data["chat"]] == ["mine"]
    assert not any(word in reply.text for word in ("secret", "hash", "theirs"))


@pytest.mark.both_databases
def test_a_deleted_account_is_anonymous_everywhere_and_its_games_stay(club):
    leaver, other = club.account("Vanishing Act"), club.guest()
    table, waiting, board = start(leaver, other, wager=10), leaver.open(public=True), leaver.open(kind="free")
    leaver.do(table, "chat", text="I am Vanishing Act")
    ok(other.request("PUT", f"/api/me/ignored/{leaver.id}", {"how": "mute"}))
    refused(leaver.post("/api/me/deletion", {"password": PASSWORD}), 409, "still_playing")
    give_up(table, leaver, other)
    uploaded(leaver, mat("Vanishing Act"))
    ok(other.post(f"/api/tables/{table['id']}/review"))
    until(lambda: other.read(table, "review")["status"] == "done")
    refused(leaver.post("/api/me/deletion"), 403, "wrong_password")

    with other.live(table) as staying:
        staying.next("chat")
        ok(leaver.post("/api/me/deletion", {"password": PASSWORD}))
        with other.live(table) as arriving:
            arriving.send(type="ping")
            arriving.next("pong")
    assert "Vanishing" not in everything_stored(club)
    assert other.read(table, "review")["result"]["players"]["white"]["name"] == "Deleted player"
    assert ok(other.get(f"/api/players/{other.id}/games"))["games"][0]["opponent"]["name"] == "Deleted player"
    assert [other.table(each)["status"] for each in (table, waiting, board)] == ["finished", "cancelled", "finished"]
    assert purses(other) == [(1010, 0)]
    refused(leaver.get("/api/me"), 401, "unknown_caller")
    refused(other.get(f"/api/players/{leaver.id}"), 404, "not_found")
    assert club.guest("Vanishing Act").id != leaver.id
    assert "Vanishing" not in repr(arriving.seen)

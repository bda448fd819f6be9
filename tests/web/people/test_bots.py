"""Accounts that say they are programs."""

import pytest

from tests.support.clients import PASSWORD, Client, give_up, ok, refused, start
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only


def as_bot(caller, name):
    return Client(caller.url, **ok(caller.post("/api/accounts", {"name": name, "password": PASSWORD, "bot": True})))


@pytest.fixture(scope="module")
def bot(club):
    return as_bot(club.stranger, "Robot")


def test_the_mark_goes_wherever_the_name_does(club, bot):
    person, mentioned = club.account(), {"id": bot.id, "name": bot.name, "bot": True}
    assert (bot.me()["bot"], person.me()["bot"]) == (True, False)
    assert ok(person.get(f"/api/players/{bot.id}"))["bot"] is True
    assert person.open(challenge=bot.name)["terms"]["invited"] == mentioned
    table = start(person, bot, wager=2)
    assert [seat["bot"] for seat in table["seats"].values()] == [False, True]
    assert "against BOT Robot" in club.stranger.get(f"/t/{table['id']}").text
    bot.do(table, "chat", text="Good luck")
    assert person.read(table, "chat")["messages"][0]["bot"] is True
    assert person.read(table, "events")["bots"] == [mentioned]
    give_up(table, person, bot)
    bot.open(challenge=person.name)
    until(lambda: "BOT Robot challenges you." in person.get("/api/me/notices").text)
    assert ok(bot.get(f"/api/players/{person.id}/games"))["games"][0]["opponent"] == mentioned
    board = person.open(kind="free")
    with bot.live(board) as socket:
        assert socket.next("presence", lambda frame: frame["spectators"])["spectators"] == [mentioned]
        assert [each["bot"] for each in ok(person.get("/api/lobby"))["online"]] == [True]
    assert ok(person.request("PUT", f"/api/me/ignored/{bot.id}", {"how": "mute"}))["muted"] == [mentioned]


@pytest.mark.both_databases
def test_the_mark_is_for_good(club):
    guest = club.guest()
    bot = as_bot(guest, "Once a guest")
    refused(bot.request("PATCH", "/api/me", {"bot": False}), 422, "malformed")
    again = {"name": "Second try", "password": PASSWORD, "bot": False}
    refused(guest.post("/api/accounts", again), 409, "already_registered")
    refused(club.stranger.post("/api/accounts", again | {"bot": "yes"}), 422, "malformed")
    assert ok(bot.post("/api/accounts", again))["player"]["id"] != bot.id
    me = ok(bot.request("PATCH", "/api/me", {"name": "Quite human"}))
    assert (me["id"], me["bot"], me["guest"]) == (guest.id, True, False)


def test_a_bot_is_refused_at_rated_tables_and_is_on_no_leaderboard(club, bot):
    person = club.account()
    refused(bot.post("/api/tables", {"rated": True}), 403, "no_bots")
    refused(bot.post("/api/tables", {"rated": True, "challenge": person.name}), 403, "no_bots")
    refused(bot.join(person.open(rated=True)), 403, "no_bots")
    refused(person.post("/api/tables", {"rated": True, "challenge": bot.name}), 409, "no_bots")
    for rivals in (1, 5):
        club.sql(f"UPDATE players SET rivals = {rivals} WHERE id IN ({bot.id}, {person.id})")
        board = ok(person.get("/api/leaderboard"))
        assert [each["id"] for each in board["players"] + board["provisional"]] == [person.id]
    assert ok(person.get(f"/api/players/{bot.id}"))["rank"] is None


def test_play_now_never_seats_a_bot(club, bot):
    refused(bot.post("/api/pairings"), 403, "no_bots")
    bot.open(public=True)
    sought = ok(club.guest().post("/api/pairings"))
    refused(bot.post("/api/pairings"), 403, "no_bots")
    refused(bot.join(sought), 403, "no_bots")
    assert bot.table(sought)["seats"]["orange"] is None


def test_a_guest_who_registers_as_a_bot_leaves_play_now(club, pair):
    host, joiner = pair
    table, _ = (ok(each.post("/api/pairings", {"turn_seconds": 77})) for each in pair)
    with host.live(table) as socket:
        socket.next("table", lambda frame: frame["table"]["seats"]["orange"])
        as_bot(joiner, "Joined first")
        socket.next("table", lambda frame: not frame["table"]["seats"]["orange"])
    as_bot(host, "Sought first")
    until(lambda: host.table(table)["status"] == "cancelled")


def test_a_sought_table_does_not_start_with_a_bot_who_slipped_in(club, pair):
    _, table = (ok(each.post("/api/pairings", {"turn_seconds": 78})) for each in pair)
    club.sql(f"UPDATE players SET bot = true WHERE id = {pair[0].id}")
    refused(pair[1].send(pair[0].do(table, "ready", seed="w"), "ready", seed="o"), 403, "no_bots")

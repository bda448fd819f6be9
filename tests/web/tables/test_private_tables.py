"""Who is told a private table's id, and who shares its chat."""

import pytest

from tests.support.clients import Client, give_up, ok, refused, start
from tests.support.moderation import Moderator
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only


def say(speaker, table, text):
    return speaker.post(f"/api/tables/{table['id']}/commands", {"type": "chat", "text": text})


def heard(reader, table):
    return [message["text"] for message in reader.read(table, "chat")["messages"]]


def chat_frames(socket):
    socket.send(type="ping")
    socket.next("pong")
    return [frame for frame in socket.seen if frame["type"] == "chat"]


def test_a_profile_shows_every_result_but_a_private_table_only_to_its_players(club, pair):
    private, public = (give_up(start(*pair, public=listed), *pair)["id"] for listed in (False, True))
    path = f"/api/players/{pair[0].id}/games"
    own = ok(pair[0].get(path))["games"]
    assert [game["table"] for game in own] == [public, private]
    assert ok(pair[1].get(path))["games"] == own
    for outsider in (club.stranger, club.guest(), Client(club.url, "an ended login")):
        assert ok(outsider.get(path))["games"] == [own[0], own[1] | {"table": None}]


def test_a_private_rematch_is_named_only_to_its_players(club, pair):
    table, watcher = give_up(start(*pair), *pair), club.guest()
    with pair[1].live(table) as seated, watcher.live(table) as watching:
        rematch = ok(pair[0].post(f"/api/tables/{table['id']}/rematch"))["id"]
        told = [each.next("table", lambda frame: frame["table"]["rematch"])["table"] for each in (seated, watching)]
    assert told[0]["rematch"]["id"] == rematch
    assert told[1]["rematch"] == told[0]["rematch"] | {"id": None}
    for reader, expected in ((pair[1], rematch), (watcher, None)):
        with reader.live(table) as socket:
            assert socket.next("table")["table"]["rematch"]["id"] == reader.table(table)["rematch"]["id"] == expected
        assert (rematch in reader.get(f"/t/{table['id']}").text) == bool(expected)
    assert ok(say(pair[1], table, "Again?"))["rematch"]["id"] == rematch


def test_a_public_table_keeps_its_chat_and_its_rematch_open(club, pair):
    table = give_up(start(*pair, public=True), *pair)
    rematch = ok(pair[0].post(f"/api/tables/{table['id']}/rematch"))
    ok(say(club.guest(), table, "Well played"))
    assert heard(club.stranger, table) == ["Well played"]
    assert club.stranger.table(table)["rematch"]["id"] == rematch["id"]


def test_once_a_private_table_is_over_its_chat_is_for_those_who_were_there(club, pair):
    table, silent, speaker, latecomer = start(*pair), club.guest(), club.guest(), club.guest()
    ok(say(pair[0], table, "Good luck"))
    ok(say(speaker, table, "Nice roll"))
    assert heard(club.stranger, table) == ["Good luck", "Nice roll"]
    with silent.live(table):
        until(lambda: club.sql(f"SELECT 1 FROM visits WHERE player = {silent.id}"))
    with club.stranger.live(table) as stayed:
        give_up(table, *pair)
        with latecomer.live(table) as late, club.stranger.live(table) as unknown, silent.live(table) as back:
            ok(say(silent, table, "Good game"))
            for socket in (stayed, back):
                socket.next("chat", lambda frame: frame["messages"][-1]["text"] == "Good game")
            assert chat_frames(late) == chat_frames(unknown) == []
    refused(say(latecomer, table, "Let me in"), 403, "private")
    for reader in (*pair, silent, speaker):
        assert heard(reader, table) == ["Good luck", "Nice roll", "Good game"]
    assert heard(latecomer, table) == heard(club.stranger, table) == []


@pytest.mark.both_databases
def test_a_closed_board_and_a_cancelled_table_are_over_too(club, pair):
    for table in (pair[0].open(kind="free"), pair[0].open()):
        ok(say(pair[0], table, "Hello"))
        ok(pair[0].post(f"/api/tables/{table['id']}/commands", {"type": "leave"}))
        assert (heard(pair[0], table), heard(pair[1], table)) == (["Hello"], [])


def test_a_report_copies_a_closed_chat_only_for_someone_who_was_there(club, pair):
    table, moderator = give_up(start(*pair), *pair), Moderator(club)
    ok(say(pair[0], table, "Rude"))
    for reporter, copied in ((moderator, []), (pair[1], ["Rude"])):
        ok(reporter.post("/api/reports", {"player": pair[0].id, "table": table["id"]}))
        assert [line["text"] for line in moderator.see("reports")["reports"][0]["talk"]] == copied

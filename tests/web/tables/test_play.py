"""Whole games and their refusals, through the HTTP API."""

import hashlib
import hmac
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.clients import at_once, give_up, next_command, ok, play_out, purses, refused, start, step
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only


@pytest.mark.both_databases
def test_a_game_for_tokens_from_the_opening_throw_to_the_payout(pair):
    white, orange = pair
    table = ok(orange.join(white.open(wager=25), wager=10))
    assert (table["status"], table["wager"], table["limit"]) == ("waiting", 10, 160)
    table = orange.do(white.do(table, "ready", seed="one"), "ready", seed="two")
    assert purses(white, orange) == [(840, 160), (840, 160)]
    assert table["cube"] == {"value": 1, "owner": None}
    assert ok(white.get(f"/api/tables/{table['id']}/dice"))["secret"] is None

    result = play_out(table, white, orange)["result"]
    assert result["how"] == "bear_off"
    assert result["tokens"] == 10 * result["points"] == 10 * {"normal": 1, "gammon": 2, "backgammon": 3}[result["kind"]]
    gain = result["tokens"] if result["winner"] == "white" else -result["tokens"]
    assert purses(white, orange) == [(1000 + gain, 0), (1000 - gain, 0)]

    dice = ok(white.get(f"/api/tables/{table['id']}/dice"))
    secret = bytes.fromhex(dice["secret"])
    assert hashlib.sha256(secret).hexdigest() == dice["commitment"] == table["commitment"]
    digests = [hmac.digest(secret, f"one:two:{n}".encode(), "sha256") for n in range(len(dice["rolls"]))]
    assert dice["rolls"] == [[byte % 6 + 1 for byte in digest if byte < 252][:2] for digest in digests]
    assert len(dice["rolls"]) > 20


def test_the_secret_is_in_no_reply_before_the_end(club, pair):
    table = step(start(*pair), *pair)
    paths = ["", "/dice", "/events", "/replay", "/export?format=sgf"]
    replies = "".join(pair[0].get(f"/api/tables/{table['id']}{path}").text for path in paths)
    give_up(table, *pair)
    secret = bytes.fromhex(ok(club.stranger.get(f"/api/tables/{table['id']}/dice"))["secret"])
    assert table["commitment"] in replies
    assert secret.hex() not in replies
    assert '"secret":"' not in replies


def test_a_refused_command_changes_nothing(club, pair):
    white, orange = pair
    table = club.arrange(start(white, orange), dice=(6, 5))
    legal = {"steps": [[24, 18], [18, 13]]}
    refused(club.stranger.send(table, "move", **legal), 401, "unknown_caller")
    refused(club.guest().send(table, "move", **legal), 403, "not_your_seat")
    refused(orange.send(table, "move", **legal), 409, "not_your_turn")
    refused(white.send(table, "move", seq=table["seq"] - 1, steps=[[1, 2]]), 409, "stale_seq")
    refused(white.send(table, "double"), 409, "not_now")
    refused(white.send(table, "undo"), 409, "wrong_table")
    refused(white.send(table, "leave"), 409, "already_started")
    refused(white.send(table, "resign_match"), 409, "not_a_match")
    assert refused(white.send(table, "move", steps=[[13, 8]]), 422, "illegal_play")["detail"] == "You must play the 6."
    for fields in ({"steps": [[24]]}, {"steps": [["24", "18"]]}, {"steps": [[99, 93]]}, {"seq": None, **legal}, {}):
        refused(white.send(table, "move", **fields), 422, "malformed")
    refused(white.send(table, "dance"), 422, "malformed")
    refused(white.send({"id": "nowhere", "seq": 0}, "roll"), 404, "not_found")
    assert white.table(table) | {"awaiting": None} == table | {"awaiting": None}


@pytest.mark.both_databases
def test_one_command_sent_many_times_at_once_acts_once(club, pair):
    table = club.arrange(start(*pair), dice=(6, 5))
    replies = at_once(lambda white: white.send(table, "move", steps=[[24, 18], [18, 13]]), [pair[0]] * 6)
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 5
    assert pair[0].table(table)["seq"] == table["seq"] + 1


def test_a_doubled_gammon_pays_no_more_than_the_limit(club, pair):
    white, orange = pair
    table = club.arrange(start(white, orange, wager=300), white={1: 1}, orange={13: 15})
    assert table["limit"] == 1000
    table = step(orange.do(white.do(table, "double"), "take"), white, orange)
    assert table["result"] == {"winner": "white", "kind": "gammon", "how": "bear_off", "points": 4, "tokens": 1000}
    assert purses(white, orange) == [(2000, 0), (0, 0)]


@pytest.mark.both_databases
def test_the_server_moves_for_the_slow_and_the_third_miss_loses(club, pair):
    table = start(*pair, wager=10, cube=False)
    slow = table["awaiting"]["seat"]
    for misses in (1, 2, 3):
        while table["awaiting"]["seat"] != slow:
            table = step(table, *pair)
        table = club.run_out(table)
        assert table["misses"][slow] == misses
    assert (table["result"]["how"], table["result"]["tokens"]) == ("forfeit", 10)
    assert table["result"]["winner"] != slow


def test_an_unstarted_table_expires(club, pair):
    table = pair[0].open()
    club.skip(24 * 3600 + 1)
    assert club.changed(table)["status"] == "cancelled"
    refused(pair[1].join(table), 409, "table_cancelled")


def test_a_restart_keeps_the_game_and_charges_no_time(own_club):
    club = own_club()
    pair = club.guest(), club.guest()
    before = step(start(*pair, wager=5), *pair)
    club.stop()
    with club.database.transaction() as connection:  # as if the server had been down for an hour
        connection.exec_driver_sql("UPDATE clock SET wall_ms = wall_ms - 3600000")
    club.start()
    club.skip(0)
    after = pair[0].table(before)
    assert after | {"awaiting": None} == before | {"awaiting": None}
    assert after["awaiting"]["ms_left"] > 45_000


def test_the_example_bot_plays_a_whole_game(club):
    host = club.guest()
    table = host.open()
    command = [sys.executable, Path(__file__).parents[3] / "examples" / "bot.py", f"{club.url}/t/{table['id']}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as bot, host.live(table) as socket:
        until(lambda: (host.table(table)["seats"]["orange"] or {}).get("ready"))
        socket.send(type="ready", seed="host")
        while (table := socket.next("table")["table"])["status"] != "finished":
            if table["awaiting"] and table["awaiting"]["seat"] == "white":
                socket.send(seq=table["seq"], **next_command(table))
        assert json.loads(bot.communicate()[0]) == table["result"]

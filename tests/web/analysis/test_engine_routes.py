"""Positions, the computer, hints, analysis and reviews."""

import json

import pytest
from sqlalchemy import update

from barpoint.rules.dice import ALL_ROLLS
from barpoint.store.db import schema
from tests.engine.situations import BEAVERS
from tests.support.clients import at_once, give_up, next_command, ok, purses, refused, start
from tests.support.reviews import uploaded
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only

OPENING = "4HPwATDgc/ABMA"
OPENING_31 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
BLUNDER = [[6, 3], [3, 2]]
MAT = b""" 1 point match

 Game 1
 Ann : 0                        Bob : 0
  1) 31: 8/5 6/5                42: 6/2 6/4
      Wins 1 point
"""


def against_the_computer(player, **options):
    return player.do(player.open(computer=1, **options), "ready", seed="w")


def my_turn(player, table):
    return until(lambda: ((now := player.table(table))["awaiting"] or {}).get("seat") != "orange" and now)


def reviewed(player, review):
    return until(lambda: (now := ok(player.get(f"/api/reviews/{review['id']}")))["status"] == "done" and now)


def test_plays_lists_each_distinct_result_with_the_opponent_on_roll(club):
    def plays(position, dice):
        return club.stranger.get("/api/plays", params={"position": position, "dice": dice})

    assert sum(len(ok(plays(OPENING, f"{high}{low}"))["plays"]) for high, low in ALL_ROLLS) == 447
    (best,) = (play for play in ok(plays(OPENING, "13"))["plays"] if play["notation"] == "8/5 6/5")
    assert (sorted(best["steps"]), best["after"]) == ([[6, 5], [8, 5]], "sGfwATDgc/ABMA")
    closed_out = ok(club.stranger.get("/api/position?id=XGID=-------------------bbbbbbA:0:0:1:66:0:0:0:0:10"))
    assert ok(plays(closed_out["gnubg_id"][:14], "66")) == {"plays": []}
    assert refused(plays(OPENING, "70"), 422, "malformed")["field"] == "dice"
    assert refused(plays("/" * 14, "65"), 422, "bad_id")["field"] == "position"


def test_every_route_finds_the_position_in_pasted_text(club):
    player, text = club.guest(), f"What about\n{OPENING_31}, Bob?"
    assert ok(player.get("/api/position", params={"id": text}))["xgid"] == OPENING_31
    assert player.get("/api/position.svg", params={"id": text}).status_code == 200
    assert len(ok(player.get("/api/plays", params={"position": text, "dice": "65"}))["plays"]) == 7
    assert player.open(kind="free", position=text)["xgid"].startswith(OPENING_31[:31])


def test_an_uploads_replay_says_what_was_left_out(club):
    player = club.guest()
    upload = uploaded(player, MAT.replace(b"6/2 6/4", b"9/5 6/4"))
    (note,) = ok(player.get(f"/api/reviews/{upload['id']}/replay"))["notes"]
    assert "Line 5: 9/5 is impossible" in note


def test_position_gives_both_kinds_of_id_from_either(club):
    ids = {"xgid": "XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:3:0:10", "gnubg_id": f"{OPENING}:cIkKAAAAAAAA"}
    for text in ids.values():
        assert ok(club.stranger.get("/api/position", params={"id": text})).items() >= ids.items()
    refused(club.stranger.get("/api/position?id=XGID=-"), 422, "bad_id")


@pytest.mark.parametrize("options", [{}, {"kind": "match", "length": 2}])
def test_the_computer_plays_to_the_end_untimed_and_for_nothing(club, options):
    player = club.guest()
    table = against_the_computer(player, **options)
    assert table["cube"] == {"value": 1, "owner": None}
    with player.live(table) as socket:
        while (table := socket.next("table")["table"])["status"] == "playing":
            assert table["awaiting"]["ms_left"] is None
            if table["awaiting"]["seat"] == "white":
                socket.send(seq=table["seq"], **next_command(table))
    assert table["result"]["how"] in ("bear_off", "pass")
    assert player.read(table, "dice")["seeds"] == {"white": "w", "orange": "computer"}
    assert (purses(player), player.me()["experience"]) == ([(1000, 0)], 0)
    assert ok(player.post(f"/api/tables/{table['id']}/rematch"))["seats"]["orange"]["ready"]


def test_the_computer_accepts_a_give_up_only_when_playing_on_is_worth_no_more(club):
    player = club.guest()
    table = my_turn(player, against_the_computer(player))
    table = club.arrange(table, white={18: 15}, orange={1: 2}, dice=(2, 1))
    table = my_turn(player, player.do(table, "give_up", kind="normal"))
    assert (table["status"], table["dice"]) == ("playing", [2, 1])
    result = my_turn(player, player.do(table, "give_up", kind="gammon"))["result"]
    assert result == {"winner": "orange", "kind": "gammon", "how": "give_up", "points": 2, "tokens": 0}


def test_hints_and_the_tutor_exist_only_against_the_computer(club, pair):
    player, other = pair
    side, path = {24: 2, 13: 5, 8: 3, 6: 5}, "/api/tables/{id}/hint"
    table = club.arrange(my_turn(player, against_the_computer(player)), white=side, orange=side, dice=(3, 1))
    plays = ok(player.post(path.format(**table), {"steps": BLUNDER}))["plays"]
    assert plays[0]["notation"] == "8/5 6/5"
    assert [play["verdict"] for play in plays if play["played"]] == ["blunder"]
    refused(player.post(path.format(**table), {"steps": [[6, 1]]}), 422, "unanalysable")
    assert ok(player.post(path.format(**table), {"seq": table["seq"]}))["plays"]
    refused(player.post(path.format(**table), {"seq": table["seq"] - 1}), 409, "stale_seq")
    refused(other.post(path.format(**table)), 403, "not_your_seat")
    refused(player.post(path.format(**start(player, other))), 403, "no_hints")


@pytest.mark.parametrize("stake", [{"wager": 1}, {"rated": True}])
def test_analysis_is_refused_while_playing_for_tokens_or_rating(club, stake):
    players = club.account(), club.account()
    start(*players)
    table = start(*players, **stake)
    for player in players:
        refused(player.post("/api/analysis", {"id": OPENING_31}), 409, "playing_for_stakes")
        refused(player.post("/api/library", content=MAT), 409, "playing_for_stakes")
    give_up(table, *players)
    assert ok(players[0].post("/api/analysis", {"id": OPENING_31}))["plays"][0]["notation"] == "8/5 6/5"


@pytest.mark.both_databases
def test_a_finished_table_is_reviewed_once_and_its_blunders_become_drills(club, pair):
    table = next(each for each in iter(lambda: start(*pair), None) if sorted(each["dice"]) == [1, 3])
    path, seat = f"/api/tables/{table['id']}/review", table["awaiting"]["seat"]
    mover, other = pair if seat == "white" else pair[::-1]
    refused(mover.post(path), 409, "not_finished")
    refused(mover.get(path), 404, "not_found")
    give_up(mover.do(table, "move", steps=BLUNDER), mover, other)

    asked = [ok(reply) for reply in at_once(lambda player: player.post(path), pair * 2)]
    review = reviewed(mover, asked[0])
    assert {each["id"] for each in asked} == {ok(other.post(path))["id"]}
    assert review["done"] == review["total"] == len(mover.read(table, "replay")["games"][0]["moves"]) == 2
    mine = review["result"]["players"][seat]
    assert (mine["name"], mine["blunders"]) == (mover.name, 1)
    assert [pr for _, pr in ok(mover.get(f"/api/players/{mover.id}"))["prs"]] == [mine["pr"]]
    (drill,) = ok(mover.get("/api/drills"))["drills"]
    assert drill["origin"] == {"review": review["id"], "game": 0, "move": 0}
    blunder = review["result"]["games"][0][0]
    assert (blunder["notation"], bool(blunder["checker"]["plays"])) == ("6/2", True)
    assert ok(other.get("/api/drills"))["drills"] == ok(other.get(f"/api/players/{other.id}"))["prs"] == []


@pytest.mark.both_databases
def test_an_uploaded_file_is_reviewed_or_refused_whole(pair):
    player = pair[0]
    unreadable, empty = (ok(player.post("/api/library", content=each)) for each in (MAT.replace(b"42:", b"47:"), b""))
    assert unreadable["refused"][0]["detail"].startswith("Line 5")
    assert (empty["added"], len(empty["refused"])) == ([], 1)
    refused(player.post("/api/library", content=b" " * 5_300_000), 413, "too_large")
    review = reviewed(player, uploaded(player, MAT))
    assert [(each["name"], each["blunders"]) for each in review["result"]["players"].values()] == [
        ("Ann", 0),
        ("Bob", 1),
    ]
    assert [each["id"] for each in ok(player.get("/api/library"))["matches"]] == [review["id"]]
    moves = ok(player.get(f"/api/reviews/{review['id']}/replay"))["games"][0]["moves"]
    assert [move["notation"] for move in moves] == ["8/5 6/5", "6/4 6/2"]


def test_a_replay_names_each_offer_of_the_cube(pair):
    review = uploaded(pair[0], BEAVERS.encode())
    moves = ok(pair[0].get(f"/api/reviews/{review['id']}/replay"))["games"][1]["moves"]
    assert [(move["type"], *(move["offer"] or {}).values()) for move in moves] == [
        ("turn",),
        ("double", "double", 2),
        ("double", "beaver", 4),
        ("double", "raccoon", 8),
        ("take", "raccoon", 8),
        ("turn",),
    ]
    assert [move["cube"]["owner"] for move in moves[3:]] == ["orange"] * 3


def test_a_review_stored_without_each_choices_loss_is_served_with_them(club, pair):
    review = reviewed(pair[0], uploaded(pair[0], BEAVERS.encode()))
    take = review["result"]["games"][0][2]["cube"]
    assert (take["best"], take["losses"]["take"], take["losses"]["beaver"]) == ("beaver", take["loss"], 0)
    as_released = json.loads(
        json.dumps(review["result"]),
        object_hook=lambda fields: {name: fields[name] for name in fields.keys() - {"losses", "double_beaver"}},
    )
    with club.database.transaction() as connection:
        stored = update(schema.reviews).where(schema.reviews.c.id == review["id"])
        connection.execute(stored.values(result=json.dumps(as_released).encode()))
    served = reviewed(pair[0], review)["result"]["games"][0][2]["cube"]
    assert served["losses"] == pytest.approx(take["losses"], abs=0.0002)
    assert served["losses"]["take"] == served["loss"]


def test_a_free_boards_cube_limit_is_shown_set_and_lifted_by_a_new_length(pair):
    player = pair[0]
    board = player.open(kind="free", position=OPENING_31.replace(":0:10", ":1:0"))

    def adjusted(**changes):
        return ok(player.post(f"/api/tables/{board['id']}/commands", {"type": "adjust", **changes}))["free"]["max_cube"]

    assert board["free"]["max_cube"] == adjusted(length=1, turn="orange") == 1
    assert [adjusted(length=7), adjusted(max_cube=4), adjusted(length=0, max_cube=8)] == [4096, 4, 8]

"""The computer, hints, reviews, insights, drills and rollouts through the API, in the games that the own nets play."""

import pytest

from barpoint.formats.record import GameRecord, MatchRecord, Turn
from barpoint.formats.write import write_match
from barpoint.rules.seats import Pair
from barpoint.rules.variants import VARIANTS
from tests.support.clients import give_up, next_command, ok, start, step
from tests.support.reviews import finished, uploaded
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only

PIN = "plakoto:24x10,13x2,12x2,9:24x12,22,10x2:42"
MISSED_PIN = [[9, 5], [13, 11]]


def my_turn(player, table):
    def awaited():
        now = player.table(table)
        return (now["status"] != "playing" or now["awaiting"]["seat"] == "white") and now

    return until(awaited)


def against_the_computer(player, **options):
    return my_turn(player, player.do(player.open(**options), "ready", seed="w", seq=None))


@pytest.mark.parametrize("variant", ["hypergammon", "tavli", "plakoto", "fevga", "long_nardy"])
def test_the_computer_plays_and_hints_in_every_game(club, variant):
    me = club.guest()
    table = against_the_computer(me, computer=2, variant=variant)
    for _ in range(3):
        if table["status"] == "playing":
            command = next_command(table)
            table = my_turn(me, me.do(table, command.pop("type"), **command))
    if table["status"] == "playing":
        assert ok(me.post(f"/api/tables/{table['id']}/hint", {}))["engine"] == "own"
    assert len(me.read(table, "replay")["games"][0]["moves"]) >= 3


def test_a_game_goes_on_from_a_position_with_the_tutor(club):
    me = club.guest()
    table = against_the_computer(me, computer=1, position=PIN, on_roll=True)
    assert (table["variant"], table["terms"]["cube"]) == ("plakoto", False)
    warning = ok(me.post(f"/api/tables/{table['id']}/tutor", {"steps": MISSED_PIN}))["warning"]
    assert (warning["reason"]["fact"], warning["analysis"]["plays"][0]["notation"]) == ("pin", "9/3*")


def test_a_reviews_mistake_becomes_a_drill_with_the_reviews_answer(club):
    me, blunder = club.guest(), Turn("white", (6, 6), ((24, 18), (24, 18), (18, 12), (12, 6)))
    game = GameRecord(score=Pair(0, 0), start=VARIANTS["plakoto"].start, actions=(blunder,), variant="plakoto")
    match = MatchRecord(players=Pair("Ann", "Bo"), length=0, games=(game,), max_cube=1, variant="plakoto")
    ok(me.request("PUT", "/api/me/aliases", {"names": ["Ann"]}))
    review = finished(me, uploaded(me, write_match(match, "txt").encode()))["result"]
    drill = ok(me.get("/api/drills"))["drills"][0]
    best = review["games"][drill["origin"]["game"]][drill["origin"]["move"]]["checker"]["plays"][0]
    answer = {"id": drill["position"]["position_id"], "answers": 0, "steps": best["steps"]}
    assert (review["engine"], answer["id"][:8]) == ("own", "plakoto:")
    assert ok(me.post("/api/drills/answers", answer))["loss"] == 0


@pytest.mark.both_databases
def test_insights_keep_each_games_pr_apart_and_the_profile_keeps_backgammons(club, pair):
    def play(variant):
        table = start(*pair, variant=variant)
        for _ in range(6):
            table = step(table, *pair)
        table = give_up(table, *(pair if table["awaiting"]["seat"] == "white" else pair[::-1]), kind="gammon")
        return finished(pair[0], ok(pair[0].post(f"/api/tables/{table['id']}/review")))["result"]["players"]["white"]

    def insights(query=""):
        return ok(pair[0].get(f"/api/players/{pair[0].id}/insights{query}"))

    plakoto = play("plakoto")
    assert (insights()["variant"], insights()["overall"]["pr"]) == ("plakoto", plakoto["pr"])
    assert ok(pair[0].get(f"/api/players/{pair[0].id}"))["average_pr"] is None
    standard = play("standard")
    assert (insights()["variants"], insights()["overall"]["pr"]) == (["plakoto", "standard"], standard["pr"])
    assert insights("?variant=plakoto")["overall"]["pr"] == plakoto["pr"]
    assert ok(pair[0].get(f"/api/players/{pair[0].id}"))["average_pr"]["pr"] == standard["pr"]
    for query, start_of_id in (("", "XGID="), ("?variant=plakoto", "plakoto:")):
        found = ok(pair[0].get(f"/api/players/{pair[0].id}/mistakes{query}"))["mistakes"]
        assert all(each["xgid"].startswith(start_of_id) for each in found)
        assert len(found) == insights(query)["overall"]["mistakes"]
        queue = ok(pair[0].get(f"/api/drills{query or '?variant=standard'}"))
        assert {drill["position"]["position_id"] for drill in queue["drills"]} == {each["xgid"] for each in found}


def test_a_position_is_rolled_out_and_has_no_cube_at_any_score_if_its_game_has_none(club):
    me, text = club.guest(), "fevga:13,6x6,5x8:13,6x7,5x7"
    started = ok(me.post("/api/rollouts", {"id": text, "trials": 2}))
    done = until(lambda: (now := ok(me.get(f"/api/rollouts/{started['id']}")))["status"] == "done" and now)
    assert done["result"]["equity"] == pytest.approx(ok(me.post("/api/analysis", {"id": text}))["equity"], abs=0.1)
    cells = ok(me.post("/api/analysis/scores", {"id": text, "most": 2}))["cells"]
    assert [cell["cube"] for cell in cells] == [None]


def test_a_club_can_choose_the_own_net_for_backgammon(own_club):
    me = own_club(engine="own").guest()
    opinion = ok(me.post("/api/analysis", {"id": "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:7:10"}))
    assert (opinion["engine"], opinion["cube"]["action"]) == ("own", "no_double")

"""Drills: the schedule, the judging, and who may have them."""

import pytest

from barpoint.club.runtime import limits
from tests.support.clients import at_once, give_up, ok, refused, start
from tests.support.waiting import until

BOARD = "XGID=-b----E-C---eE---c-e----B-"
OPENING_31, OPENING_11, OPENING_CUBE = (f"{BOARD}:0:0:1:{dice}:0:0:0:0:10" for dice in ("31", "11", "00"))
BEST, BLUNDER = [[8, 5], [6, 5]], [[6, 3], [3, 2]]
MINUTE, DAY = 60_000, 86_400_000
MATCH = """ 0 point match

 Game 1
 {:<32}Bob : 0
  1) 31: 6/3 3/2                 42: 6/2 6/4
  2)  Doubles => 2                Takes
      Wins 2 points
"""


@pytest.fixture
def wait(club, monkeypatch):
    now = [1_800_000_000_000]
    monkeypatch.setattr(club.node.drills, "now", lambda: now[0])
    return lambda ms: now.append(now.pop() + ms)


def queue(player, **query):
    return ok(player.get("/api/drills", params=query))


def names(player, **query):
    return [drill["position"]["xgid"] for drill in queue(player, **query)["drills"]]


def add(player, xgid, **more):
    return player.post("/api/drills", {"id": xgid, **more})


def answer(player, xgid, answers=0, **given):
    return player.post("/api/drills/answers", {"id": xgid, "answers": answers, **given})


def with_mistakes(club):
    """A player who misplayed 3-1, and then doubled too soon; and those two drills."""
    player = club.guest()
    ok(player.request("PUT", "/api/me/aliases", {"names": ["Ann"]}))
    (review,) = ok(player.post("/api/library", content=MATCH.format("Ann : 0").encode()))["added"]
    until(lambda: queue(player)["new"] == 2)
    return player, review, *(queue(player, type=kind)["drills"][0] for kind in ("checker", "cube"))


def test_my_mistakes_come_back_sooner_when_missed_and_ever_later_when_known(club, wait):
    player, review, play, cube = with_mistakes(club)
    assert (play["origin"], play["choices"]) == ({"review": review, "game": 0, "move": 0}, [])
    assert cube["choices"] == ["no_double", "double"]
    play, cube = play["position"]["xgid"], cube["position"]["xgid"]

    sent = [ok(reply) for reply in at_once(lambda _: answer(player, play, steps=BLUNDER), range(3))]
    assert sorted(each["counted"] for each in sent) == [False, False, True]
    assert {(each["right"], each["repeated"], each["due_in_ms"]) for each in sent} == {(False, True, 10 * MINUTE)}
    retried = ok(answer(player, play, steps=BEST))
    assert (retried["right"], retried["counted"], retried["due_in_ms"]) == (True, False, 10 * MINUTE)
    assert queue(player) | {"drills": 0} == {
        "drills": 0,
        "due": 0,
        "new": 1,
        "later": 1,
        "next_in_ms": 10 * MINUTE,
        "collection_name": None,
    }
    wait(10 * MINUTE)
    assert names(player) == [play, cube]
    assert names(player, skip=1) == [cube]

    gaps = []
    for answers in range(3):
        gaps.append(ok(answer(player, cube, answers, choice="no_double"))["due_in_ms"])
        wait(gaps[-1] - 1)
        assert names(player, type="cube") == []
        wait(1)
        assert names(player, type="cube") == [cube]
    assert DAY <= gaps[0] < gaps[1] < gaps[2]
    shown = ok(answer(player, cube, 3))
    assert (shown["right"], shown["due_in_ms"], shown["cube"]["action"]) == (False, 10 * MINUTE, "no_double")


@pytest.mark.both_databases
def test_a_kind_of_cube_error_has_its_own_drills_before_and_after_an_answer(club, wait):
    player, _, _, cube = with_mistakes(club)
    cube = cube["position"]["xgid"]
    assert (names(player, type="wrong_double"), names(player, type="missed_double")) == ([cube], [])
    ok(answer(player, cube, choice="double"))
    wait(DAY)
    assert (names(player, type="wrong_double"), names(player, type="missed_double")) == ([cube], [])


def test_a_removed_mistake_stays_away_and_a_begun_one_outlasts_its_match(club, wait):
    player, review, *both = with_mistakes(club)
    play, cube = (each["position"]["xgid"] for each in both)
    refused(answer(club.guest(), play, steps=BEST), 404, "not_found")
    ok(player.request("DELETE", "/api/drills", params={"id": cube}))
    assert names(player) == [play]
    refused(answer(player, cube, choice="double"), 404, "not_found")
    ok(answer(player, play))
    ok(player.request("DELETE", f"/api/library/{review}"))
    wait(DAY)
    assert [drill["origin"] for drill in queue(player)["drills"]] == [None]
    assert ok(answer(player, play, 1, steps=BEST))["right"]
    ok(add(player, cube))
    assert names(player) == [cube]


def test_any_play_within_two_hundredths_is_right_even_if_it_was_not_listed(club):
    player = club.guest()
    # So far ahead in a race that all plays are as good.
    race = "XGID=-BBBBBB-----------eee-----:0:0:1:21:0:0:0:1:10"
    ok(add(player, race))
    listed = {play["notation"] for play in ok(answer(player, race))["plays"]}
    position = ok(player.get("/api/position", params={"id": race}))["gnubg_id"].split(":")[0]
    plays = ok(player.get("/api/plays", params={"position": position, "dice": "21"}))["plays"]
    unlisted = next(play for play in plays if play["notation"] not in listed)
    assert ok(answer(player, race, 1, steps=unlisted["steps"]))["right"]

    ok(add(player, OPENING_31))
    wrong = ok(answer(player, OPENING_31, steps=BLUNDER))
    assert (wrong["right"], wrong["repeated"], wrong["loss"] > 0.2) == (False, False, True)


def test_what_cannot_be_a_drill_or_an_answer_is_refused_and_costs_nothing(club):
    player = club.guest()
    refused(add(player, "banana"), 422, "bad_id")
    refused(add(player, f"{BOARD}:1:-1:1:00:0:0:0:0:10"), 422, "no_decision")
    refused(add(player, "XGID=-------------------bbbbbbA:0:0:1:66:0:0:0:0:10"), 422, "no_decision")
    assert ok(add(player, OPENING_31, cube=True))["position"]["xgid"] == OPENING_CUBE
    doubled = ok(add(player, f"{BOARD}:0:0:1:D:0:0:2:0:10"))
    assert (doubled["seat"], doubled["choices"]) == ("orange", ["take", "pass", "beaver"])
    ok(add(player, OPENING_31))
    ok(add(player, OPENING_31.replace(":31:", ":13:")))
    refused(answer(player, OPENING_31, steps=[[8, 5]]), 422, "illegal_play")
    refused(answer(player, OPENING_31, choice="double"), 422, "wrong_answer")
    refused(answer(player, OPENING_CUBE, steps=BEST), 422, "wrong_answer")
    refused(answer(player, OPENING_CUBE, choice="take"), 422, "wrong_answer")
    assert [drill["answers"] for drill in queue(player)["drills"]] == [0, 0, 0]
    assert names(player, type="purerace") == []


def test_drills_are_closed_whenever_analysis_is(club):
    player, rival = club.account(), club.account()
    ok(add(player, OPENING_31))
    table = start(player, rival, wager=1)
    for reply in (player.get("/api/drills"), add(player, OPENING_11), answer(player, OPENING_31)):
        refused(reply, 409, "playing_for_stakes")
    give_up(table, player, rival)
    assert names(player) == [OPENING_31]
    start(player, rival, turn_days=1)
    assert names(player) == []
    for reply in (add(player, OPENING_11), answer(player, OPENING_31)):
        refused(reply, 409, "position_in_play")


def test_drills_are_limited(club, monkeypatch):
    player, _, play, cube = with_mistakes(club)
    monkeypatch.setattr(club.node.limits, "enabled", True)
    monkeypatch.setattr(limits, "DRILLS", limits.DRILLS._replace(most=1))
    ok(answer(player, play["position"]["xgid"]))
    assert queue(player)["new"] == 0
    for reply in (add(player, OPENING_11), answer(player, cube["position"]["xgid"])):
        refused(reply, 429, "too_many")
    ok(player.request("DELETE", "/api/drills", params={"id": play["position"]["xgid"]}))
    ok(add(player, OPENING_11))


def test_drills_are_in_my_data_and_go_with_my_account(club):
    player = club.guest()
    ok(add(player, OPENING_CUBE))
    ok(answer(player, OPENING_CUBE, choice="double"))
    (mine,) = ok(player.get("/api/me/data"))["drills"]
    assert (mine["xgid"], mine["answers"]) == (OPENING_CUBE, 1)
    ok(player.post("/api/me/deletion", {}))
    assert club.sql(f"SELECT xgid FROM drills WHERE player = {player.id}") == []

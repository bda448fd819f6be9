import pytest

from barpoint.club.rollouts.service import MOST_TRIALS
from barpoint.store import rollouts
from barpoint.store.jobs import ContinueRollout
from tests.support.clients import give_up, ok, refused, start
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only

CUBE = "XGID=-BBBBBB------------bbbbbb-:1:1:1:00:0:0:0:0:10"
PLAY = "XGID=-ABBA-----------------abc-:0:0:1:21:0:0:0:0:10"
LONG = "XGID=-ABBBBCC-----------bbbbcd-:0:0:1:00:0:0:0:0:10"


def ask(player, position, trials, **more):
    return player.post("/api/rollouts", {"id": position, "trials": trials, **more})


def look(player, rollout):
    return ok(player.get(f"/api/rollouts/{rollout['id']}"))


def once(player, rollout, condition):
    return until(lambda: condition(now := look(player, rollout)) and now, 60)


def stop(player, rollout, query=""):
    assert player.request("DELETE", f"/api/rollouts/{rollout['id']}{query}").status_code == 204


@pytest.mark.both_databases
def test_rollouts_are_made_listed_downloaded_and_deleted(club):
    player, other = club.guest(), club.guest()
    reply = ask(player, CUBE, 7)
    cube = reply.json()
    assert (reply.status_code, cube["status"], cube["done"], cube["total"]) == (201, "queued", 0, 7)
    plays = ok(ask(player, PLAY, 3, steps=[[3, 1], [3, 2]]))
    cube, plays = (once(player, each, lambda now: now["status"] == "done") for each in (cube, plays))
    assert (cube["done"], plays["done"]) == (7, 3)
    assert cube["result"]["cube"]["no_double_standard_error"] > 0
    assert [play["notation"] for play in plays["result"]["plays"] if play["played"]] == ["3/2 3/1"]

    stop(player, cube)  # too late to change anything
    assert ok(player.get("/api/rollouts")) == {"rollouts": [plays, cube], "next": None}
    assert ok(player.get("/api/rollouts", params={"id": CUBE}))["rollouts"] == [cube]
    assert ok(player.get("/api/me/data"))["rollouts"] == [plays, cube]
    assert ok(other.get("/api/rollouts"))["rollouts"] == []
    for method in ("GET", "DELETE"):
        refused(other.request(method, f"/api/rollouts/{cube['id']}"), 404, "not_found")

    stop(player, cube, "?forget=true")
    assert ok(player.get("/api/rollouts"))["rollouts"] == [plays]
    ok(ask(player, LONG, MOST_TRIALS))
    ok(player.post("/api/me/deletion", {}))
    assert club.sql(f"SELECT id FROM rollouts WHERE player = {player.id}") == []


@pytest.mark.both_databases
def test_a_long_rollout_lets_another_by_and_keeps_its_trials_when_stopped(club, pair):
    patient, hurried = pair
    long = ok(ask(patient, LONG, MOST_TRIALS))
    once(patient, long, lambda now: now["done"])
    once(hurried, ok(ask(hurried, CUBE, 1)), lambda now: now["status"] == "done")
    stop(patient, long)
    stopped = look(patient, long)
    assert (stopped["status"], 0 < stopped["done"] < MOST_TRIALS) == ("stopped", True)
    assert stopped["result"]["cube"]
    until(lambda: not club.sql("SELECT id FROM outbox WHERE kind = 'rollout'"))
    assert look(patient, long) == stopped


@pytest.mark.parametrize("trials", [0, -1, MOST_TRIALS + 1, 1.5, "36", None, True])
def test_the_number_of_trials_is_checked(club, trials):
    reply = ask(club.guest(), CUBE, trials)
    assert (reply.status_code, reply.json()["field"]) == (422, "trials")


def test_a_rollout_is_refused_as_analysis_is(club, pair):
    player = pair[0]
    refused(ask(player, "nonsense", 1), 422, "bad_id")
    refused(ask(player, "XGID=----------------------abc-:0:0:1:00:0:0:0:0:10", 1), 422, "unanalysable")
    assert ask(club.stranger, CUBE, 1).status_code == 401
    earlier = once(player, ok(ask(player, CUBE, 1)), lambda now: now["result"])
    table = start(*pair, wager=10)
    for reply in (ask(player, CUBE, 1), player.get("/api/rollouts"), player.get(f"/api/rollouts/{earlier['id']}")):
        refused(reply, 409, "playing_for_stakes")
    assert ok(player.get("/api/me/data"))["rollouts"][0]["result"] is None
    give_up(table, *pair)
    refused(ask(player, start(*pair, turn_days=1)["xgid"], 1), 409, "position_in_play")
    assert look(player, earlier) == earlier


def test_rollouts_are_limited_and_go_on_after_a_restart(own_club):
    club = own_club(no_rate_limits=False)
    player = club.guest()
    first, *others = (ok(ask(player, LONG, MOST_TRIALS)) for _ in range(3))
    refused(ask(player, CUBE, 1), 429, "too_many")
    for other in others:
        stop(player, other)
    before = once(player, first, lambda now: now["done"])["done"]
    club.stop()
    club.start()
    resumed = look(player, first)["done"]
    assert resumed >= before
    once(player, first, lambda now: now["done"] > resumed)
    with club.database.transaction() as connection:
        assert rollouts.start(connection, ContinueRollout(first["id"], player.id, 0)) is None  # a job that is run again
    ok(ask(player, CUBE, 1))

"""A table's limit reaches its review, and the drills and puzzles from it."""

import pytest

from tests.support.clients import give_up, ok, start, step
from tests.support.reviews import finished

pytestmark = pytest.mark.sqlite_only


def test_nobody_is_judged_by_gammons_that_would_not_be_paid(pair):
    table = step(start(*pair, wager=1), *pair)

    def mover():
        return pair[table["awaiting"]["seat"] == "orange"]

    while table["cube"]["value"] < 16:
        if table["awaiting"]["action"] == "double_or_roll":
            table = mover().do(table, "double")
        table = step(table, *pair)
    for _ in range(6):
        table = step(table, *pair)
    give_up(table, *pair)
    review = finished(pair[0], ok(pair[0].post(f"/api/tables/{table['id']}/review")))
    best = [entry["checker"]["plays"][0] for entry in review["result"]["games"][0][-6:] if entry["checker"]]
    assert best
    for play in best:
        assert play["equity"] == pytest.approx(2 * play["chances"]["win"] - 1, abs=0.001)
    assert pair[0].read(table, "replay")["max_points"] == 16

    drills = ((player, each) for player in pair for each in ok(player.get("/api/drills?type=checker"))["drills"])
    player, position = next((who, each["position"]) for who, each in drills if each["position"]["cube"]["value"] == 16)
    assert position["max_points"] == 16
    plays = ok(
        player.get("/api/plays", params={"position": position["xgid"], "dice": "{}{}".format(*position["dice"])})
    )
    question = {"id": position["xgid"], "steps": plays["plays"][-1]["steps"]}
    drilled = ok(player.post("/api/drills/answers", question | {"answers": 0}))["plays"][0]
    analysed = ok(player.post("/api/analysis", question | {"max_points": 16}))["plays"][0]
    for play in (drilled, analysed):
        assert play["equity"] == pytest.approx(2 * play["chances"]["win"] - 1, abs=0.001)

"""Each test damages one thing that a player studies, inside a transaction that is never committed."""

import pytest
from sqlalchemy import text

from tests.support.audit import find_faults
from tests.support.clients import give_up, ok, start, step
from tests.support.reviews import finished
from tests.web.drills.test_drills import add, answer, with_mistakes
from tests.web.rollouts.test_rollouts import CUBE, PLAY, ask, once


@pytest.fixture(scope="module")
def studied(club):
    player, _, play, cube = with_mistakes(club)
    ok(answer(player, play["position"]["xgid"]))
    ok(player.request("DELETE", "/api/drills", params={"id": cube["position"]["xgid"]}))
    ok(add(player, PLAY))
    ok(player.request("PUT", "/api/notes", {"id": PLAY, "text": "Mine"}))
    ok(player.post("/api/shared", {"id": PLAY}))
    once(player, ok(ask(player, CUBE, 36)), lambda rollout: rollout["status"] == "done")
    other = club.guest()
    table = give_up(step(start(player, other), player, other), player, other)
    finished(player, ok(player.post(f"/api/tables/{table['id']}/review")))


@pytest.fixture
def connection(club, studied):
    with club.database.transaction() as connection:
        yield connection
        connection.rollback()


def test_sound_study_has_no_faults(connection):
    assert find_faults(connection) == []


DAMAGE = {
    "UPDATE library SET seat = 'orange'": "its player has no result in that seat",
    "UPDATE library SET review_id = NULL": "its review is not its table's",
    "UPDATE reviews SET record = NULL": "it is neither a table nor an upload",
    "UPDATE reviews SET result = :junk": "its result cannot be read",
    "UPDATE library SET loss = loss + 0.01": "its totals differ",
    "DELETE FROM review_sums": "its totals differ",
    "DELETE FROM mistakes": "mistakes, but 0 are listed",
    "UPDATE drills SET xgid = 'x' WHERE answers = 1": "drill x of player",
    "UPDATE drills SET xgid = substr(xgid, 6)": "its ID is not in the form",
    "UPDATE drills SET solution = :junk": "it cannot be read",
    "UPDATE drills SET card = NULL": "its count of answers and its schedule disagree",
    "UPDATE notes SET xgid = 'x'": "note x: it cannot be read",
    "UPDATE collected SET xgid = substr(xgid, 6)": "its ID is not in the form",
    "UPDATE rollouts SET tally = :junk": "its tally cannot be read",
    "UPDATE rollouts SET done = 99": "its done column says 99, but its tally 36",
    "UPDATE rollouts SET xgid = 'x'": "its xgid column says x",
    "UPDATE rollouts SET total = 72": "it is done after 36 of 72 trials",
    "UPDATE rollouts SET total = 72, status = 'running'": "it is waiting, but has no job",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_named(connection, damage):
    connection.execute(text(damage), {"junk": b"{junk"})
    faults = find_faults(connection)
    assert any(DAMAGE[damage] in found for found in faults), faults

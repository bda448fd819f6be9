"""A review of an older method can be made again."""

from tests.engine.situations import BEAVERS
from tests.support.clients import give_up, ok, refused, start, step
from tests.support.reviews import age, finished, uploaded


def test_only_its_owner_remakes_an_old_upload_and_it_stays_readable_meanwhile(club, pair):
    owner, stranger = pair
    fresh = finished(owner, uploaded(owner, BEAVERS.encode()))
    path = f"/api/reviews/{fresh['id']}"
    assert not fresh["outdated"]
    assert ok(owner.post(f"{path}/again")) == fresh, "a review of today's method is left alone"

    age(club, fresh)
    old = ok(stranger.get(path))
    assert (old["outdated"], old["result"]["method"], old["result"]["games"][0][0]["position_type"]) == (True, 1, None)
    refused(stranger.post(f"{path}/again"), 403, "not_yours")
    refused(owner.post("/api/reviews/nothing/again"), 404, "not_found")
    assert ok(owner.post(f"{path}/again"))["result"]
    remade = finished(owner, fresh)
    assert (remade["outdated"], remade["result"]) == (False, fresh["result"])


def test_anyone_remakes_a_tables_old_review(club, pair):
    table = give_up(step(start(*pair), *pair), *pair)
    fresh = finished(pair[0], ok(pair[0].post(f"/api/tables/{table['id']}/review")))
    age(club, fresh)
    assert ok(pair[0].post(f"/api/tables/{table['id']}/review"))["outdated"]
    ok(club.account().post(f"/api/reviews/{fresh['id']}/again"))
    assert finished(pair[0], fresh)["result"] == fresh["result"]

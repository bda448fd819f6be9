"""One visitor's engine work against everyone else's."""

import asyncio

import pytest

from barpoint.club.reviews import review_slots, reviewer
from barpoint.club.reviews.review_slots import SlotLimits
from barpoint.club.runtime.engine_time import ANSWERS, STUDIES
from barpoint.engine.review import review_match
from barpoint.store import reviews
from tests.hosting.limited import signed_up, visitor
from tests.support.clients import next_command, ok, refused
from tests.support.reviews import finished, uploaded
from tests.support.waiting import until

POSITION = {"id": "XGID=-ABBA-----------------abc-:0:0:1:21:0:0:0:0:10"}


def mat(name):
    return f" 1 point match\n\n Game 1\n {name} : 0                        Bob : 0\n  1) 31: 8/5 6/5\n".encode()


def upload(player, name):
    return uploaded(player, mat(name))


def status_of(player, review):
    return ok(player.get(f"/api/reviews/{review['id']}"))["status"]


@pytest.fixture
def club(own_club, monkeypatch):
    async def endless_if_long(match, *rest):
        if match.players.white == "Long":
            await asyncio.Event().wait()
        return await review_match(match, *rest)

    monkeypatch.setattr(reviewer, "review_match", endless_if_long)
    return own_club(no_rate_limits=False, trusted_proxy="127.0.0.1")


def test_sixteen_long_uploads_hold_up_no_other_review(club):
    stranger = visitor(club)
    for guest in (signed_up(stranger) for _ in range(16)):
        upload(guest, "Long")
    until(lambda: club.sql("SELECT count(*) FROM reviews WHERE status = 'running'") == [(16,)])
    neighbour = signed_up(stranger)
    assert finished(neighbour, upload(neighbour, "Ann"))["result"]


def test_an_address_that_fills_its_places_leaves_the_others(club, monkeypatch):
    monkeypatch.setattr(review_slots, "FOR_MATCHES", SlotLimits(by_address=1, in_all=2))
    # Each kind of job has its own places, and whether opening a review changes its kind is a race.
    monkeypatch.setattr(reviews, "_MOST_OPENED", 0)
    stranger, elsewhere = visitor(club), signed_up(visitor(club))
    first, second = signed_up(stranger), signed_up(stranger)
    long = upload(first, "Long")
    until(lambda: status_of(first, long) == "running")
    waiting = upload(second, "Ann")
    finished(elsewhere, upload(elsewhere, "Ann"))
    assert status_of(second, waiting) == "queued"
    ok(first.request("DELETE", f"/api/library/{long['id']}"))
    finished(second, waiting)


def test_a_player_past_their_engine_time_is_refused_but_still_has_an_opponent(limited):
    stranger = visitor(limited)
    player, neighbour = signed_up(stranger), signed_up(stranger)
    ok(player.get("/api/me"))
    limited.node.engine_time.charge(ANSWERS, player.id, ANSWERS.by_player.most - 1e-6)
    ok(player.post("/api/analysis", POSITION))  # this is charged too
    assert (
        "your share of the engine's time" in refused(player.post("/api/analysis", POSITION), 429, "too_fast")["detail"]
    )
    ok(neighbour.post("/api/analysis", POSITION))

    table = player.do(player.open(computer=1), "ready", seed="w")
    if table["awaiting"]["seat"] == "white":
        player.do(table, "move", steps=next_command(table)["steps"])
    until(lambda: player.table(table)["awaiting"]["seat"] == "white")


def test_an_address_past_its_time_for_study_is_refused_and_no_other(limited):
    stranger, elsewhere = visitor(limited), signed_up(visitor(limited))
    spender, newcomer = signed_up(stranger), signed_up(stranger)
    ok(spender.get("/api/me"))
    limited.node.engine_time.charge(STUDIES, spender.id, STUDIES.by_address.most)
    assert "This address" in refused(newcomer.post("/api/rollouts", POSITION), 429, "too_fast")["detail"]
    ok(newcomer.post("/api/analysis", POSITION))
    finished(elsewhere, upload(elsewhere, "Ann"))


def test_an_upload_past_the_time_for_study_is_kept_and_reviewed_when_the_engine_is_idle(limited):
    spender = signed_up(visitor(limited))
    ok(spender.get("/api/me"))
    limited.node.engine_time.charge(STUDIES, spender.id, STUDIES.by_player.most)
    refused(spender.post("/api/rollouts", POSITION), 429, "too_fast")
    assert finished(spender, upload(spender, "Eve"))["status"] == "done"

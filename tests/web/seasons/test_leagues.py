"""Leagues: setting one up, its tables, and its next season."""

import pytest

from tests.support import seasons, tournaments
from tests.support.clients import PASSWORD, ok, refused
from tests.support.seasons import league, played_league, read


@pytest.fixture
def six(club):
    return [club.account() for _ in range(6)]


def ids(*divisions):
    return [[player.id for player in players] for players in divisions]


def proposed(moderator, season, query=""):
    divisions = ok(moderator.get(seasons.path(season, f"/next{query}")))["divisions"]
    return [[each["player"] for each in division["players"]] for division in divisions]


def test_a_league_from_its_setting_up_to_its_next_season(club, moderator, six):
    a, b, c, d, e, f = six
    made = ok(league(moderator, [a, b, c], [d, e, f], move=1))
    assert [(each["name"], each["status"]) for each in made["events"]] == [("League: A", "open"), ("League: B", "open")]
    assert {(row["moves"], row["to_play"]) for each in made["divisions"] for row in each["standings"]} == {(None, 2)}
    refused(d.post(tournaments.path(made["events"][0], "/entries"), {}), 403, "invited_only")
    top, bottom = played_league(moderator, made, [c, b, a, d, e, f])["divisions"]
    rows = [(row["player"], row["wins"], row["to_play"], row["moves"]) for row in top["standings"]]
    assert (top["name"], rows) == ("A", [(c.id, 2, 0, None), (b.id, 1, 0, None), (a.id, 0, 0, "down")])
    assert [row["moves"] for row in bottom["standings"]] == ["up", None, None]
    assert proposed(moderator, made) == ids([c, b, d], [a, e, f])
    assert proposed(moderator, made, "?move=2") == ids([c, d, e], [b, a, f])
    ok(b.post("/api/me/deletion", {"password": PASSWORD}))
    assert proposed(moderator, made) == ids([c, a, d], [e, f])
    following = ok(league(moderator, [c, a, e], [d, f], name="Spring", previous=made["id"], terms=top["terms"]))
    made = read(club.stranger, made)
    assert (made["closed"], made["following"]["id"], following["previous"]["id"]) == (True, following["id"], made["id"])
    moved = [(row["player"], row["moves"]) for each in made["divisions"] for row in each["standings"] if row["moves"]]
    assert moved == [(e.id, "up")]
    refused(league(moderator, [c, a], previous=made["id"]), 409, "already_followed")
    assert moderator.request("DELETE", seasons.path(made)).status_code == 204
    assert read(moderator, following)["previous"] is None


def test_a_league_that_is_refused_leaves_nothing_behind(club, moderator, trio):
    a, b, c = trio
    before, race = club.sql("SELECT count(*) FROM tournaments"), seasons.create(moderator)
    refused(league(a, [a, b]), 403, "not_moderator")
    refused(league(moderator, [a, b], [c, a]), 422, "bad_option")
    for short in ([c], []):
        assert league(moderator, [a, b], short).json()["detail"] == "B must have from 2 to 32 players."
    unnamed = league(moderator, divisions=[{"name": " ", "players": [a.id, b.id]}]).json()
    assert (unnamed["field"], unnamed["detail"]) == ("divisions", "A division's name: Type a name.")
    refused(league(moderator, [a, b], [c, club.guest()], terms={"rated": True}), 403, "account_needed")
    refused(league(moderator, [a, b], terms={"fee": 10**6}), 409, "cannot_cover")
    refused(league(moderator, [a, b], previous=race["id"]), 409, "not_a_league")
    assert club.sql("SELECT count(*) FROM tournaments") == before
    assert [each["id"] for each in ok(a.get("/api/seasons?closed=false"))["seasons"]] == [race["id"]]


@pytest.mark.sqlite_only
def test_only_a_round_robin_joins_a_league_and_a_short_division_stops_the_start(moderator, trio):
    made = ok(league(moderator, trio))
    options = {"name": "Late", "season": made["id"]}
    refused(moderator.post("/api/tournaments", options | {"format": "swiss"}), 422, "bad_option")
    refused(tournaments.edit(moderator, made["events"][0], format="swiss"), 422, "bad_option")
    refused(seasons.edit(moderator, made, points={"win": 1}), 422, "bad_option")
    ok(moderator.post("/api/tournaments", options | {"format": "round_robin"}))
    refused(trio[0].post(seasons.path(made, "/start"), {}), 403, "not_moderator")
    refused(moderator.post(seasons.path(made, "/start"), {}), 409, "too_few")
    assert [(each["name"], each["status"]) for each in read(moderator, made)["divisions"]] == [
        ("A", "open"),
        ("Late", "open"),
    ]

"""Seasons: their table of points, their events, and who may change them."""

import pytest

from barpoint.club.runtime import readers
from barpoint.club.seasons.service import MOST_OPEN
from barpoint.club.tournaments import in_season
from tests.support import seasons, tournaments
from tests.support.audit import find_faults
from tests.support.clients import ok, refused
from tests.support.seasons import POINTS, evening, read, table

LAST_YEAR = 1_700_000_000_000


def new_event(director, **options):
    return director.post("/api/tournaments", {"name": "Tuesday", "format": "knockout", **options})


def faults(club):
    with club.database.snapshot() as connection:
        return find_faults(connection)


def kinds_logged(moderator):
    acts = reversed(moderator.see("log")["acts"])
    return [act["kind"] for act in acts if act["by"]["id"] == moderator.id and act["kind"].startswith("season")]


def test_points_follow_from_each_evening_in_the_order_of_their_dates(club, moderator, trio):
    ann, bo, cy = trio
    season = seasons.create(moderator, best=2)
    assert (season["events"], season["standings"], season["points"]) == ([], [], POINTS | {"by_length": False})
    today = evening(moderator, trio, season=season["id"])
    assert (today["season"]["name"], [row["points"] for row in today["standings"]]) == ("Winter", [10, 6, 2])
    second = evening(moderator, [bo, ann, cy], season=season["id"], starts_at=LAST_YEAR + 1)
    first = evening(moderator, [cy, bo], season=season["id"], starts_at=LAST_YEAR)
    coming = ok(new_event(moderator, season=season["id"]))
    ok(ann.post(tournaments.path(coming, "/entries"), {}))
    ok(moderator.post(tournaments.path(ok(new_event(moderator, season=season["id"])), "/cancel"), {}))
    season = read(club.stranger, season)
    assert [event["id"] for event in season["events"]] == [each["id"] for each in (first, second, today, coming)]
    assert sorted(table(season)) == [(1, ann.id, 16), (1, bo.id, 16), (3, cy.id, 10)]
    shares = [(share["event"], share["points"], share["counted"]) for share in season["standings"][2]["shares"]]
    assert shares == [(first["id"], 8, True), (second["id"], 2, True), (today["id"], 2, False)]


def test_a_correction_a_new_name_and_new_points_reach_the_table(club, moderator, trio):
    ann, dee = trio[0], club.account()
    season = seasons.create(moderator)
    event = evening(moderator, [ann, dee], season=season["id"], length=7)
    (final,) = event["pairings"]
    ok(tournaments.rule(moderator, event, final, "orange" if final["winner"] == final["white"] else "white"))
    ok(dee.request("PATCH", "/api/me", {"name": "Dee"}))
    assert (table(now := read(ann, season)), now["standings"][0]["name"]) == ([(1, dee.id, 8), (2, ann.id, 4)], "Dee")
    edited = ok(seasons.edit(moderator, season, points={"win": 0.5, "by_length": True}))
    assert table(edited) == [(1, dee.id, 3.5), (2, ann.id, 0)]
    ok(tournaments.clear(moderator, event, final))
    assert table(read(ann, season)) == []
    assert ok(tournaments.rule(moderator, event, final))["date"] == event["date"]


def test_merging_two_records_adds_up_their_points_and_erasing_one_keeps_the_table(moderator):
    season = seasons.create(moderator)
    for names in (["Jo Lind", "Kit"], ["Jo Lindt", "Kit"]):
        event = tournaments.at_the_board(moderator, names, season=season["id"])
        ok(moderator.post(tournaments.path(event, "/pairings/1/result"), {"winner": 1}))
    jo, typo, kit = (
        next(row["player"] for row in read(moderator, season)["standings"] if row["name"] == name)
        for name in ("Jo Lind", "Jo Lindt", "Kit")
    )
    ok(moderator.act(f"members/{typo}/merge", into=jo))
    assert table(read(moderator, season)) == [(1, jo, 16), (2, kit, 8)]
    ok(moderator.act(f"members/{jo}/erase"))
    assert [(row["name"], row["points"]) for row in read(moderator, season)["standings"]] == [
        ("Deleted player", 16),
        ("Kit", 8),
    ]


@pytest.mark.sqlite_only
def test_a_large_season_is_read_in_a_process_with_the_same_reply(moderator, trio, monkeypatch):
    season = seasons.create(moderator, points={"win": 0.1, "places": [1]}, best=1)
    evening(moderator, trio, season=season["id"])
    light = read(moderator, season)
    monkeypatch.setattr(readers, "LIGHT_BYTES", 1)
    assert read(moderator, season) == light
    assert '"points":1.2' in moderator.get(f"/seasons/{season['id']}").text


def test_a_finished_event_joins_a_season_moves_to_another_and_outlives_it(club, moderator, trio):
    event, one, another = evening(moderator, trio), seasons.create(moderator), seasons.create(moderator)
    assert (event["season"], event["standings"][0]["points"]) == (None, None)
    ok(tournaments.edit(moderator, event, season=one["id"]))
    assert [points for *_, points in table(read(moderator, one))] == [10, 6, 2]
    ok(tournaments.edit(moderator, event, season=another["id"]))
    assert [len(table(read(moderator, each))) for each in (one, another)] == [0, 3]
    assert moderator.request("DELETE", seasons.path(another)).status_code == 204
    refused(moderator.get(seasons.path(another)), 404, "not_found")
    left = tournaments.read(moderator, event)
    assert (left["season"], left["terms"]["season"], left["standings"]) == (None, None, event["standings"])
    added, removed = "season_event_added", "season_event_removed"
    assert kinds_logged(moderator) == ["season_create", "season_create", added, removed, added, "season_delete"]


def test_only_a_moderator_changes_a_season_and_only_official_events_are_in_one(moderator, trio):
    ann, season = trio[0], seasons.create(moderator)
    own = ok(new_event(ann))
    for reply in (
        ann.post("/api/seasons", {"name": "Mine", "points": POINTS}),
        seasons.edit(ann, season, name="Mine"),
        ann.request("DELETE", seasons.path(season)),
        new_event(ann, season=season["id"]),
        tournaments.edit(ann, own, season=season["id"]),
    ):
        refused(reply, 403, "not_moderator")
    refused(tournaments.edit(moderator, own, season=season["id"]), 409, "not_official")
    refused(new_event(moderator, season="nonesuch"), 422, "bad_option")
    assert read(ann, season) == season


def test_a_closed_season_keeps_its_events_until_it_is_reopened(moderator):
    season = seasons.create(moderator)
    event = ok(new_event(moderator, season=season["id"]))
    assert ok(seasons.edit(moderator, season, closed=True))["closed"]
    assert ok(moderator.get("/api/seasons?closed=false"))["seasons"] == []
    refused(new_event(moderator, season=season["id"]), 409, "season_closed")
    refused(tournaments.edit(moderator, event, season=None), 409, "season_closed")
    ok(tournaments.edit(moderator, event, name="Wednesday"))
    ok(seasons.edit(moderator, season, closed=False, name="Spring"))
    (listed,) = ok(moderator.get("/api/seasons?closed=false"))["seasons"]
    assert (listed["name"], listed["event_count"]) == ("Spring", 1)
    assert kinds_logged(moderator) == ["season_create", "season_close", "season_edit", "season_reopen"]


@pytest.mark.sqlite_only
def test_the_limits_on_open_seasons_and_on_events(moderator, monkeypatch):
    *_, season = [seasons.create(moderator) for _ in range(MOST_OPEN)]
    refused(moderator.post("/api/seasons", {"name": "One more", "points": POINTS}), 409, "too_many_seasons")
    monkeypatch.setattr(in_season, "MOST_EVENTS", 1)
    ok(new_event(moderator, season=season["id"]))
    refused(new_event(moderator, season=season["id"]), 409, "season_full")


@pytest.mark.sqlite_only
def test_bad_points_are_refused(moderator):
    for bad in ({"entry": -1}, {"win": "2"}, {"win": True}, {"places": [1e9]}, {"places": [1] * 257}, {"wins": 1}):
        assert moderator.post("/api/seasons", {"name": "Winter", "points": bad}).status_code == 422, bad
    for bad in ({"best": 0}, {"name": " "}):
        assert moderator.post("/api/seasons", {"name": "Winter", "points": POINTS} | bad).status_code == 422, bad


@pytest.mark.sqlite_only
def test_check_finds_points_that_do_not_follow_from_the_results(club, moderator, trio):
    season = seasons.create(moderator)
    id_ = evening(moderator, trio, season=season["id"])["id"]
    for change, undoing, fault in (
        (
            "entrants SET wins = wins + 1 WHERE id = 2",
            "entrants SET wins = wins - 1 WHERE id = 2",
            "the row of entrant 2",
        ),
        ("entrants SET rank = 1 WHERE id = 3", "entrants SET rank = 3 WHERE id = 3", "the row of entrant 3"),
    ):
        club.sql(f"UPDATE {change} AND tournament = '{id_}'")
        assert faults(club) == [f"tournament {id_}: {fault} is missing, or not as in its snapshot"]
        club.sql(f"UPDATE {undoing} AND tournament = '{id_}'")
    club.sql(f"UPDATE seasons SET code = 'lost' WHERE code = '{season['id']}'")
    assert faults(club) == [f"tournament {id_}: its season {season['id']} is missing"]
    club.sql(f"UPDATE seasons SET code = '{season['id']}' WHERE code = 'lost'")

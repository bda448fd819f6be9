"""Slow tables through the API."""

from contextlib import closing

import pytest

from barpoint.club.runtime import limits
from barpoint.store.db.migrate import open_database
from tests.support.clients import PASSWORD, give_up, ok, refused, start, step

pytestmark = pytest.mark.sqlite_only

DAY = 86_400


@pytest.fixture
def two(club):
    return club.account(), club.account()


def turns(player):
    return [table["id"] for table in ok(player.get("/api/me/turns"))["tables"]]


@pytest.mark.parametrize(
    "options",
    [
        {"turn_days": 0},
        {"turn_days": 15},
        {"turn_days": 1.5},
        {"turn_days": 2, "turn_seconds": 60},
        {"turn_days": 2, "kind": "match", "clock": {}},
        {"turn_days": 2, "kind": "free"},
    ],
)
def test_days_are_1_to_14_and_the_only_timer(club, options):
    reply = club.guest().post("/api/tables", options)
    assert (reply.status_code, reply.json()["field"]) == (422, "turn_days")


def test_a_table_starts_without_its_host_and_settles_like_any(club, two):
    ann, bob = two
    table = ann.do(ann.open(turn_days=3, wager=10, rated=True), "ready", seed="w", lapses=True)
    assert (table["terms"]["turn_days"], table["terms"]["turn_seconds"], table["xgid"]) == (3, None, None)
    table = ok(bob.join(table))
    assert 590_000 < table["confirm_ms_left"] <= 600_000
    club.skip(601)
    assert club.changed(table)["seats"]["orange"] is None
    table = bob.do(ok(bob.join(table, wager=4)), "ready", seed="o")
    shown = ok(ann.get("/api/position", params={"id": table["xgid"]}))
    assert (shown["board"], shown["turn"]) == (table["board"], table["awaiting"]["seat"])
    assert ok(ann.get("/api/lobby"))["mine"][0]["hours_left"] == 72
    refused(ann.post("/api/me/deletion", {"password": PASSWORD}), 409, "still_playing")
    table = give_up(table, ann, bob)
    assert (table["xgid"], bob.me()["tokens"], bob.me()["rating"]) == (None, 1004, 1510)
    again = ann.do(ok(ann.post(f"/api/tables/{table['id']}/rematch", {})), "ready", seed="w")
    assert bob.do(ok(bob.post(f"/api/tables/{table['id']}/rematch", {})), "ready", seed="o")["status"] == "playing"
    assert again["terms"]["turn_days"] == 3


@pytest.mark.both_databases
def test_my_turns_come_nearest_deadline_first(club, two):
    ann, bob = two
    options = ({"turn_seconds": None}, {"turn_days": 14}, {"turn_days": 1}, {"turn_seconds": 600})
    tables = [club.arrange(start(ann, bob, **each), dice=(3, 1)) for each in options]
    ann.open(turn_days=1)
    assert (turns(ann), turns(bob)) == ([table["id"] for table in reversed(tables)], [])
    step(tables[1], ann, bob)
    assert (len(turns(ann)), turns(bob)) == (3, [tables[1]["id"]])
    refused(club.stranger.get("/api/me/turns"), 401, "unknown_caller")


def test_a_slow_seeker_is_paired_while_away_and_may_seek_a_live_table_too(club, two):
    ann, bob = two
    sought = ann.do(ok(ann.post("/api/pairings", {"turn_days": 2})), "ready", seed="w")
    ok(ann.post("/api/pairings", {}))
    club.sql("UPDATE tables SET opened_at = 0, host_left = true")
    other = ok(bob.post("/api/pairings", {"turn_days": 3}))
    found = ok(bob.post("/api/pairings", {"turn_days": 2}))
    assert (found["id"], bob.table(other)["status"]) == (sought["id"], "cancelled")
    assert bob.do(found, "ready", seed="o")["status"] == "playing"


def test_a_block_unseats_the_joiner_and_leaves_the_hosts_confirmation(two):
    ann, bob = two
    table = ok(bob.join(ann.do(ann.open(turn_days=1), "ready", seed="w")))
    ok(ann.request("PUT", f"/api/me/ignored/{bob.id}", {"how": "block"}))
    seats = ann.table(table)["seats"]
    assert (seats["white"]["ready"], seats["orange"]) == (True, None)
    refused(bob.join(table), 403, "blocked")


def test_a_banned_hosts_table_cannot_be_joined(club, two):
    ann, bob = two
    table = ann.do(ann.open(turn_days=1), "ready", seed="w")
    club.sql(f"UPDATE players SET banned = true WHERE id = {ann.id}")
    refused(bob.join(table), 409, "opponent_gone")


def test_slow_tables_have_a_limit_of_their_own_which_counts_both_seats(club, two, monkeypatch):
    monkeypatch.setattr(club.node.limits, "enabled", True)
    monkeypatch.setattr(limits, "SLOW_TABLES", limits.SLOW_TABLES._replace(most=2))
    monkeypatch.setattr(limits, "HOSTED_TABLES", limits.HOSTED_TABLES._replace(most=1))
    ann, bob = two
    challenge, hosted = bob.open(turn_days=1, challenge=ann.name), ann.open(turn_days=1)
    ann.open()
    ok(ann.join(bob.open(turn_days=1)))
    for reply in (ann.post("/api/tables", {"turn_days": 1}), ann.join(challenge)):
        assert "2 slow tables" in refused(reply, 429, "too_many")["detail"]
    ann.do(hosted, "leave")
    ok(ann.join(challenge))


def test_only_the_position_in_play_is_closed_to_analysis(club, two):
    ann, bob = two
    table = start(ann, bob, turn_days=1, wager=5)
    opening = table["xgid"]
    table = step(step(table, ann, bob), ann, bob)
    present = table["xgid"]
    export = ann.get(f"/api/tables/{table['id']}/export").content
    for player in two:
        refused(player.post("/api/analysis", {"id": present}), 409, "position_in_play")
    ok(club.guest().post("/api/analysis", {"id": present}))
    ok(ann.post("/api/analysis", {"id": opening}))
    ok(ann.post("/api/library", content=export))
    start(ann, bob, turn_days=1)  # whose present position is the one of the file's first play
    refused(ann.post("/api/library", content=export), 409, "position_in_play")


def test_a_visit_is_remembered_and_tells_what_has_happened_since(club, two):
    ann, bob = two
    table = start(ann, bob, turn_days=1)
    path = f"/api/tables/{table['id']}/visit"
    assert ok(ann.get(path))["before"]["status"] == "waiting"
    bob.do(table, "chat", text="Good luck")
    ok(ann.request("PATCH", path, {"seq": 10**30, "chat": 10**30}))
    ok(ann.request("PATCH", path, {"seq": 1}))
    said = ann.read(table, "chat")["messages"][0]["id"]
    assert ok(ann.get(path)) == {"seq": table["seq"], "chat": said, "before": None, "changes": []}
    step(table, ann, bob)
    visit = ok(ann.get(path))
    assert (visit["before"]["board"], visit["before"]["dice"]) == (table["board"], table["dice"])
    assert [change["events"][0]["type"] for change in visit["changes"]] == ["moved"]
    assert ok(ann.get("/api/me/data"))["visits"] == {table["id"]: {"seq": table["seq"], "chat": said}}
    refused(club.guest().get(path), 403, "not_your_seat")
    give_up(ann.table(table), ann, bob)
    ok(ann.post("/api/me/deletion", {"password": PASSWORD}))
    assert club.sql("SELECT * FROM visits") == []


@pytest.mark.both_databases
def test_an_outage_of_a_month_costs_no_time(club, two):
    table = start(*two, turn_days=1)
    club.stop()
    with closing(open_database(club.settings.database)) as database, database.transaction() as connection:
        connection.exec_driver_sql(f"UPDATE clock SET wall_ms = wall_ms - {30 * DAY * 1000}")
    club.start()
    after = club.stranger.table(table)
    assert after["seq"] == table["seq"]
    assert after["awaiting"]["ms_left"] > (DAY - 60) * 1000


@pytest.mark.both_databases
def test_the_lobby_lists_live_tables_before_slow_ones(club, two):
    ann, bob = two
    live, slow = (ann.open(public=True, **timer) for timer in ({}, {"turn_days": 1}))
    listed = [table["id"] for table in ok(bob.get("/api/lobby"))["open"]]
    assert listed.index(live["id"]) < listed.index(slow["id"])

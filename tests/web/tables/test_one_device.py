import pytest

from barpoint.table.timers import IDLE_MS
from tests.support.audit import find_faults
from tests.support.clients import give_up, ok, refused, start, step
from tests.support.match_files import read_match
from tests.support.reviews import finished
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only

NAMES = {"white": "Ann", "orange": "<b>Bo</b>"}
OTHER = {"white": "orange", "orange": "white"}


def sit(host, **options):
    return host.do(host.open(one_device=True, **options), "ready", seed="w")


def names(table):
    return {seat: sitter["name"] for seat, sitter in table["seats"].items()}


def test_one_login_plays_both_seats_and_the_cube(club):
    host = club.guest()
    table = sit(host, names=NAMES, beavers=True, jacoby=True, variant="nackgammon")
    first = table["awaiting"]["seat"]
    assert (names(table), table["awaiting"]["ms_left"], table["limit"]) == (NAMES, None, 0)
    with host.live(table) as socket:
        assert (frame := socket.next("table"))["you"] == first
        assert frame["graph"]
        moved = step(table, host, host)
        assert socket.next("table")["you"] == OTHER[first]
        doubled = host.do(moved, "double")
        refused(host.send(moved, "take"), 409, "stale_seq")
        beavered = host.do(doubled, "beaver")
        frame = socket.next("table", lambda frame: frame["table"]["seq"] == beavered["seq"])
    assert (frame["you"], bool(frame["graph"]), beavered["cube"]) == (OTHER[first], True, {"value": 4, "owner": first})


@pytest.mark.both_databases
def test_whoever_is_on_turn_gives_up_and_the_other_answers_in_their_own_time(club):
    host = club.guest()
    table = club.arrange(sit(host, kind="match"), turn="orange", white={6: 5}, orange={6: 4})
    assert [bool(cost["refusal"]) for cost in host.read(table, "stakes")["give_up"]] == [False, True, True]
    offered = host.do(table, "give_up", kind="normal")
    assert offered["awaiting"] == {"seat": "white", "action": "accept_or_deny", "ms_left": None}
    club.skip(3600)
    assert host.do(host.do(offered, "deny"), "resign_match")["result"]["winner"] == "white"


def test_whoever_waits_can_concede_too_but_no_other_table_heeds_a_seat(club, pair):
    host = club.guest()
    table = club.arrange(sit(host, kind="match"), turn="orange", white={6: 15}, orange={6: 4})
    costs = ok(host.get(f"/api/tables/{table['id']}/stakes?seat=white"))["give_up"]
    assert [bool(cost["refusal"]) for cost in costs] == [False, False, True]
    offered = host.do(table, "give_up", kind="gammon", seat="white")
    assert offered["awaiting"]["seat"] == "orange"
    assert host.do(host.do(offered, "deny"), "resign_match", seat="white")["result"]["winner"] == "orange"
    assert pair[0].do(start(*pair, kind="match"), "resign_match", seat="orange")["result"]["winner"] == "orange"


def test_nobody_else_finds_it_or_takes_part(club):
    host, other = club.guest(), club.guest()
    table = sit(host, names=NAMES)
    refused(other.join(table), 409, "seat_taken")
    refused(other.send(table, "give_up", kind="normal"), 403, "not_your_seat")
    assert table["id"] not in other.get("/api/lobby").text
    assert [names(each) for each in ok(host.get("/api/lobby"))["mine"]] == [NAMES]
    assert ok(host.get("/api/me/turns")) == {"tables": []}


@pytest.mark.parametrize(
    ("options", "code", "field"),
    [
        ({"wager": 5}, "nothing_at_stake", "wager"),
        ({"rated": True}, "nothing_at_stake", "rated"),
        ({"public": True}, "bad_option", "public"),
        ({"computer": 1}, "bad_option", "computer"),
        ({"challenge": "Ann"}, "bad_option", "challenge"),
        ({"turn_days": 3}, "bad_option", "turn_days"),
        ({"kind": "free"}, "bad_option", "one_device"),
        ({"one_device": False, "names": NAMES}, "bad_option", "names"),
        ({"names": {"white": "W" * 33}}, "bad_name", "names.white"),
        ({"names": {"orange": "a\u202eb"}}, "bad_name", "names.orange"),
        ({"names": {"white": "ann", "orange": "Ann"}}, "bad_name", "names.orange"),
    ],
)
def test_refusals_name_the_option(club, options, code, field):
    assert refused(club.guest().post("/api/tables", {"one_device": True, **options}), 422, code)["field"] == field


def test_pairing_does_not_seek_it(club):
    refused(club.guest().post("/api/pairings", {"one_device": True}), 422, "bad_option")


def test_it_is_reviewed_and_played_again_but_enters_no_record(own_club):
    club = own_club()
    host = club.guest()
    views = (f"/api/players/{host.id}", "/api/me", "/api/me/notices", "/api/library", "/api/drills")
    before = [ok(host.get(path)) for path in views]
    table = sit(host, names=NAMES, cube=False)
    for _ in range(6):
        table = step(table, host, host)
    table = give_up(table, host, host)
    players = finished(host, ok(host.post(f"/api/tables/{table['id']}/review")))["result"]["players"]
    assert {seat: player["name"] for seat, player in players.items()} == host.read(table, "replay")["players"] == NAMES
    assert all(player["pr"] > 0 for player in players.values())
    assert read_match(host.get(f"/api/tables/{table['id']}/export").content).players.white == "Ann"
    assert [ok(host.get(path)) for path in views] == before

    again = host.do(ok(host.post(f"/api/tables/{table['id']}/rematch")), "ready", seed="w")
    assert (again["status"], names(again), again["terms"]) == ("playing", NAMES, table["terms"])
    assert [(each["id"], names(each)) for each in ok(host.get("/api/me/one-device"))["tables"]] == [
        (table["id"], NAMES)
    ]
    assert ok(club.guest().get("/api/me/one-device")) == {"tables": []}
    assert ok(host.get("/api/me/data"))["seat_names"] == {table["id"]: NAMES, again["id"]: NAMES}

    ok(host.post("/api/me/deletion", {}))
    for each in (table, again):
        assert names(now := club.stranger.table(each)) == {"white": "White", "orange": "Orange"}
        assert now["status"] == "finished"
    assert "Ann" not in club.stranger.get(f"/api/tables/{table['id']}/review").text
    with club.database.transaction() as connection:
        assert find_faults(connection) == []


def test_it_counts_as_an_open_table_and_ends_when_abandoned(own_club):
    club = own_club(no_rate_limits=False)
    host = club.guest()
    left, offered = sit(host), host.do(sit(host), "give_up", kind="normal")
    refusal = until(lambda: (reply := host.post("/api/tables", {"one_device": True})).is_error and reply)
    assert "tables" in refusal.json()["detail"]
    club.skip(IDLE_MS / 1000 + 10)
    assert [club.changed(table)["result"]["how"] for table in (left, offered)] == ["forfeit", "forfeit"]


def test_with_their_own_dice_every_roll_is_entered_and_the_dice_check_says_so(club):
    host = club.guest()
    table = sit(host, own_dice=True, kind="match", length=5)

    def awaited():
        return table["awaiting"]["seat"], table["awaiting"]["action"], table["dice"]

    assert awaited() == ("white", "opening_dice", None)
    refused(host.send(table, "dice", dice=[2, 2]), 422, "malformed")
    refused(host.send(table, "give_up", kind="normal"), 409, "not_now")
    table = host.do(table, "dice", dice=[1, 3])
    assert awaited() == ("orange", "move", [1, 3])
    refused(host.send(table, "dice", dice=[6, 6]), 409, "not_now")
    table = step(table, host, host)
    assert awaited() == ("white", "double_or_dice", None)
    refused(host.send(table, "roll"), 409, "not_now")
    table = host.do(host.do(table, "double"), "take")
    assert awaited() == ("white", "dice", None)
    refused(host.send(table, "double"), 409, "not_now")
    table = step(host.do(table, "dice", dice=[6, 5]), host, host)
    table = host.do(host.do(table, "give_up", kind="normal"), "accept")
    assert (awaited(), table["match"]["game"]) == (("white", "opening_dice", None), 2)
    table = host.do(table, "resign_match")
    proof = host.read(table, "dice")
    assert (proof["own_dice"], proof["secret"], proof["rolls"]) == (True, None, [[1, 3], [6, 5]])
    assert len(host.read(table, "replay")["games"]) == 2
    assert len(finished(host, ok(host.post(f"/api/tables/{table['id']}/review")))["result"]["games"]) == 2
    assert "65:" in host.get(f"/api/tables/{table['id']}/export").text
    assert ok(host.post(f"/api/tables/{table['id']}/rematch", {}))["terms"]["own_dice"]


def test_own_dice_are_only_for_one_device_with_no_timer_and_nothing_at_stake(club):
    host, own = club.account(), {"own_dice": True, "one_device": True}
    for options in ({"one_device": False}, {"turn_seconds": 60}, {"kind": "match", "clock": {}}, {"computer": 1}):
        refused(host.post("/api/tables", own | options), 422, "bad_option")
    refused(host.post("/api/pairings", {"own_dice": True}), 422, "bad_option")
    for options in ({"rated": True}, {"wager": 1}):
        refused(host.post("/api/tables", own | options), 422, "nothing_at_stake")
    usual = step(sit(host), host, host)
    refused(host.send(usual, "dice", dice=[6, 6]), 409, "not_now")
    assert not host.read(usual, "dice")["own_dice"]

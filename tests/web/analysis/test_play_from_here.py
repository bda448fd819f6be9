import pytest
from msgspec.structs import replace

from barpoint.club.tables.history import match_of
from barpoint.rules.dice import roll
from tests.support.audit import find_faults
from tests.support.clients import give_up, next_command, ok, refused, start
from tests.support.gnubg import games_as_gnubg_lists_them, gnubg_reads_all
from tests.support.match_files import read_match
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only

BOARD = "XGID=-ABBA-----------------abc-"
MIRRORED = "XGID=-CBA-----------------abba-"
CLOSED_OUT = "XGID=---A---------------bbbbbbA"


def sit(player, position, **options):
    return player.do(player.open(computer=5, position=position, **options), "ready", seed="w")


def mine(player, table):
    """The table once the computer has had its say."""
    return until(lambda: ((now := player.table(table))["awaiting"] or {}).get("seat") != "orange" and now)


def finish(player, table):
    while (table := mine(player, table))["status"] == "playing":
        if table["match"] and table["match"]["game"] > 1:
            return player.do(table, "resign_match")
        command = next_command(table)
        table = player.do(table, command.pop("type"), **command)
    return table


@pytest.mark.parametrize(
    ("position", "xgid", "action"),
    [
        (f"{BOARD}:0:0:1:00:0:0:0:0:10", None, "double_or_roll"),
        (f"{BOARD}:2:-1:1:22:0:0:0:0:10", None, "move"),
        (f"{BOARD}:0:0:1:21:6:2:1:7:10", None, "move"),
        (f"{BOARD}:1:-1:-1:00:1:3:0:7:10", f"{MIRRORED}:1:1:1:00:3:1:0:7:10", "double_or_roll"),
        (f"{BOARD}:0:0:1:00:4:9:3:0:10", f"{BOARD}:0:0:1:00:0:0:3:0:10", "double_or_roll"),
    ],
)
def test_the_caller_is_on_roll(club, position, xgid, action):
    player = club.guest()
    gnubg_id = ok(player.get("/api/position", params={"id": position}))["gnubg_id"]
    table = sit(player, position)
    assert table["xgid"] == table["position"] == (xgid or position)
    assert (table["awaiting"]["seat"], table["awaiting"]["action"], table["limit"]) == ("white", action, 0)
    assert player.read(table, "dice")["rolls"] == []
    assert sit(player, gnubg_id)["board"] == table["board"] == player.open(computer=1, position=position)["board"]
    assert ok(player.post(f"/api/tables/{table['id']}/hint", {}))["chances"]


def test_a_pending_double_is_answered_by_the_side_that_is_not_on_roll(club):
    player, position = club.guest(), f"{BOARD}:0:0:1:D:0:0:0:0:10"
    assert sit(player, position)["xgid"] == position
    table = sit(player, position, on_roll=False)
    assert (table["awaiting"]["seat"], table["awaiting"]["action"]) == ("white", "take_or_pass")
    assert player.do(table, "take")["cube"] == {"value": 2, "owner": "white"}


def test_what_leaves_no_choice_is_played_at_once(club):
    player = club.guest()
    table = sit(player, f"{BOARD}:1:-1:1:00:0:0:0:0:10")
    assert player.read(table, "dice")["rolls"] == [table["dice"]]
    table = sit(player, f"{CLOSED_OUT}:0:0:1:65:0:0:0:0:10")
    first = player.read(table, "replay")["games"][0]["moves"][0]
    assert (table["awaiting"]["seat"], first["dice"], first["steps"]) == ("orange", [6, 5], [])


@pytest.mark.parametrize(
    ("options", "code", "cause"),
    [
        ({"position": "XGID=----------------------abc-:0:0:1:00:0:0:0:0:10"}, "unplayable_position", "over"),
        ({"position": "XGID=aBBBBBB------------bbbbbbA:0:0:1:00:0:0:0:0:10"}, "unplayable_position", "ever move"),
        ({"position": f"{BOARD}:1:-1:1:D:0:0:0:0:10"}, "unplayable_position", "may not double"),
        ({"position": f"{BOARD}:1:1:1:00:6:0:1:7:10"}, "unplayable_position", "Crawford"),
        ({"position": f"{BOARD}:0:0:1:00:0:0:0:27:10"}, "unplayable_position", "25"),
        ({"position": f"{BOARD}:0:0:1:00:7:0:0:7:10"}, "bad_id", "over"),
        ({"position": "XGID=-OBBA-----------------abc-:0:0:1:00:0:0:0:0:10"}, "bad_id", "impossible"),
        ({"length": 5}, "bad_option", "otherwise"),
        ({"cube": False}, "bad_option", "turned"),
        ({"computer": None}, "bad_option", "computer"),
        ({"wager": 5}, "nothing_at_stake", "staked"),
    ],
)
def test_what_cannot_be_played_is_refused(club, options, code, cause):
    body = {"computer": 1, "position": f"{BOARD}:1:1:1:00:0:0:0:0:10", **options}
    assert cause in refused(club.guest().post("/api/tables", body), 422, code)["detail"]


def test_an_empty_position_means_none(club):
    assert club.guest().open(computer=1, position="")["position"] is None


def test_it_is_refused_whenever_analysis_is(club, pair):
    player, position = pair[0], f"{BOARD}:0:0:1:21:0:0:0:0:10"
    running, finished = sit(player, position), finish(player, sit(player, position))
    staked = start(*pair, wager=10)
    for path, body in (
        ("", {"computer": 1, "position": position}),
        (f"/{running['id']}/hint", {}),
        (f"/{finished['id']}/rematch", {}),
    ):
        refused(player.post(f"/api/tables{path}", body), 409, "playing_for_stakes")
    give_up(staked, *pair)
    slow = start(*pair, turn_days=1)
    refused(player.post("/api/tables", {"computer": 1, "position": slow["xgid"]}), 409, "position_in_play")
    assert ok(player.post(f"/api/tables/{finished['id']}/rematch", {}))["position"] == position


def test_its_dice_replay_review_and_files_start_from_the_position_and_the_profile_is_untouched(club):
    player, files, records = club.guest(), [], []
    profile = ok(player.get(f"/api/players/{player.id}"))
    for rest, judged in (
        ("2:1:1:00:0:0:0:0:10", {"cube", "checker", "luck"}),
        ("1:-1:1:21:3:5:0:7:10", {"checker"}),
        ("0:0:1:D:0:0:0:0:10", set()),
        ("0:0:1:21:6:2:1:7:10", {"checker"}),
        ("0:0:1:D:2:6:0:7:10", set()),
        ("1:0:1:D:0:0:0:0:10", set()),
    ):
        table = finish(player, sit(player, f"{BOARD}:{rest}"))
        dice = player.read(table, "dice")
        secret, rolls = bytes.fromhex(dice["secret"]), dice["rolls"]
        assert rolls == [list(roll(secret, "w", "computer", n)) for n in range(len(rolls))]
        first = player.read(table, "replay")["games"][0]["moves"][0]["xgid"].split(":")
        assert [*first[:4], *first[5:]] == [BOARD, *rest.split(":")[:3], *rest.split(":")[4:]]
        ok(player.post(f"/api/tables/{table['id']}/review"))
        entry = until(lambda table=table: player.read(table, "review")["result"], 60)["games"][0][0]
        assert {part for part in ("cube", "checker", "luck") if entry.get(part) is not None} == judged
        with club.database.snapshot() as connection:
            record = match_of(connection, table["id"])
        for suffix in ("mat", "sgf"):
            text = player.get(f"/api/tables/{table['id']}/export?format={suffix}").text
            assert read_match(text.encode()).games[0] == replace(record.games[0], given=None)
            files.append((text, suffix))
            records.append(games_as_gnubg_lists_them(record, suffix))
    readings = gnubg_reads_all(files)
    assert [(reading.games, reading.complaints) for reading in readings] == [(games, []) for games in records]
    assert ok(player.get(f"/api/players/{player.id}")) == profile
    with club.database.snapshot() as connection:
        assert find_faults(connection) == []

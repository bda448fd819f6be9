"""Jacoby, beavers and Nackgammon from a table to its hints, replay, review, drills and files."""

from random import Random

import pytest
from msgspec.structs import replace

from barpoint.club.tables.history import match_of
from barpoint.formats.ids import parse_id
from barpoint.rules.variants import NACKGAMMON
from tests.support.clients import give_up, next_command, ok, refused, start, step
from tests.support.gnubg import games_as_gnubg_lists_them, gnubg_reads_all
from tests.support.match_files import read_match
from tests.support.reviews import finished, uploaded
from tests.web.analysis.test_play_from_here import finish, mine, sit

pytestmark = pytest.mark.sqlite_only

MONEY = {"wager": 1, "jacoby": True, "beavers": True}
# White, on roll, wins with 15 rolls in 36 and with 23.
UNDERDOG, FAVOURITE = "XGID=-A----A-----------------a-", "XGID=--A-A-------------------a-"


def seated(pair, table):
    """The player who is awaited, and then the other."""
    return pair if table["awaiting"]["seat"] == "white" else pair[::-1]


def act(pair, table, *commands):
    for command in commands:
        table = step(table, *pair) if command == "move" else seated(pair, table)[0].do(table, command)
    return table


def at_random(pair, table, rng):
    while table["status"] == "playing":
        command = next_command(table, rng)
        table = seated(pair, table)[0].do(table, command.pop("type"), **command)
    return table


def assert_read_back(club, table, *, jacoby, variation="Standard"):
    with club.database.snapshot() as connection:
        record = match_of(connection, table["id"])
    files = [(club.stranger.get(f"/api/tables/{table['id']}/export?format={it}").text, it) for it in ("mat", "sgf")]
    for (text, suffix), reading in zip(files, gnubg_reads_all(files), strict=True):
        assert (reading.games, reading.complaints) == (games_as_gnubg_lists_them(record, suffix), [])
        assert (reading.jacoby, reading.variation) == (jacoby, variation)
        assert record.date
        assert read_match(text.encode()) == replace(
            record, max_points=None, games=tuple(replace(g, given=None) for g in record.games)
        )
    return record


def test_a_gammon_with_the_cube_in_the_middle_is_exported_as_one_point(club, pair):
    games = (at_random(pair, start(*pair, **MONEY), Random(seed)) for seed in range(20))
    table = next(table for table in games if table["result"]["kind"] != "normal")
    (game,) = assert_read_back(club, table, jacoby=True).games
    assert (game.points, game.resigned) == (1, False)


def test_so_is_a_gammon_that_is_given_up(club, pair):
    table = start(*pair, **MONEY)
    (game,) = assert_read_back(club, give_up(table, *seated(pair, table), "gammon"), jacoby=True).games
    assert (game.points, game.resigned) == (1, True)


def test_without_a_cube_the_files_name_no_jacoby_rule(club, pair):
    table = start(*pair, jacoby=True)
    (game,) = assert_read_back(club, give_up(table, *seated(pair, table), "gammon"), jacoby=False).games
    assert game.points == 2


@pytest.mark.parametrize("opening", [("move",), ("move", "roll", "move")])
def test_a_beaver_and_a_redouble(club, pair, opening):
    table = act(pair, start(*pair, **MONEY), *opening, "double")
    owner = table["awaiting"]["seat"]
    assert table["xgid"].endswith(":D:0:0:3:0:4")
    table = act(pair, table, "beaver", "move", "double", "take")
    table = give_up(table, *seated(pair, table), "gammon")
    assert assert_read_back(club, table, jacoby=True).games[0].points == 16

    replay = pair[0].read(table, "replay")
    assert (replay["jacoby"], replay["beavers"], replay["max_cube"]) == (True, True, 16)
    double, beaver, take, turn, redouble, *_ = replay["games"][0]["moves"][opening.count("move") :]
    assert [move["offer"] for move in (double, beaver, redouble)] == [
        {"name": "double", "value": 2},
        {"name": "beaver", "value": 4},
        {"name": "double", "value": 8},
    ]
    assert (beaver["seat"], turn["seat"], turn["cube"]) == (owner, double["seat"], {"value": 4, "owner": owner})
    assert parse_id(take["xgid"]) == replace(parse_id(turn["xgid"]), dice=None)
    assert replay["games"][0]["end"]["cube"] == {"value": 8, "owner": double["seat"]}


def test_every_game_of_a_nackgammon_match_starts_from_its_position(club, pair):
    table = start(*pair, kind="match", length=3, variant="nackgammon")
    table = act(pair, table, "move", "double", "pass")
    table = give_up(table, *seated(pair, table))
    table = at_random(pair, table, Random(1))
    record = assert_read_back(club, table, jacoby=False, variation="Nackgammon")
    assert len(record.games) >= 3
    starts = {parse_id(game["moves"][0]["xgid"]).board for game in pair[0].read(table, "replay")["games"]}
    assert starts == {NACKGAMMON.start}


@pytest.mark.parametrize(("limit", "cube"), [(10, 4), (2, 4), (1, 2)])
def test_the_computer_beavers_up_to_the_limit(club, limit, cube):
    player = club.guest()
    table = player.do(sit(player, f"{UNDERDOG}:0:0:1:00:0:0:3:0:{limit}"), "double")
    table = finish(player, table)
    assert_read_back(club, table, jacoby=True)
    turn = next(move for move in player.read(table, "replay")["games"][0]["moves"] if move["type"] == "turn")
    assert (turn["seat"], turn["cube"]) == ("white", {"value": cube, "owner": "orange"})


@pytest.mark.parametrize(
    ("board", "limit", "best", "chosen", "kind"),
    [
        (UNDERDOG, 10, "beaver", "beaver", None),
        (UNDERDOG, 10, "beaver", "take", "missed_beaver"),
        (FAVOURITE, 10, "take", "beaver", "wrong_beaver"),
        (UNDERDOG, 1, "take", "pass", "wrong_pass"),
    ],
)
def test_an_answer_is_advised_judged_and_drilled(club, board, limit, best, chosen, kind):
    player = club.guest()
    table = sit(player, f"{board}:0:0:1:D:0:0:3:0:{limit}", on_roll=False)
    choices, asked = ["take", "pass", "beaver"][: 3 if limit > 1 else 2], table["xgid"]
    hint = ok(player.post(f"/api/tables/{table['id']}/hint", {}))
    assert (hint["cube"]["answer"], list(hint["cube_losses"])) == (best, choices)
    if limit == 1:
        refused(player.send(table, "beaver"), 409, "no_beaver")
    table = finish(player, mine(player, player.do(table, chosen)))

    # A table that starts from a position enters no library, but its file does.
    upload = uploaded(player, player.get(f"/api/tables/{table['id']}/export").content)
    judged = finished(player, upload)["result"]["games"][0][1]["cube"]
    assert (judged["chosen"], judged["best"], judged["losses"]) == (chosen, best, hint["cube_losses"])
    ok(player.request("PUT", "/api/me/aliases", {"names": [player.name]}))
    mistakes = ok(player.get(f"/api/players/{player.id}/mistakes"))["mistakes"]
    assert [(each["kind"], each["xgid"]) for each in mistakes] == ([(kind, asked)] if kind else [])
    drills = ok(player.get("/api/drills"))["drills"]
    assert [(each["position"]["xgid"], each["choices"]) for each in drills] == ([(asked, choices)] if kind else [])


def test_a_positions_page_names_its_rules(club):
    pages = (club.stranger.get("/position", params={"id": f"{UNDERDOG}:0:0:1:D:0:0:{n}:0:10"}).text for n in range(4))
    named = [("· Jacoby" in page, "· beavers" in page) for page in pages]
    assert named == [(False, False), (True, False), (False, True), (True, True)]

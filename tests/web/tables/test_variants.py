"""Jacoby, beavers and Nackgammon as options, through the API."""

from itertools import product
from random import Random

import pytest

from tests.support.audit import find_faults
from tests.support.clients import give_up, next_command, ok, purses, refused, start
from tests.support.tournaments import begin, path, started

pytestmark = pytest.mark.sqlite_only

ALL = {"jacoby": True, "beavers": True, "variant": "nackgammon"}
NACKGAMMON_SIDE = [{24: 2, 23: 2, 13: 4, 8: 3, 6: 4}.get(point, 0) for point in range(1, 26)]
NACKGAMMON = {"white": NACKGAMMON_SIDE, "orange": NACKGAMMON_SIDE}
WITH_BOTH_RULES = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:3:0:10"


def rules_of(table):
    return {name: table["terms"][name] for name in ALL}


def assert_sound(club):
    with club.database.snapshot() as connection:
        assert find_faults(connection) == []


def test_money_rules_need_a_single_game_with_a_cube(club):
    player, routes = club.guest(), ("/api/tables", "/api/pairings")
    for route, options, rule in product(routes, ({"kind": "match"}, {"cube": False}), ("jacoby", "beavers")):
        assert refused(player.post(route, {rule: True, **options}), 422, "bad_option")["field"] == rule


def test_the_options_reach_the_lobby_the_invitation_and_a_rematch(club, pair):
    assert rules_of(pair[0].open()) == {"jacoby": False, "beavers": False, "variant": "standard"}
    table = pair[0].open(wager=10, public=True, turn_days=3, **ALL)
    assert (rules_of(table), table["board"]) == (ALL, NACKGAMMON)
    assert [rules_of(each) for each in ok(pair[1].get("/api/lobby"))["open"] if each["id"] == table["id"]] == [ALL]
    assert "Nackgammon · Single game · wager 10 · Jacoby · beavers" in club.stranger.get(f"/t/{table['id']}").text
    played = give_up(start(*pair, wager=10, **ALL), *pair)
    again = ok(pair[0].post(f"/api/tables/{played['id']}/rematch"))
    assert (rules_of(again), again["board"]) == (ALL, NACKGAMMON)


def test_only_equal_options_are_paired(club):
    def seek(options):
        return ok(club.guest().post("/api/pairings", {"wager": 10, "turn_seconds": 77, **options}))["id"]

    choices = [{}, *({name: value} for name, value in ALL.items()), ALL]
    waiting = [seek(options) for options in choices]
    assert len(set(waiting)) == len(choices)
    assert [seek(options) for options in reversed(choices)] == waiting[::-1]


def test_under_jacoby_a_gammon_costs_one_wager_and_twice_the_rating(club):
    loser, winner = club.account(), club.account()
    table = start(loser, winner, wager=10, rated=True, jacoby=True)
    costs = [(each["points"], each["tokens"], each["rating"]) for each in loser.read(table, "stakes")["give_up"]]
    assert costs == [(1, 10, -10), (1, 10, -20), (1, 10, -30)]
    table = loser.do(table, "give_up", kind="gammon")
    assert table["offer"]["points"] == 1
    table = winner.do(table, "accept")
    assert (purses(loser, winner), table["seats"]["white"]["rating_after"]) == ([(990, 0), (1010, 0)], 1480)


def test_eager_doublers_keep_the_tokens_whole_and_lose_no_more_than_was_held(club):
    rng, seats, beavers = Random(1), {"white": club.guest(), "orange": club.guest()}, 0
    for wager in (1, 7, 30, 100):
        before = purses(*seats.values())
        table = start(*seats.values(), wager=wager, **ALL)
        for _ in range(rng.randint(6, 14)):
            command = next_command(table, rng)
            name = command.pop("type")
            name = "double" if name == "roll" else "beaver" if table["may_beaver"] else name
            beavers += name == "beaver"
            table = seats[table["awaiting"]["seat"]].do(table, name, **command)
        if table["awaiting"]["action"] == "take_or_pass":
            table = seats[table["awaiting"]["seat"]].do(table, "take")
        assert [held for _, held in purses(*seats.values())] == [table["limit"]] * 2
        table = give_up(table, *seats.values(), kind="backgammon")
        paid = min(3 * wager * table["cube"]["value"], table["limit"])
        assert purses(*seats.values()) == [(before[0][0] - paid, 0), (before[1][0] + paid, 0)]
        seats = {"white": seats["orange"], "orange": seats["white"]}
    assert beavers >= 4
    assert_sound(club)


@pytest.mark.both_databases
def test_every_game_of_a_tournaments_match_is_nackgammon(club, pair):
    cup = started(club.account(), pair, variant="nackgammon", length=3)
    assert ok(club.stranger.get(path(cup)))["terms"]["variant"] == "nackgammon"
    assert "Nackgammon · Match to 3" in club.stranger.get(f"/tournaments/{cup['id']}").text
    first = begin(pair, cup["pairings"][0])
    second = give_up(first, *pair)
    assert (first["board"], second["match"]["game"], second["board"]) == (NACKGAMMON, 2, NACKGAMMON)
    assert_sound(club)


@pytest.mark.parametrize(
    ("options", "rules"), [({}, (True, True)), ({"jacoby": False}, (False, True)), ({"cube": False}, (False, False))]
)
def test_a_position_keeps_its_money_rules_unless_the_caller_names_others(club, options, rules):
    terms = club.guest().open(computer=1, position=WITH_BOTH_RULES, **options)["terms"]
    assert (terms["jacoby"], terms["beavers"]) == rules


def test_a_free_board_is_laid_out_with_the_options(club):
    board = club.guest().open(kind="free", **ALL)
    assert (board["board"], board["free"]["jacoby"], board["free"]["beavers"]) == (NACKGAMMON, True, True)

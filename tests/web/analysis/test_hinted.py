"""A game that had the engine's help counts for no average."""

import pytest

from tests.support.clients import ok, refused
from tests.support.reviews import finished, uploaded
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only

OPENING = {24: 2, 13: 5, 8: 3, 6: 5}
XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:0:10"
BEST, BLUNDER = [[8, 5], [6, 5]], [[6, 3], [3, 2]]
EXPORT = b" 0 point match\n\n Game 1\n Ann : 0                        Bob : 0\n  1) 31: 8/5 6/5\n"


def my_turn(player, table):
    return until(lambda: ((now := player.table(table))["awaiting"] or {}).get("seat") != "orange" and now)


def opening(player):
    """A game against the computer in which the player starts, with 3-1."""
    while True:
        table = player.do(player.open(computer=1, cube=False), "ready", seed="w")
        if table["awaiting"]["seat"] == "white" and sorted(table["dice"]) == [1, 3]:
            return table


def ask(player, table, route, **body):
    return player.post(f"/api/tables/{table['id']}/{route}", body)


def is_hinted(club, table):
    return club.sql(f"SELECT hinted FROM tables WHERE id = '{table['id']}'")[0][0]


@pytest.fixture
def player(club):
    return club.guest()


@pytest.fixture
def table(club, player):
    table = my_turn(player, player.do(player.open(computer=1), "ready", seed="w"))
    return club.arrange(table, white=OPENING, orange=OPENING, dice=(3, 1))


@pytest.mark.parametrize("hinted", [True, False])
def test_only_a_game_without_help_enters_the_averages(player, hinted):
    table = opening(player)
    ok(ask(player, table, "hint") if hinted else ask(player, table, "tutor", steps=BEST))
    table = my_turn(player, player.do(table, "move", steps=BLUNDER))
    my_turn(player, player.do(table, "give_up", kind="backgammon"))
    review = finished(player, ok(ask(player, table, "review")))
    assert review["result"]["players"]["white"]["blunders"] == 1
    assert review["hinted"] == player.table(table)["review"]["hinted"] == hinted

    profile, insights, mistakes = (
        ok(player.get(f"/api/players/{player.id}{path}")) for path in ("", "/insights", "/mistakes")
    )
    (listed,) = ok(player.get("/api/library"))["matches"]
    figures = [profile["average_pr"], profile["prs"], listed["pr"], mistakes["mistakes"]]
    figures += [insights["matches"], insights["periods"], insights["overall"]["decisions"]]
    assert [bool(figure) for figure in figures] == [not hinted] * len(figures)
    assert ok(player.get("/api/drills"))["new"] == 1


def test_the_tutor_says_nothing_but_a_warning_and_that_counts(club, player, table):
    assert ok(ask(player, table, "tutor", steps=BEST)) == {"warning": None, "remark": None}
    refused(ask(player, table, "tutor"), 422, "malformed")
    refused(ask(player, table, "tutor", choice="take"), 422, "wrong_answer")
    refused(ask(player, table, "hint", seq=table["seq"] - 1), 409, "stale_seq")
    assert not is_hinted(club, table)
    warning = ok(ask(player, table, "tutor", steps=BLUNDER))["warning"]
    assert (warning["loss"] > 0.08, warning["analysis"]["plays"][0]["notation"]) == (True, "8/5 6/5")
    assert is_hinted(club, table)


def test_the_tutor_remarks_on_a_lesser_error_only_if_asked_and_that_counts(club, player, table):
    table = club.arrange(table, dice=(2, 1))
    error = [[13, 11], [11, 10]]
    assert ok(ask(player, table, "tutor", steps=error)) == {"warning": None, "remark": None}
    assert ok(ask(player, table, "tutor", steps=[[13, 11], [24, 23]], remarks=True)) == {
        "warning": None,
        "remark": None,
    }
    assert not is_hinted(club, table)
    reply = ok(ask(player, table, "tutor", steps=error, remarks=True))
    assert (reply["warning"], reply["remark"]["text"].split()[0]) == (None, "13/10")
    assert is_hinted(club, table)


def test_the_tutor_judges_the_cube(club, player, table):
    table = club.arrange(table)
    assert ok(ask(player, table, "tutor", choice="no_double")) == {"warning": None, "remark": None}
    assert not is_hinted(club, table)
    assert ok(ask(player, table, "tutor", choice="double"))["warning"]["loss"] > 0.08
    assert is_hinted(club, table)


def test_an_analysis_counts_only_if_it_is_of_the_players_own_decision(club, player, table):
    ok(player.post("/api/analysis", {"id": XGID.format("65")}))
    ok(club.guest().post("/api/analysis", {"id": XGID.format("31")}))
    assert not is_hinted(club, table)
    ok(player.post("/api/analysis", {"id": XGID.format("31")}))
    assert is_hinted(club, table)


def test_a_hint_at_a_copy_of_the_table_counts(club, player, table):
    ok(ask(player, player.do(player.open(computer=1, position=table["xgid"]), "ready", seed="w"), "hint"))
    assert is_hinted(club, table)


def test_a_review_of_the_running_game_counts_but_not_that_of_a_finished_one(club, player, table):
    review = finished(player, uploaded(player, EXPORT + b"      Wins 1 point\n"))
    assert not is_hinted(club, table)
    ok(player.request("DELETE", f"/api/library/{review['id']}"))  # or the next would be its duplicate
    finished(player, uploaded(player, EXPORT))
    assert is_hinted(club, table)

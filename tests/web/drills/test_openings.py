"""The opening deck, against the engine and against what every book says."""

import pytest

from barpoint.club.drills import openings
from barpoint.formats.ids import parse_id
from tests.support.clients import ok, refused, start
from tests.web.drills.test_drills import BEST, OPENING_31, answer, names, queue

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def few_rolls(monkeypatch):
    """Each roll costs the engine a fifth of a second."""
    monkeypatch.setattr(openings, "FIRST_ROLLS", [(3, 1), (2, 1), (6, 5), (4, 2)])
    monkeypatch.setattr(openings, "ALL_ROLLS", [(6, 4), (5, 5)])


def browse(player, **query):
    while not (reply := ok(player.get("/api/openings", params=query)))["done"]:
        assert any(roll["plays"] for roll in reply["rolls"])
    return reply


def test_the_deck_has_every_roll_and_each_score_is_what_its_name_says():
    assert (len(set(openings.FIRST_ROLLS)), len(set(openings.ALL_ROLLS))) == (15, 21)
    away = {
        name: (at.length - at.score.white, at.length - at.score.orange, at.crawford)
        for name, at in openings.STARTS.items()
    }
    assert away == {
        "money": (0, 0, False),
        "match_start": (7, 7, False),
        "double_match_point": (1, 1, False),
        "gammon_go": (2, 1, True),
        "gammon_save": (1, 2, True),
    }


def test_first_rolls_and_replies_are_the_engines_own(club, few_rolls):
    player = club.guest()
    firsts = browse(player)["rolls"]
    best = {roll["roll"]: roll["plays"][0]["notation"] for roll in firsts}
    assert best.items() >= {"31": "8/5 6/5", "65": "24/13", "42": "8/4 6/4"}.items()

    replies = browse(player, score="gammon_go", after=firsts[0]["replies"][0])
    reply = replies["rolls"][0]
    asked = parse_id(reply["xgid"])
    assert (replies["after"], asked.turn, asked.board.orange[5], asked.score.white) == ("8/5 6/5", "white", 2, 5)
    assert reply["plays"] == ok(player.post("/api/analysis", {"id": reply["xgid"]}))["plays"]
    refused(player.get("/api/openings?after=31_24-1"), 404, "not_found")


def test_the_deck_is_drilled_first_rolls_first_and_apart_from_my_mistakes(club, few_rolls):
    player = club.guest()
    listed = names(player, openings="money")
    assert listed[:4] == [roll["xgid"] for roll in browse(player)["rolls"]]
    assert listed[4:6] == names(player, openings="money", after="31_8-5_6-5")
    # Of these rolls, only 2-1 has two good plays.
    assert queue(player, openings="money")["new"] == 4 + 5 * 2
    assert ok(answer(player, OPENING_31, steps=BEST, deck="openings"))["right"]
    assert queue(player, openings="money")["later"] == 1
    assert queue(player) == {"drills": [], "due": 0, "new": 0, "later": 0, "next_in_ms": None, "collection_name": None}


def test_it_counts_as_a_hint_and_is_closed_on_a_slow_tables_position(club, few_rolls):
    player = club.account()
    table = club.arrange(player.do(player.open(computer=1), "ready", seed="w"), dice=(3, 1))
    is_hinted = f"SELECT id FROM tables WHERE hinted AND id = '{table['id']}'"
    assert not club.sql(is_hinted)
    browse(player)
    assert club.sql(is_hinted)
    start(player, club.account(), turn_days=1)
    refused(player.get("/api/openings"), 409, "position_in_play")

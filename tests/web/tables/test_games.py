"""The other games through the API: their tables, their positions as text, and what they cannot have."""

import pytest

from tests.support.audit import find_faults
from tests.support.clients import give_up, ok, play_out, refused, start
from tests.support.tournaments import at_the_board

pytestmark = pytest.mark.sqlite_only

PINNED = "plakoto:6p,3x4,2x5,1x5:19,5x14"


@pytest.mark.parametrize("variant", ["hypergammon", "tavla", "plakoto", "fevga", "long_nardy"])
def test_a_game_is_played_to_its_end_and_replayed_but_not_written_as_mat(club, pair, variant):
    table = start(*pair, variant=variant, wager=5)
    assert (table["variant"], table["xgid"], table["terms"]["cube"]) == (variant, None, variant == "hypergammon")
    assert table["position_id"].startswith(f"{variant}:")
    assert club.stranger.get(f"/t/{table['id']}").status_code == 200
    table, path = play_out(table, *pair), f"/api/tables/{table['id']}"
    game = ok(club.stranger.get(f"{path}/replay"))["games"][-1]
    assert (game["variant"], game["end"]["board"], game["end"]["pinned"]) == (variant, table["board"], table["pinned"])
    assert "no .mat" in refused(pair[0].get(f"{path}/export?format=mat"), 422, "not_in_this_game")["detail"]
    with club.database.snapshot() as connection:
        assert find_faults(connection) == []


def test_tavli_is_a_match_whose_table_says_how_to_draw_each_game(pair):
    table, seen = start(*pair, variant="tavli"), []
    assert [each["kind"] for each in pair[0].read(table, "stakes")["give_up"]] == ["normal", "gammon"]
    while table["status"] == "playing":
        seen.append((table["variant"], table["game"]["same_way"], table["game"]["bar"]))
        table = give_up(table, *pair, kind="gammon")
    assert seen == [("tavla", False, True), ("plakoto", False, False), ("fevga", True, False)]


@pytest.mark.parametrize(
    ("options", "code", "field"),
    [
        ({"variant": "plakoto", "cube": True}, "bad_option", "cube"),
        ({"variant": "long_nardy", "jacoby": True}, "bad_option", "jacoby"),
        ({"variant": "tavli", "kind": "game"}, "bad_option", "kind"),
        ({"position": PINNED, "computer": 1, "variant": "fevga"}, "bad_option", "variant"),
    ],
)
def test_a_table_cannot_have_what_its_game_lacks(club, options, code, field):
    assert refused(club.guest().post("/api/tables", options), 422, code)["field"] == field


def test_long_nardy_has_a_cube_if_asked(pair):
    assert start(*pair, variant="long_nardy", cube=True, kind="match")["cube"] == {"value": 1, "owner": None}


def test_a_position_as_text_is_described_and_played(club):
    view = ok(club.stranger.get(f"/api/position?id={PINNED}:61"))
    assert (view["pinned"], view["board"]["white"][5], view["xgid"]) == ({"white": [6], "orange": []}, 1, None)
    assert (view["position_id"], view["graph"][0]["pinned"]) == (f"{PINNED}:61", [6])
    plays = ok(club.stranger.get(f"/api/plays?position={PINNED}&dice=61"))["plays"]
    assert [play["steps"] for play in plays] == [[[3, 2]], [[2, 1]]]
    assert plays[0]["after"] == "plakoto:19,5x14:6p,3x3,2x6,1x5:turn=orange"


@pytest.mark.parametrize(("variant", "recordable"), [("nackgammon", True), ("plakoto", False)])
def test_only_a_pairing_of_backgammon_can_be_recorded(club, variant, recordable):
    director = club.account()
    cup = at_the_board(director, ["Ann", "Bo"], variant=variant)
    pairing = cup["pairings"][0]["id"]
    assert cup["you"]["may"]["record"] == [pairing] * recordable
    draft = {"white": "Ann", "orange": "Bo", "length": 5, "tournament": cup["id"], "pairing": pairing}
    reply = director.post("/api/recordings", draft)
    ok(reply) if recordable else refused(reply, 422, "not_in_this_game")

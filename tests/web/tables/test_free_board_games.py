"""Opening a free board for each game, and what its view then offers."""

import pytest

from barpoint.rules.variants import VARIANTS
from tests.support.clients import refused

pytestmark = pytest.mark.sqlite_only


def test_a_board_opens_at_each_games_start_with_only_what_the_game_has(club):
    host = club.guest()
    for name, rules in VARIANTS.items():
        board = host.open(kind="free", variant=name)
        assert (board["variant"], board["board"]["orange"]) == (rules.game, list(rules.start.orange[1:]))
        assert bool(board["cube"]) == (rules.cube != "none")
        ids = board["xgid"], board["free"]["xgid"], board["free"]["gnubg_id"]
        assert [bool(each) for each in ids] == ["xgid" in rules.features] * 3
        assert host.get(f"/t/{board['id']}").status_code == 200


def test_a_position_with_a_pin_is_opened_and_loaded_from_its_text(club):
    host, text = club.guest(), "plakoto:24x14,5:24x14,20p:61"
    opened = host.open(kind="free", position=text)
    other = host.open(kind="free")
    loaded = host.do(other, "load", id=opened["position_id"])
    for board in (opened, club.guest().table(loaded)):
        assert (board["position_id"], board["pinned"]) == (text, {"white": [], "orange": [20]})


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"variant": "fevga", "position": "plakoto:24x15:24x15"}, "variant"),
        ({"variant": "tavla", "cube": True}, "cube"),
    ],
)
def test_options_that_do_not_fit_the_game_are_refused(club, options, field):
    reply = club.guest().post("/api/tables", {"kind": "free", **options})
    assert refused(reply, 422, "bad_option")["field"] == field

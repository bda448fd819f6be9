import pytest

from barpoint.club.analysis.positions import plays_from, position_view
from barpoint.table.state import Terms
from tests.club.steps import refused, started

OPENING = "4HPwATDgc/ABMA"


def test_a_position_is_the_same_by_either_id():
    view = position_view("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")
    assert view.gnubg_id.startswith(OPENING)
    assert position_view(view.gnubg_id).board == view.board
    with refused("bad_id"):
        position_view("nonsense")


def test_the_opening_three_one_has_sixteen_results():
    assert len({play.after for play in plays_from(OPENING, (3, 1)).work().plays}) == 16


@pytest.mark.anyio
async def test_a_hint_answers_only_the_table_that_was_seen(node, ann):
    table = await node.matchmaking.open(ann, 0, Terms(computer=1, turn_seconds=None), None)
    with refused("stale_seq"):
        await node.advice.hint(table.id, ann, None, table.seq + 1)


@pytest.mark.anyio
async def test_a_running_game_has_no_review(node, ann, bob):
    table = await started(node, ann, bob)
    with refused("not_found"):
        await node.reviewing.of_table(table.id)

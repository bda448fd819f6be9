"""The free board in the games other than backgammon."""

from contextlib import suppress
from random import Random

import pytest

from barpoint.errors import Refusal
from barpoint.formats.ids import parse_id, position_text
from barpoint.freeboard import events as e
from barpoint.freeboard.commands import Adjust, LoadPosition, Place, SetUp, Undo
from barpoint.rules.position import OPENING_BOARD, counts
from barpoint.rules.seats import SEATS, Pair
from barpoint.rules.situation import Situation
from barpoint.rules.variants import VARIANTS
from barpoint.store.db import codec
from tests.freeboard.test_free_board import HOST, Board
from tests.table.sitting import refusal


def laid_out(text):
    board = Board()
    board.do(LoadPosition(parse_id(text)))
    return board


def text_of(board):
    return position_text(board.state.layout.situation)


def test_a_lone_checker_is_pinned_until_the_last_checker_on_it_leaves():
    board = laid_out("plakoto:13x2:20")
    assert board.place("white", 13, 5) == [e.Placed(HOST, "white", 13, 5, hit=False, pin=True)]
    assert board.place("white", 13, 5) == [e.Placed(HOST, "white", 13, 5, hit=False, pin=False)]
    board.place("white", 5, 9)
    assert text_of(board) == "plakoto:9,5:20p"
    board.place("white", 5, 0)
    assert text_of(board) == "plakoto:9:20"


@pytest.mark.parametrize(
    ("text", "source", "target", "code"),
    [
        ("plakoto:13,5p:20", 5, 4, "checker_gone"),
        ("plakoto:13,5p:20", 13, 5, "point_held"),
        ("plakoto:13:20x2", 13, 5, "point_held"),
        ("plakoto:13:20", 13, 25, "not_in_this_game"),
        ("fevga:13:20", 13, 8, "point_held"),
        ("long_nardy:13:20", 13, 8, "point_held"),
        ("long_nardy:13:20", 13, 25, "not_in_this_game"),
    ],
)
def test_checkers_stand_only_as_they_can_in_their_game(text, source, target, code):
    with refusal(code):
        laid_out(text).do(Place(colour="white", source=source, target=target, count=1))


@pytest.mark.parametrize(
    ("before", "target", "after"),
    [
        ("fevga:13:20", 5, "fevga:5:20"),
        ("fevga:24x14,13:24x15", 23, "fevga:24x14,23:24x15"),
        ("tavla:13:20", 5, "tavla:5:25"),
        ("hypergammon:13:20", 5, "hypergammon:5:25"),
    ],
)
def test_a_point_is_counted_along_each_sides_own_path_and_no_rule_of_play_is_enforced(before, target, after):
    board = laid_out(before)
    board.place("white", 13, target)
    assert text_of(board) == after


@pytest.mark.parametrize(
    ("text", "kind"), [("hypergammon:1:23x3", "backgammon"), ("fevga:1:24x15", "gammon"), ("tavla:1:20x14", "normal")]
)
def test_a_win_is_one_that_the_game_has(text, kind):
    assert laid_out(text).place("white", 1, 0)[-1] == e.Won(HOST, "white", kind)


def test_setup_keeps_the_game_and_a_change_of_game_keeps_the_score():
    board = Board()
    board.do(Adjust(length=5, score=(4, 1), crawford=True, cube=2, owner="white"))
    board.do(SetUp(variant="plakoto"))
    board.place("white", 24, 3)
    board.do(SetUp())
    assert text_of(board) == "plakoto:24x15:24x15:length=5:score=4-1"
    board.do(SetUp(variant="standard"))
    assert board.state.layout.situation == Situation(board=OPENING_BOARD, length=5, score=Pair(4, 1))


@pytest.mark.parametrize("change", [{"cube": 2}, {"owner": "white"}, {"max_cube": 64}, {"jacoby": True}])
def test_a_game_with_no_cube_refuses_one(change):
    board = laid_out("tavla:13:20")
    with refusal("not_in_this_game"):
        board.do(Adjust(**change))
    board.do(Adjust(cube=1, owner=None, jacoby=False, length=5))
    assert text_of(board) == "tavla:13:20:length=5"


def test_turning_the_cube_brings_it_into_long_nardy():
    board = laid_out("long_nardy:13:20")
    board.do(Adjust(cube=2, owner="orange"))
    assert text_of(board) == "long_nardy:13:20:cube=2:owner=orange"


@pytest.mark.parametrize("variant", VARIANTS)
def test_any_moves_leave_a_real_position_which_is_stored_and_undone_whole(variant):
    board, random = Board(), Random(variant)
    layouts = [board.state.layout]
    board.do(SetUp(variant=variant))
    while len(layouts) < 80:
        layout, colour = board.state.layout, random.choice(SEATS)
        side = counts(board.checkers[colour])
        source = random.choice([point for point, count in enumerate(side) if count])
        with suppress(Refusal):
            if board.do(Place(colour=colour, source=source, target=random.randrange(26), count=side[source])):
                layouts.append(layout)
        assert layout.situation.rules.flaw(layout.situation.position) is None
    board.state = codec.decode_state(codec.encode(board.state), codec.FORMAT)
    for layout in reversed(layouts):
        board.do(Undo())
        assert board.state.layout == layout

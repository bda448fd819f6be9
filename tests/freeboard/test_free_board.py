"""The board with no referee."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from barpoint.errors import Refusal
from barpoint.freeboard import events as e
from barpoint.freeboard.commands import Adjust, Link, LoadPosition, Permit, Place, SetUp, Throw, Undo
from barpoint.freeboard.decide import decide
from barpoint.freeboard.layout import Layout
from barpoint.freeboard.state import UNDO_DEPTH
from barpoint.rules.position import OPENING_BOARD, Position, side_of
from barpoint.rules.seats import SEATS, Pair, other
from barpoint.rules.situation import Situation
from barpoint.store.db import codec
from barpoint.table.commands import Join, Leave
from tests.table.sitting import refusal

HOST, FRIEND, SPECTATOR = 1, 2, 3
SIT = Join(None, Pair(0, 0))


class Board:
    def __init__(self, white=None, orange=None):
        checkers = Pair(side_of(white), side_of(orange)) if white else OPENING_BOARD
        self.changes = [[e.BoardOpened(HOST, False, Layout(Situation(board=checkers)))]]
        self.state = e.first_state("board", b"s" * 32, self.changes[0])

    def do(self, command, player=HOST):
        if events := decide(self.state, player, command):
            self.changes.append(events)
            self.state = e.next_state(self.state, events)
        return events

    def place(self, colour, source, target, player=HOST):
        return self.do(Place(colour=colour, source=source, target=target, count=self.checkers[colour][source]), player)

    @property
    def checkers(self):
        return self.state.layout.situation.board


def test_any_checker_goes_anywhere_and_a_point_has_no_limit():
    board = Board()
    for source, target in [(6, 0), (0, 25), (25, 13), *[(6, 13)] * 4]:
        board.place("orange", source, target)
    assert board.checkers.orange == side_of({24: 2, 13: 10, 8: 3})


def test_a_blot_is_hit_and_two_colours_never_share_a_point():
    board = Board({13: 1}, {20: 1, 21: 2})
    with refusal("point_held"):
        board.place("white", 13, 4)
    assert board.place("white", 13, 5) == [e.Placed(HOST, "white", 13, 5, hit=True)]
    assert board.checkers == Pair(side_of({5: 1}), side_of({25: 1, 21: 2}))


def test_of_two_people_who_grab_one_checker_one_gets_it():
    board, grab = Board(), Place(colour="white", source=13, target=9, count=5)
    board.do(grab)
    for late in (grab, Place(colour="white", source=2, target=3, count=0)):
        with refusal("checker_gone"):
            board.do(late)


@pytest.mark.parametrize(("loser", "kind"), [({24: 14}, "normal"), ({18: 15}, "gammon"), ({25: 15}, "backgammon")])
def test_the_last_checker_off_announces_the_win(loser, kind):
    board = Board({2: 2}, loser)
    assert len(board.place("white", 2, 0)) == 1
    assert board.place("white", 2, 0)[1] == e.Won(HOST, "white", kind)
    board.do(Undo())
    assert board.state.layout.win() is None


def test_each_die_is_thrown_alone_until_they_are_linked():
    board = Board()
    (first,), (second,) = board.do(Throw(die=0)), board.do(Throw(die=1))
    assert (first.faces[1], second.faces[0]) == (None, None)
    assert board.state.layout.faces == (first.faces[0], second.faces[1])
    board.do(Link(linked=True))
    assert all(board.do(Throw(die=1))[0].faces)


def test_undoing_a_throw_does_not_bring_the_same_throw_again():
    board, faces = Board(), set()
    for _ in range(60):
        faces.add(board.do(Throw(die=0))[0].faces[0])
        board.do(Undo())
    assert faces == {1, 2, 3, 4, 5, 6}


def test_undo_takes_back_anything_setup_included():
    board, layouts = Board({13: 1}, {20: 1}), []
    hit = Place(colour="white", source=13, target=5, count=1)
    for command in (
        hit,
        Adjust(cube=4, owner="orange"),
        Throw(die=0),
        SetUp(),
        LoadPosition(Situation(dice=(6, 1), length=7)),
    ):
        layouts.append(board.state.layout)
        board.do(command)
    assert layouts[-1] == Layout(Situation())
    for layout in reversed(layouts):
        board.do(Undo())
        assert board.state.layout == layout
    with refusal("nothing_to_undo"):
        board.do(Undo())


@pytest.mark.parametrize("command", [Undo, SetUp])
def test_undo_and_setup_can_be_tied_to_the_board_that_was_seen(command):
    board = Board()
    board.do(Throw(die=0))
    with refusal("stale_seq"):
        board.do(command(if_seq=board.state.seq + 1))
    assert len(board.do(command(if_seq=board.state.seq))) == 1


def test_only_so_many_changes_are_kept_for_undo():
    board = Board()
    for _ in range(UNDO_DEPTH + 5):
        board.do(Throw(die=0))
    assert len(board.state.reversals) == 100


def test_a_full_undo_stack_leaves_the_snapshot_within_one_page_of_the_database():
    board = Board()
    for _ in range(UNDO_DEPTH // 4):
        board.place("white", 13, 9)
        board.do(Throw(die=0))
        board.do(Adjust(turn=other(board.state.layout.situation.turn)))
        board.place("white", 9, 13)
    assert len(board.state.reversals) == UNDO_DEPTH
    assert len(codec.encode(board.state)) < 4000


def test_a_snapshot_with_whole_layouts_keeps_its_undo():
    board, layouts = Board({2: 2}, {6: 15}), []
    for command in (
        Throw(die=0),
        *(Place(colour="white", source=2, target=0, count=count) for count in (2, 1)),
        Place(colour="orange", source=6, target=0, count=15),
        Adjust(length=5, score=(4, 1), crawford=True, cube=2, owner="orange"),
        SetUp(),
    ):
        layouts.append(board.state.layout)
        board.do(command)
    board.state = codec.decode_state(codec.encode(replace(board.state, reversals=(), history=tuple(layouts))), 1)
    assert board.state.history == ()
    for layout in reversed(layouts):
        board.do(Undo())
        assert board.state.layout == layout


def test_adjusting_changes_only_what_is_named():
    board = Board()
    board.do(Adjust(length=7, score=(6, 2), crawford=True, faces=(3, None)))
    board.do(Adjust(turn="orange"))
    assert board.state.layout == Layout(Situation(length=7, score=Pair(6, 2), crawford=True, turn="orange"), (3, None))
    with refusal("bad_score"):
        board.do(Adjust(length=5))


def test_a_crawford_game_needs_a_player_one_point_from_winning():
    board = Board()
    with refusal("bad_score"):
        board.do(Adjust(length=7, crawford=True))
    board.do(Adjust(length=7, score=(6, 2), crawford=True))
    board.do(Adjust(length=9))
    assert not board.state.layout.situation.crawford


def test_only_the_seated_and_those_whom_the_host_permits_may_move():
    board = Board()
    board.do(SIT, FRIEND)
    board.place("white", 13, 9, FRIEND)
    for player, command, code in [
        (SPECTATOR, Undo(), "not_your_seat"),
        (SPECTATOR, Leave(), "not_your_seat"),
        (SPECTATOR, SIT, "seat_taken"),
        (HOST, SIT, "already_seated"),
        (FRIEND, Permit(player=SPECTATOR, allowed=True), "not_the_host"),
    ]:
        with refusal(code):
            board.do(command, player)
    board.do(Permit(player=SPECTATOR, allowed=True))
    board.place("orange", 13, 9, SPECTATOR)
    board.do(Permit(player=SPECTATOR, allowed=False))
    board.do(Leave(), FRIEND)
    assert not any(map(board.state.may_move, (FRIEND, SPECTATOR)))
    board.do(Leave())
    with refusal("not_playing"):
        board.do(Undo())


PLACES = st.tuples(st.sampled_from(SEATS), st.integers(0, 14), st.integers(0, 25))
OTHERS = st.sampled_from([Undo(), SetUp(), Throw(die=0), Throw(die=1), Link(linked=True), Adjust(cube=2), SIT])


@settings(max_examples=50)
@given(st.lists(st.one_of(PLACES, PLACES, OTHERS), min_size=20, max_size=60))
def test_no_checker_is_lost_or_doubled_and_the_snapshot_equals_its_events(commands):
    board = Board()
    for command in commands:
        with suppress(Refusal):
            if type(command) is tuple:
                colour, checker, target = command
                points = [point for point, count in enumerate(board.checkers[colour]) for _ in range(count)]
                board.place(colour, points[checker], target)
            else:
                board.do(command, FRIEND if command is SIT else HOST)
        assert Position.of(board.checkers, "white").flaw() is None
    first, *later = (codec.decode_events(codec.encode(change), codec.FORMAT) for change in board.changes)
    replayed = codec.first_state("board", board.state.secret, first)
    for change in later:
        replayed = codec.next_state(replayed, change)
    assert replayed == board.state == codec.decode_state(codec.encode(board.state), codec.FORMAT)


def test_a_win_keeps_its_kind_until_the_winner_puts_a_checker_back():
    board = Board({1: 1}, {24: 1, 6: 14})
    board.place("white", 1, 0)
    board.place("orange", 24, 0)
    board.do(Adjust(cube=2))
    board.do(Throw(die=0))
    for _ in range(14):
        assert board.state.layout.win() == ("white", "backgammon")
        assert len(board.place("orange", 6, 0)) == 1
    board.place("orange", 0, 6)
    board.place("white", 0, 1)
    assert board.state.layout.win() is None
    assert board.place("white", 1, 0)[-1] == e.Won(HOST, "white", "normal")
    assert board.state.layout.win() == ("white", "normal")


def test_a_win_that_was_laid_out_keeps_its_kind_too():
    board = Board({0: 15}, {6: 15})
    board.place("orange", 6, 0)
    assert board.state.layout.win() == ("white", "gammon")


def test_a_new_length_brings_the_cube_back_and_keeps_any_other_limit():
    board = Board({6: 15}, {6: 15})
    board.do(Adjust(length=1, max_cube=1))
    board.do(Adjust(length=1, turn="orange"))
    assert board.state.layout.situation.max_cube == 1
    board.do(Adjust(length=7))
    assert board.state.layout.situation.max_cube == 4096
    board.do(Adjust(max_cube=64))
    board.do(Adjust(length=0))
    assert board.state.layout.situation.max_cube == 64

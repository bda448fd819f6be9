"""One small file for each thing that an SGF may hold."""

import pytest

from barpoint.formats.record import Double, Drop, Take, Turn
from barpoint.rules.seats import Pair
from tests.formats.matches import only_game, read, sgf
from tests.support.match_files import read_match
from tests.support.positions import position

OPENING = ";B[41lpab];W[31hefe]"
TURNS = (Turn("orange", (4, 1), ((13, 9), (24, 23))), Turn("white", (3, 1), ((8, 5), (6, 5))))


def test_letters_count_from_whites_side():
    match = read(sgf(OPENING))
    assert (match.players, match.length, match.games[0].actions) == (Pair("Ann", "Bob"), 7, TURNS)


def test_bar_off_and_no_move():
    game = only_game(sgf(";AE[a:y]AW[y]AB[s][s][x];W[66];B[61szxz];W[21ywwv]"))
    assert game.start == position({25: 1}, {19: 2, 24: 1}).board("white")
    assert [turn.steps for turn in game.actions] == [(), ((6, 0), (1, 0)), ((25, 23), (23, 22))]


@pytest.mark.parametrize(("result", "points"), [("B+2R", 2), ("b+2", 2), ("B+Resign", 1)])
def test_a_resignation(result, points):
    game = only_game(sgf(OPENING, f"RE[{result}]"))
    assert (game.winner, game.points, game.resigned) == ("orange", points, True)


def test_a_beaver_is_a_second_double():
    moves = f"{OPENING};B[double];W[double];B[take];B[21lnab];W[double];B[drop]"
    match = read(sgf(moves, "RE[W+4]", "[length:0]"))
    cube = [action for action in match.games[0].actions if not isinstance(action, Turn)]
    assert cube == [Double("orange"), Double("white"), Take("orange"), Double("white"), Drop("orange")]
    assert (match.beavers, match.games[0].points) == (True, 4)


def test_dice_count_as_a_roll_only_when_no_move_repeats_them():
    game = only_game(sgf(";PL[B]DI[41];B[41lpab];PL[W]DI[31];W[31hefe];PL[B]DI[65]", "RE[W+1R]"))
    assert game.actions == (*TURNS, Turn("orange", (6, 5), None))


@pytest.mark.parametrize(("rules", "crawford"), [("Crawford:CrawfordGame", True), ("Crawford", False)])
def test_crawford_game(rules, crawford):
    assert only_game(sgf(OPENING, f"RU[{rules}]", "[length:7][game:4][ws:6][bs:2]")).crawford is crawford


def test_money_rules():
    match = read(sgf(OPENING, "RU[NoCube:Jacoby]", "[length:0]"))
    assert (match.max_cube, match.jacoby) == (1, True)


@pytest.mark.parametrize(
    "moves",
    [
        ";B[41lpab]A[0][lpab E ver 3 0.5 0.1]DA[E ver 3 2C]LU[-0.01]BM[2];W[31hefe]C[Why (not;W[11\\])?\n Game 2\n]",
        ";B[41lpab](;W[31hefe])(;W[31xuxw](;B[double])(;B[66]))",
        " ; Black [41lpab]\n\n;\tW[31he\\\nfe] ",
    ],
)
def test_analysis_variations_and_spacing_are_skipped(moves):
    assert only_game(sgf(moves)).actions == TURNS


def test_names_are_unescaped_and_decoded_as_the_file_says():
    assert read_match("(;FF[4]GM[6]CA[KOI8-R]PW[Иван]PB[a\\]b\\\\])".encode("koi8-r")).players == Pair("Иван", "a]b\\")

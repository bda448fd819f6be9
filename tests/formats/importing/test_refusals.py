"""A file that cannot be read gets the line and the cause."""

import pickle

import pytest

from barpoint.formats.errors import UnreadableFile
from barpoint.formats.read import MAX_FILE_BYTES
from barpoint.languages.language import ENGLISH, Language
from tests.formats.matches import OPENING_ROW, game_text, mat, set_up, sgf
from tests.support.match_files import read_match

WON = mat(OPENING_ROW, "      Wins 1 point")
DOUBLE_TAKE = "  2)  Doubles => 2                Takes"
LAST_CHECKER = set_up({1: 1}, {19: 15})
DANCES = "".join(f"{row}) 66: 66:\n" for row in range(1, 10_002))
CLOSED_OUT = set_up({25: 1, 6: 2}, {0: 1, 19: 2})


class Marking(Language):
    def wording(self, message, context=None):
        return f"<{message}>"


REFUSED = [
    ("Dear diary\n", 1, "not a .mat, .txt or .sgf match file"),
    ("7 point match\n", 1, "no game follows"),
    (game_text(OPENING_ROW), 4, "7 point match"),
    (WON.replace("Game 1", "Gxme 1") + game_text(number=2, score=(1, 0)), 5, "Game 1"),
    (WON + game_text(OPENING_ROW, number=2, score=(1, 0)).replace("Game", "Gxme"), 9, "a game begins here"),
    ("7 point match\nGame 1\n", 2, "score is missing"),
    (f"7 point match\nGame 1\n{OPENING_ROW}", 3, "should be the score"),
    (mat(length="9" * 900), 1, "at most 99 points"),
    (mat(tags='; [Variation "Gioul"]\n'), 1, "Gioul"),
    (WON + WON, 7, "second match"),
    (mat(OPENING_ROW, "  2) banana"), 6, "“banana” is not a roll"),
    (mat(OPENING_ROW, "  2) 71: 13/6 6/5"), 6, "not a roll"),
    (mat(OPENING_ROW, "  2) 21: 26/24 6/5"), 6, "not a roll"),
    (mat(OPENING_ROW, "  2) 21: 13/10 21: 13/10 21: 13/10"), 6, "one cell for each player"),
    (mat(OPENING_ROW, "  2) 21: 13/12(4) 6/5(4) 8/7"), 6, "this many moves"),
    (mat(OPENING_ROW, "  3) 21: 13/10"), 6, "row 2 should come next"),
    (mat(OPENING_ROW, OPENING_ROW), 6, "row 2 should come next"),
    (mat("  1) 31: 8/5 6/5", "  2) 21: 13/10      21: 13/10"), 6, "Bob's turn"),
    (mat(OPENING_ROW, "  2) 21: 13/10", "  3) 21: 13/10      21: 13/10"), 7, "Bob's turn"),
    (mat(OPENING_ROW, "  2) 21: 10/8 6/5  21: 13/10"), 6, "10/8 is impossible: the player has no checker"),
    (mat(OPENING_ROW, "  2) 21: 13/12 6/4  21: 13/10"), 6, "13/12 is impossible: the opponent holds"),
    (mat(set_up({24: 2}, {18: 1, 19: 1}), "  1) 65: 24/13  21: 6/5 6/4"), 6, "does not say which"),
    (mat(OPENING_ROW, "  2) 21: ???      21: 13/10"), 6, "left out"),
    (mat(*(f"{row}) 21:  21:" for row in range(1, 6))), 8, "too many plays"),
    ("0 point match\n" + "Game 1\nA : 0 B : 0\n1) 21: 8/4 21: 8/4\n" * 51, 153, "too many of the file's plays"),
    (mat("  1)  Doubles => 2     Takes"), 5, "before the opening roll"),
    (mat(OPENING_ROW, "  2)  Takes"), 6, "no double to take"),
    (mat(OPENING_ROW, "  2)  Doubles => 4"), 6, "to 2, not 4"),
    (mat(OPENING_ROW, "  2)  Doubles => 2     21: 13/10"), 6, "neither taken nor dropped"),
    (mat(OPENING_ROW, DOUBLE_TAKE, "  3)  Doubles => 4"), 7, "opponent owns the cube"),
    (mat(OPENING_ROW, *(f"{row}) Doubles Beavers" for row in range(2, 9))), 12, "no higher than 4096"),
    (mat(OPENING_ROW, "  2) Doubles Drops", "  3) 21: 13/10"), 7, "Ann has already won"),
    (WON + "  2) Doubles Drops", 7, "after the game's result"),
    (WON + "      Wins 2 points", 7, "already has a result"),
    (mat(OPENING_ROW, "  2) Doubles Drops", "   Wins 2 points"), 7, "worth 1, not 2"),
    (mat(LAST_CHECKER, "  1) 21: 1/0", "      Wins 1 point"), 7, "worth 2, not 1"),
    ("1 point match\nGame 1\nAnn : 0 Bob : 0\nWins 1 point", 4, "does not show who won"),
    (WON + game_text(number=2, score=(0, 1)), 9, "given as 0-1, but the games so far make it 1-0"),
    (WON + game_text(number=2, score=(1, 0)).replace("Bob", "Cat").replace("Ann", "Dan"), 9, "did not play the first"),
    (mat(OPENING_ROW, score=(7, 0)), 4, "over at 7-0"),
    (mat(OPENING_ROW, LAST_CHECKER), 6, "changed by hand"),
    (mat(LAST_CHECKER.replace("/0", "/x")), 5, "no cube shows “x”"),
    (mat("; Set Pos=abc/0"), 5, "starting position cannot be read"),
    (mat(CLOSED_OUT) + DANCES, 10_006, "more than 20,000 turns"),
    ("0 point match\n" + "Game 1\nA : 0 B : 0\n" * 1001, 2003, "more than 1,000 games"),
    (mat("  1) " + "8/5 " * 1_000_000), 5, "not a roll"),
    (mat("  1) 31: 8/5 6/5" + " " * 1_000_000 + "42: 8/4 6/4"), 5, "not a roll"),
    ("(;FF[4]GM[1]SZ[19];B[qd])", 1, "not backgammon"),
    (sgf(";W[31hefe]")[:-2], 2, "closing bracket"),
    (sgf(";W[31hefe]")[1:] + sgf(""), 1, "that opens this game"),
    (sgf(";W[31hefe"), 2, "closing ] is missing"),
    (sgf(";W[31hefe]") + "\n)", 4, "outside any game"),
    (sgf(";W[31hefe]B[41lpab]"), 2, "semicolon is missing"),
    (sgf(";W[31hef]"), 2, "not a move"),
    (sgf(";W[31hefe]\n;W[21xvxw]"), 3, "Bob's turn"),
    (sgf(";W[31hefe];B[double];W[drop]", "RE[W+1]"), 1, "Bob won"),
    (sgf("", "RE[lots]"), 1, "not a result"),
    (sgf("", "CV[3]"), 1, "no cube shows “3”"),
    (sgf(";W[31hefe];CV[2]"), 2, "cube is changed by hand"),
    (sgf("", "SU[Hyper]"), 1, "Hypergammon only from"),
    (sgf(";AW[a]"), 2, "starting position is impossible"),
    (sgf("", info=f"[length:7][ws:{'9' * 900}]"), 1, "not a score"),
    (sgf("", info="[a]" * 1_000_000), 1, "absurdly long"),
    (sgf("") + sgf("", info="[length:5]"), 3, "another length"),
    (sgf("(;" * 1_000_000), 2, "nested more than 200 deep"),
    ("(" * 1_000_000, 1, "nested more than 200 deep"),
    (sgf(";" * 1_000_000), 2, "far more in it"),
    (WON + "\0\1\2", 7, "binary data"),
]


@pytest.mark.parametrize(("text", "line", "cause"), REFUSED, ids=[cause for _, _, cause in REFUSED])
def test_the_line_and_the_cause(text, line, cause):
    with pytest.raises(UnreadableFile) as refusal:
        read_match(text.encode())
    assert str(refusal.value).startswith(f"Line {line}: ")
    assert cause in str(refusal.value)
    assert len(str(refusal.value)) < 200
    from_a_worker = pickle.loads(pickle.dumps(refusal.value))
    assert Marking("marked").say(from_a_worker.detail).startswith(f"<Line {ENGLISH.figure(line)}: <")


WHOLE_FILES = {
    "zip archive": b"PK\x03\x04",
    "empty": b" \r\n",
    "over 5 MB": WON.encode().ljust(MAX_FILE_BYTES + 1),
    "100,000 lines": b"x\n" * 2_000_000,
    "Line 6": WON.encode("utf-16")[:-1],
}


@pytest.mark.parametrize("cause", WHOLE_FILES)
def test_files_that_are_no_text_of_a_match(cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_match(WHOLE_FILES[cause])


def test_a_message_carries_no_terminal_codes():
    with pytest.raises(UnreadableFile) as refusal:
        read_match(mat("  1) \x1b[2J").encode())
    assert str(refusal.value).isprintable()

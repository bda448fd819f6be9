"""What is assumed or left out so that a match can be kept, and the note that says so."""

import pytest
from msgspec import json

from barpoint.formats.errors import UnreadableFile
from barpoint.formats.record import MatchRecord, Turn, notes_of, walk
from barpoint.formats.write import write_match
from barpoint.rules.seats import Pair
from barpoint.rules.variants import NACKGAMMON
from tests.formats.importing.test_refusals import Marking
from tests.formats.matches import OPENING_ROW, game_text, mat, only_game, read, set_up, sgf

RIGHT = " " * 33
WINS = "      Wins 1 point"
WON = mat(OPENING_ROW, WINS)
GALAXY = '; [Site "BackgammonGalaxy"]\n'
OPENING = ";W[31hefe];B[42qusu]"


def noted(text, words):
    """The match, which has this one note, and whose games survive both formats."""
    match = read(text)
    (note,) = notes_of(match)
    assert words in note
    for suffix in ("mat", "sgf"):
        assert read(write_match(match, suffix)).games == match.games
    return match


@pytest.mark.parametrize("length", [2, 4, 8, 16])
def test_galaxys_money_game(length):
    match = noted(mat(set_up({1: 1}, {19: 15}), "  1) 21: 1/0", WINS, length=length, tags=GALAXY), "money play")
    assert (match.length, match.jacoby, match.games[0].points) == (0, True, 1)


@pytest.mark.parametrize(
    "text",
    [
        mat(OPENING_ROW, WINS, length=16),
        mat(OPENING_ROW, WINS, length=5, tags=GALAXY),
        mat(OPENING_ROW, length=4, tags=GALAXY),
        mat(OPENING_ROW, WINS, length=4, tags=GALAXY, score=(1, 0)),
        mat(OPENING_ROW, WINS + " and the match", length=4, tags=GALAXY),
        mat(OPENING_ROW, "      Wins 2 points", length=2, tags=GALAXY),
        mat(OPENING_ROW, WINS, length=4, tags=GALAXY) + game_text(number=2, score=(1, 0)),
    ],
)
def test_a_real_match_is_not_taken_for_money(text):
    assert (read(text).length > 0, read(text).notes) == (True, ())


def test_blank_bear_off_rolls():
    rows = set_up({6: 1, 2: 2, 1: 1}, {19: 2}), "  1) 21:                 21: 6/4 6/5", "  2) 62:", WINS
    (game,) = noted(mat(*rows), "bear off").games
    assert (sorted(game.actions[0].steps), game.resigned) == ([(1, 0), (2, 0)], False)


@pytest.mark.parametrize(
    ("play", "words"),
    [
        ("64: 24/18", "not finished"),
        ("44: 24/16", "not finished"),
        ("64: Cannot Move", "not finished"),
        ("64: 17/13 16/10", "Line 6: 17/13 is impossible"),
    ],
)
def test_a_last_play_is_left_out(play, words):
    (game,) = noted(mat(OPENING_ROW, f"  2) {play:27} Wins 1 point"), words).games
    assert (game.actions[-1].steps, game.actions[-1].illegal, game.winner) == (None, False, "orange")


def test_a_file_that_stops_within_a_play():
    assert noted(mat(OPENING_ROW, "  2) 21: 24/2").rstrip(), "not finished").games[0].actions[-1].steps is None


def test_a_roll_after_the_end():
    (game,) = noted(mat(set_up({1: 1}, {19: 2}), "  1) 21: 1/0          65:", WINS), "after the end").games
    assert len(game.actions) == 1


@pytest.mark.parametrize(
    ("line", "winner"), [("Annie : 1       Bob : 0", "white"), ("Bob : 0      Annie : 1", "orange")]
)
def test_a_changed_name(line, winner):
    match = noted(f"{WON} Game 2\n {line}\n{OPENING_ROW}\n{WINS}\n", "“Annie” is taken to be “Ann”")
    assert (match.players, match.games[1].score, match.games[1].winner) == (Pair("Ann", "Bob"), Pair(1, 0), winner)


def test_missing_games_give_no_points_to_the_game_before():
    match = noted(mat(OPENING_ROW) + game_text(OPENING_ROW, number=4, score=(3, 0)), "from 0-0 to 3-0")
    assert [(game.score, game.winner) for game in match.games] == [(Pair(0, 0), None), (Pair(3, 0), None)]


def test_missing_first_games_and_a_crawford_game_that_may_be_among_them():
    missing, crawford = notes_of(read("7 point match" + game_text(OPENING_ROW, number=5, score=(6, 2))))
    assert ("0-0 to 6-2" in missing, "Crawford" in crawford) == (True, True)


@pytest.mark.parametrize("row", ["  2) banana", "  2) 21: 10/8 6/5      21: 13/10", "  9) 21: 13/10", "  2)  Takes"])
def test_a_flawed_game_keeps_its_beginning_and_its_result(row):
    text = mat(OPENING_ROW, row, "  3) 21: 13/10", f"{RIGHT}Wins 2 points")
    first, second = noted(text + game_text(OPENING_ROW, number=2, score=(0, 2)), "left out. Line 6: ").games
    assert (len(first.actions), first.winner, first.points, len(second.actions)) == (2, "orange", 2, 2)


def test_a_win_beside_unknown_words_is_kept():
    last = game_text(OPENING_ROW, "  2) Aufgabe          Wins 2 points", number=2, score=(1, 0))
    game = noted(WON + last, "“Aufgabe").games[1]
    assert (game.winner, game.points) == ("orange", 2)


def test_a_mostly_flawed_file_is_refused():
    flawed = (game_text(OPENING_ROW, "  2) banana", number=number, score=(1, 0)) for number in (2, 3))
    with pytest.raises(UnreadableFile, match="Line 11: “banana”"):
        read(WON + "".join(flawed))


def test_the_next_score_settles_a_result_that_the_board_contradicts():
    text = mat(OPENING_ROW, "  2) Doubles Drops", "      Wins 2 points") + game_text(
        OPENING_ROW, number=2, score=(1, 0)
    )
    assert read(text).games[0].points == 1
    assert "worth 1, not 2" in notes_of(read(text))[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (mat(OPENING_ROW, "  5)  Wins 1 point"), "Moves may be missing"),
        (mat(OPENING_ROW, "      Wins 5 points", length=0), "cannot make them"),
        ("1 point match\nGame 1\nAnn : 0 Bob : 0\n1) 31: 8/5 6/5 42: 8/4 6/4\nWins 1 point\n", "Ann is taken to have"),
        (sgf(OPENING, info="[ws:0]"), "no match length"),
    ],
)
def test_other_assumptions(text, words):
    noted(text, words)


@pytest.mark.parametrize(
    ("text", "owner"),
    [
        (sgf(f";CV[2];CP[w]{OPENING};W[double];B[drop]", "RE[W+2]"), "white"),
        (sgf(f"{OPENING};W[double];B[drop]", "CV[2]CO[c]RE[W+2]"), None),
        (sgf(f";B[double];W[take]{OPENING};W[double];B[drop]"), "white"),
        (mat(OPENING_ROW, "  2) Doubles => 4     Drops", "      Wins 2 points"), None),
        (mat(set_up({1: 1}, {19: 2}), "  1) 21: 1/0", "      Wins 2 points", length=0), None),
        (mat(set_up({1: 1}, {19: 2}).replace("/0", "/1"), "  1) 21: 1/0"), "orange"),
    ],
)
def test_a_cube_turned_at_the_start(text, owner):
    match = noted(text, "cube on 2")
    situation, _ = next(walk(match, match.games[0]))
    assert (situation.cube, situation.owner, match.games[0].points) == (2, owner, 2)


@pytest.mark.parametrize("suffix", ["mat", "sgf"])
def test_a_game_played_on_from_the_opening_position_may_begin_with_a_double(suffix):
    match = read(mat("; Set Pos=-b----E-C---eE---c-e----B-/0", "  1) Doubles     Takes", "  2) 33: 8/5(2) 6/3(2)"))
    assert (len(match.games[0].actions), match.games[0].cube) == (3, 1)
    assert read(write_match(match, suffix)) == match


def test_an_sgf_with_no_rules_has_no_crawford_game():
    assert not noted(sgf(OPENING, info="[length:3][ws:2][bs:0]"), "no rules").games[0].crawford


def test_gibbons_resignations():
    game = only_game(sgf(f"{OPENING};B[resign:1];W[reject];PL[W]DI[65];B[resign:2];W[accept]"))
    assert (game.actions[2:], game.winner, game.points) == ((Turn("white", (6, 5), None),), "white", 2)


def test_playstrategys_empty_turn_open_result_and_variant():
    game = only_game(sgf(";W[];B[42qusu]", "RE[*]SU[Nackgammon]"))
    assert (len(game.actions), game.winner, game.start) == (1, None, NACKGAMMON.start)


def test_notes_are_stored_translatable_and_limited():
    games = (game_text(OPENING_ROW, "  2) 21: 10/8 6/5", number=number) for number in range(1, 61))
    notes = notes_of(json.decode(json.encode(read("0 point match" + "".join(games))), type=MatchRecord))
    assert Marking("marked").say(notes[0]).startswith("<Game 1: <The last play is left out. <Line 5: <10/8")
    assert (len(notes), notes[-1]) == (51, "10 more notes are not shown.")


BORNE_OFF = (set_up({1: 1}, {24: 1}), "  1) 21: 1/0                      Wins 1 point")
DROPPED = (OPENING_ROW, "  2)  Doubles => 2                Drops", f"{RIGHT}Wins 1 point")


@pytest.mark.parametrize("rows", [BORNE_OFF, DROPPED])
def test_wins_and_the_next_score_together_overrule_the_moves(rows):
    match = noted(mat(*rows) + game_text(OPENING_ROW, number=2, score=(0, 1)), "give the game to Bob")
    assert (match.games[0].winner, match.games[0].points, match.games[0].resigned) == ("orange", 1, False)


@pytest.mark.parametrize("rows", [BORNE_OFF, DROPPED])
def test_neither_does_alone(rows):
    match = read(mat(*rows) + game_text(OPENING_ROW, number=2, score=(1, 0)))
    assert (match.games[0].winner, match.notes) == ("white", ())
    with pytest.raises(UnreadableFile, match="make it 1-0"):
        read(mat(*DROPPED[:2], WINS) + game_text(OPENING_ROW, number=2, score=(0, 1)))


@pytest.mark.parametrize("name", ["Ann", "Ann Lee 2", "13 Zoë", "1985", "42"])
@pytest.mark.parametrize("cell", ["{} : 0                  ", "{}: 0 ", "{} : 0\t", "Bob : 0   "])
def test_a_score_left_in_the_first_cell_is_passed_over(name, cell):
    def game(first):
        return read(mat(f"  1) {first}42: 8/4 6/4", "  2) 31: 8/5 6/5").replace("Ann :", f"{name} :", 1))

    assert game(cell.format(name)) == game(RIGHT)
    assert [turn.seat for turn in game(RIGHT).games[0].actions] == ["orange", "white"]


def test_money_play_headed_0_0_throughout_has_no_games_missing():
    match = read(mat(OPENING_ROW, WINS, length=0) + game_text(OPENING_ROW, WINS, number=2))
    assert ([game.winner for game in match.games], match.notes) == (["white", "white"], ())
    assert "Game 2" in write_match(match, "mat")

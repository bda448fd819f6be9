"""Replaying a draft: whole matches, corrections, and what is marked."""

from random import Random

import pytest
from msgspec.structs import replace

from barpoint.formats.draft import Draft, DraftEntry, DraftTerms, first_flaw, match_of, replay
from barpoint.formats.read import read_file
from barpoint.formats.write import write_match
from barpoint.rules.heuristic import plain_play, plainest_first
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import Position
from barpoint.rules.seats import Pair

DOUBLE, TAKE, BEAVER, PASS = (DraftEntry(each) for each in ("double", "take", "beaver", "pass"))


def roll(dice, *steps, stands=False):
    return DraftEntry("roll", divmod(dice, 10), steps or None, stands)


def resigns(seat, kind="normal"):
    return DraftEntry("resign", seat=seat, kind=kind)


OPENING = roll(31, (8, 5), (6, 5))
GAME = OPENING, roll(65, (24, 18), (18, 13)), roll(42, (8, 4), (6, 4)), roll(61, (13, 7), (8, 7)), roll(21, (13, 10))


def terms(length=5, **more):
    return DraftTerms(players=Pair("Ann", "Bo"), length=length, **more)


def played(*games, **more):
    return replay(Draft(terms(**more), games))


def marks(*entries, **more):
    return [line.misfit and line.misfit.kind for line in played(entries, **more)[0].lines]


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_game_with_forced_plays_left_out_reads_back_from_its_file(seed):
    dice, entries, filled = Random(seed), (OPENING,), 0
    while not (game := played(entries)[0]).record.winner:
        thrown, position = (dice.randint(1, 6), dice.randint(1, 6)), Position.of(game.end.situation.board, game.end.due)
        plays = plainest_first(position, thrown)
        assert sorted(plays) == sorted(legal_plays(position, thrown))
        assert not plays or plays[0] == plain_play(position, thrown)
        filled += len(plays) < 2
        entries += (DraftEntry("roll", thrown, plays[0].steps if len(plays) > 1 else None),)
    assert filled
    assert first_flaw(played(entries)) is None
    match = match_of(terms(), played(entries))
    (again,) = read_file(write_match(match, "mat").encode(), "").games
    assert (again.winner, again.points, len(again.actions)) == (game.record.winner, game.record.points, len(entries))


def test_the_higher_die_of_the_opening_roll_starts():
    assert [line.seat for line in played(GAME[:2])[0].lines] == ["white", "orange"]
    assert [line.seat for line in played((replace(OPENING, dice=(1, 3)), GAME[1]))[0].lines] == ["orange", "white"]
    assert marks(roll(33, (8, 5), (8, 5), (6, 3), (6, 3))) == ["out_of_place"]


def test_a_correction_marks_only_what_no_longer_fits():
    later = GAME[1], roll(21, (5, 3), (5, 4)), GAME[3], roll(62, (24, 22), (13, 7))
    assert marks(OPENING, *later) == [None] * 5
    assert marks(roll(31, (24, 20)), *later) == [None, None, "impossible", None, None]
    assert marks(roll(31), *later[:1]) == ["unchosen", None]


def test_inserting_a_missed_turn_gives_the_later_ones_back_to_their_owners():
    onward = roll(21, (5, 3), (5, 4))
    assert marks(OPENING, onward) == [None, "impossible"]
    assert marks(OPENING, GAME[1], onward) == [None] * 3


def test_an_illegal_play_is_marked_until_it_stands():
    wrong = roll(65, (24, 14))
    assert marks(OPENING, wrong) == [None, "illegal"]
    assert first_flaw(played((OPENING, wrong))) == "Game 1, line 2: This play is not legal with this roll."
    (game,) = played((OPENING, replace(wrong, stands=True)))
    assert (first_flaw([game]), game.record.actions[1].illegal, game.end.situation.board.orange[14]) == (None, True, 1)
    assert marks(OPENING, roll(65, (24, 19), stands=True)) == [None, "impossible"]


def test_cube_actions_out_of_place_are_marked():
    assert marks(DOUBLE, OPENING, TAKE) == ["out_of_place", None, "out_of_place"]
    assert marks(OPENING, DOUBLE, *GAME[1:3]) == [None, None, "out_of_place", None]
    assert marks(OPENING, DOUBLE, TAKE, DOUBLE) == [None, None, None, "out_of_place"]
    assert marks(OPENING, DOUBLE, BEAVER) == [None, None, "out_of_place"]
    assert marks(OPENING, DOUBLE, PASS, GAME[1]) == [None, None, None, "out_of_place"]


def test_the_score_the_crawford_game_and_the_end_follow_from_the_games():
    first, second = (OPENING, DOUBLE, TAKE, resigns("orange", "gammon")), (OPENING, roll(65), resigns("white"))
    games = played(first, second, (OPENING, resigns("orange")))
    assert [(each.record.score, each.record.crawford) for each in games] == [
        (Pair(0, 0), False),
        (Pair(4, 0), True),
        (Pair(4, 1), False),
    ]
    assert (first_flaw(games), match_of(terms(), games).winner) == (None, "white")
    assert "double" not in played(first, (OPENING,))[1].end.possible
    assert "double" in played(first, (OPENING,), crawford=False)[1].end.possible
    assert "match is already over" in first_flaw(played(first, second, length=3))
    assert "Game 1 has no end" in first_flaw(played(GAME, second))


def test_a_money_session_has_beavers_and_the_jacoby_rule_and_no_end():
    gammon = resigns("white", "gammon")
    games = played((OPENING, gammon), (OPENING, DOUBLE, BEAVER, gammon), length=0, jacoby=True, beavers=True)
    assert [each.record.points for each in games] == [1, 8, None]


@pytest.mark.parametrize("crawford", [True, False])
def test_a_match_may_start_at_any_score_before_or_after_the_crawford_game(crawford):
    games = played((OPENING, resigns("white")), score=Pair(4, 2), crawford=crawford)
    assert [(game.record.score, game.record.crawford) for game in games] == [
        (Pair(4, 2), crawford),
        (Pair(4, 3), False),
    ]
    assert ("double" in games[0].lines[1].before.possible) != crawford


@pytest.mark.parametrize("form", ["mat", "sgf"])
def test_a_resigned_match_ends_whatever_the_score_and_its_file_says_so(form):
    resigned = OPENING, replace(resigns("white"), whole_match=True)
    (game,) = played(resigned, score=Pair(2, 1))
    match = match_of(terms(), [game])
    again = read_file(write_match(match, form).encode(), "")
    assert (again.winner, again.forfeit, again.games[0].score) == ("orange", "resigned", Pair(2, 1))
    assert "already over" in first_flaw(played(resigned, GAME))
    assert match_of(terms(1), played(resigned, length=1)).forfeit is None
    assert not played(resigned, length=0)[0].match_over

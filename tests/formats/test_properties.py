"""Written files read back equal, however they are saved; mangled ones give the clear error or a sound match."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from barpoint.formats.errors import UnreadableFile
from barpoint.formats.ids import xg_letters
from barpoint.formats.importing.written_play import forced_play
from barpoint.formats.names import plain_name
from barpoint.formats.record import Turn, notes_of, walk
from barpoint.formats.write import write_match
from barpoint.rules.notation import notation
from barpoint.rules.plays import check_play, legal_plays
from barpoint.rules.seats import Pair
from tests.formats.matches import mat, only_game, random_match, read
from tests.support.match_files import read_match
from tests.support.positions import random_position

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
suffixes = st.sampled_from(["mat", "sgf"])
randoms = st.integers(0, 2**32).map(Random)
names = st.text() | st.lists(st.sampled_from([*' :,;#[]\\"()\n\t0', "Game ", "1822", "é", "(;"])).map("".join)


def _columns_say_nothing_new(match):
    """Only a column can show who made a game's only roll, or who won a resigned last game out of turn."""
    return not match.games[-1].resigned and all(len(game.actions) > 1 for game in match.games)


MATCHES = [random_match(Random(seed), ("Zoë Côté", "Bob")) for seed in range(16)]
LOGICAL = [match for match in MATCHES if _columns_say_nothing_new(match)]


@seeded
@given(randoms, names, names, suffixes)
def test_a_written_match_reads_back_equal(rng, white, orange, suffix):
    match = random_match(rng, (white, orange))
    assert read(write_match(match, suffix)) == replace(match, players=Pair(plain_name(white), plain_name(orange)))


@pytest.mark.parametrize("suffix", ["mat", "sgf"])
def test_a_match_without_games_is_written_with_its_players(suffix):
    match = read(write_match(replace(MATCHES[0], games=()), suffix))
    assert (match.players, match.games[0].actions) == (MATCHES[0].players, ())


@pytest.mark.parametrize("suffix", ["mat", "sgf"])
def test_illegal_plays_and_a_missing_crawford_game_survive(suffix):
    match = read(mat("1) 31: 8/5 6/4  42: Cannot Move", "2) 21: 24/21", score=(6, 0), tags='; [Crawford "Off"]\n'))
    assert [turn.illegal for turn in match.games[0].actions] == [True, True, False]
    assert read(write_match(match, suffix)) == match


@seeded
@given(randoms)
def test_standard_notation_reads_as_the_play_it_names(rng):
    before, dice = random_position(rng), (rng.randint(1, 6), rng.randint(1, 6))
    start = f"; Set Pos={xg_letters(before.board('white'))}/0"
    for play in legal_plays(before, dice)[:12]:
        (turn,) = only_game(mat(start, f"  1) {dice[0]}{dice[1]}: {notation(before, dice, play.steps)}")).actions
        assert (before.after(turn.steps), turn.illegal) == (play.after, False)


def test_a_play_is_forced_when_it_is_the_only_one():
    rng = Random(3)
    for _ in range(1000):
        before, dice = random_position(rng, most=8), (rng.randint(1, 6), rng.randint(1, 6))
        plays = legal_plays(before, dice)
        assert forced_play(before, dice) == (plays[0] if len(plays) == 1 else None)


RESAVED = {
    **{name: lambda text, name=name: text.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: text.replace("\n", "\n \n").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "title": lambda text: f"Club final (Game 1 to 9)\nAnn : 3 Bob : 2\n====\n{text}".encode(),
    "indented": lambda text: re.sub("(?m)^", " " * 16, text).encode(),
    **{f"tabs for {n}": lambda text, n=n: text.replace(" " * n, "\t").encode() for n in (1, 2, 4, 8)},
}


@pytest.mark.parametrize("change", RESAVED)
@pytest.mark.parametrize("suffix", ["mat", "sgf"])
def test_the_same_match_saved_another_way(change, suffix):
    for match in MATCHES:
        text = write_match(match, suffix).replace("CA[UTF-8]", "CA[cp1252]" if change == "cp1252" else "CA[UTF-8]")
        assert read_match(RESAVED[change](text)) == match


@pytest.mark.parametrize("change", [str.upper, str.lower, str.title])
@pytest.mark.parametrize("suffix", ["mat", "sgf"])
def test_other_letter_case(change, suffix):
    for match in MATCHES:
        assert read(change(write_match(match, suffix))).games == match.games


@pytest.mark.parametrize("gap", [" ", "\t"])
def test_collapsed_spaces(gap):
    assert LOGICAL
    for match in LOGICAL:
        assert read(re.sub("  +", gap, write_match(match, "mat"))) == match


@settings(seeded, max_examples=600)
@given(st.sampled_from(MATCHES), suffixes, randoms, st.binary(max_size=4) | names.map(lambda n: n.encode()))
def test_a_mangled_file_is_refused_clearly_or_is_a_sound_match(match, suffix, rng, junk):
    data = write_match(match, suffix).encode()
    start, elsewhere = rng.randrange(1, len(data)), rng.randrange(len(data))
    patch = rng.choice([junk, b"", b"%d" % rng.randrange(10), data[elsewhere : elsewhere + rng.randrange(80)]])
    try:
        found = read_match(data[:start] + patch + data[start + rng.choice([0, 1, 1, 1, 3, 70, len(data)]) :])
    except UnreadableFile as refusal:
        message = str(refusal)
    else:
        assert_sound(found)
        return
    assert re.fullmatch(r"Line \d+: .{10,200}", message)


def assert_sound(match):
    for game in match.games:
        for situation, action in walk(match, game):
            assert situation.position.flaw() is None
            if isinstance(action, Turn) and action.steps is not None and not action.illegal:
                check_play(situation.position, action.dice, action.steps)
    assert replace(read(write_match(match, "sgf")), notes=match.notes) == match


@seeded
@given(st.sampled_from(LOGICAL), randoms)
def test_a_lost_row_is_never_passed_over(match, rng):
    lines = write_match(match, "mat").split("\n")
    numbered = [bool(re.match(r" *\d+\)", line)) for line in lines]
    inner_rows = [place for place in range(len(lines) - 1) if numbered[place] and numbered[place + 1]]
    del lines[rng.choice(inner_rows)]
    try:
        said = " ".join(notes_of(read("\n".join(lines))))
    except UnreadableFile as refusal:
        said = str(refusal)
    assert "should come next" in said

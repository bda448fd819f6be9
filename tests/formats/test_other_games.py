"""The text files of the games that have no .mat file."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from barpoint.errors import Invalid
from barpoint.formats.errors import UnreadableFile
from barpoint.formats.identity import fingerprint
from barpoint.formats.record import (
    Double,
    Drop,
    GameRecord,
    MatchRecord,
    Take,
    Turn,
    following,
    notes_of,
    score_after,
    start_of,
    walk,
)
from barpoint.formats.write import write_match
from barpoint.rules.notation import notation
from barpoint.rules.plays import legal_plays
from barpoint.rules.seats import SEATS, Pair, other
from barpoint.rules.situation import MAX_CUBE
from barpoint.rules.variants import VARIANTS
from tests.formats.matches import read

OTHERS = [name for name, rules in VARIANTS.items() if "match_file" not in rules.features]


def random_game(rng, match, game):
    now, actions = replace(start_of(match, game), turn=rng.choice(SEATS)), []

    def make(action):
        nonlocal now
        actions.append(action)
        now = following(now, action)

    def ended(winner, points, **more):
        return replace(game, actions=tuple(actions), winner=winner, points=points, **more)

    while True:
        mover, dice = now.turn, tuple(sorted((rng.randint(1, 6), rng.randint(1, 6)), reverse=True))
        if actions and now.may_double() and rng.random() < 0.05:
            make(Double(mover))
            if rng.random() < 0.3:
                make(Drop(other(mover)))
                return ended(mover, now.cube)
            make(Take(other(mover)))
        if rng.random() < 0.005:
            make(Turn(mover, dice, None))
            return ended(rng.choice(SEATS), now.cube, resigned=True)
        plays = legal_plays(now.position, dice, now.rules)
        make(Turn(mover, dice, rng.choice(plays).steps if plays else ()))
        if ending := now.rules.ending(now.position.flipped()):
            if not ending.winner:
                return ended(None, None, drawn=True)
            return ended(mover if ending.winner == "mover" else other(mover), now.points_for(ending.kind))


def random_match(name, seed):
    rng, rules = Random(seed), VARIANTS[name]
    cube = rules.cube != "none" and seed % 2
    length = 5 if rules.rotation else rng.choice([0, 2, 3])
    match = MatchRecord(
        players=Pair("Νίκος", "Ayşe"), length=length, games=(), max_cube=MAX_CUBE if cube else 1, variant=name
    )
    while not (match.games and match.games[-1].winner and (match.winner or not length)):
        now = rules.in_game(len(match.games) + 1)
        score = score_after(match.games[-1]) if match.games else Pair(0, 0)
        game = GameRecord(score=score, actions=(), start=now.start, variant=now.game)
        match = replace(match, games=(*match.games, random_game(rng, match, game)))
    return match


@pytest.mark.parametrize("name", OTHERS)
def test_every_played_match_reads_back_equal(name):
    for seed in range(6):
        match = random_match(name, seed)
        assert read(write_match(match, "txt")) == match


@pytest.mark.parametrize("name", OTHERS)
def test_plays_may_be_written_as_players_write_them(name):
    match = random_match(name, 7)
    faced = [pair for game in match.games for pair in walk(match, game)]
    plays = iter(
        notation(now.position, turn.dice, turn.steps, now.rules) for now, turn in faced if getattr(turn, "steps", None)
    )
    text = re.sub(r"(?<=[1-6]: )\d+/\d+\*?(?: \d+/\d+\*?)*", lambda _: next(plays), write_match(match, "txt"))
    again = read(text)
    assert [now for game in again.games for now, _ in walk(again, game)] == [now for now, _ in faced]
    assert not any(getattr(action, "illegal", False) for game in again.games for action in game.actions)


def text_of(rows, heading="Game 1 (Plakoto)", tags=""):
    return f"{tags}3 point match\n\n {heading}\n Ann : 0                 Bo : 0\n{rows}\n"


BOTH_MOTHERS = "; Position: plakoto:24p,7,5x13:24,1,9x13\n  1) 61: 7/1* 5/4\n"


def test_a_drawn_game_says_so_and_scores_nothing():
    match = read(text_of(BOTH_MOTHERS))
    [game] = match.games
    assert (game.drawn, game.winner, game.points, notes_of(match)) == (True, None, None, [])
    text = write_match(match, "txt")
    assert text.splitlines()[-1].strip() == "Drawn"
    assert "7/1*" in text
    assert read(text) == match


def test_a_pinned_mother_wins_two_points():
    [game] = read(text_of("; Position: plakoto:7,5x14:24,9x14\n  1) 61: 7/1* 5/4")).games
    assert (game.winner, game.points, game.resigned) == ("white", 2, False)


def test_tavli_is_known_by_its_tag_or_by_its_headings():
    match = random_match("tavli", 0)
    text = write_match(match, "txt")
    assert re.findall(r"Game \d \((\w+)\)", text)[:3] == ["Tavla", "Plakoto", "Fevga"]
    assert read(re.sub(r" \(\w+\)", "", text)) == match
    assert read(re.sub(r".*Variation.*\n", "", text).replace("Tavla", "PORTES")) == match
    for english, greek in (("Tavli", "Τάβλι"), ("Tavla", "ΠΟΡΤΕΣ"), ("Plakoto", "Πλακωτό"), ("Fevga", "Φεύγα")):
        text = text.replace(english, greek)
    assert read(text) == match


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            text_of("  1) 65: 24/13", tags='; [Variation "Fevga"]\n'),
            "Line 4: this game is Plakoto, but the match is Fevga",
        ),
        (text_of("  1) 65: 24/13     Doubles => 2\n  2) Takes"), "Line 5: Plakoto has no doubling cube"),
        (text_of("  1) 65: 24/13\n  Drawn"), "Line 6: the moves do not show that this game was drawn"),
        (text_of(f"{BOTH_MOTHERS}   Wins 2 points"), "the moves show that this game was drawn"),
        (text_of(f"{BOTH_MOTHERS}  2) 21: 5/2"), "already drawn"),
        (text_of("; Position: plakoto:9p,8x14:16,5x14\n  1) 21: 9/6    21: 5/2"), "that checker is pinned"),
        (text_of("; Position: fevga:24x15:24x15\n  1) 65: 24/13"), "not a position of Plakoto"),
        (text_of("  1) 66: 24/12     21: 24/21", "Game 1 (Fevga)"), "the opponent holds that point"),
    ],
)
def test_a_file_that_breaks_its_game_is_refused_with_the_cause(text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(text)


@pytest.mark.parametrize("suffix", ["mat", "sgf"])
def test_other_programs_files_are_refused_with_the_reason(suffix):
    with pytest.raises(Invalid, match=r"Plakoto has no \.mat or \.sgf file"):
        write_match(read(text_of("  1) 65: 24/13")), suffix)


def test_the_same_plays_in_another_game_are_another_match():
    files = (text_of("  1) 65: 24/13", f"Game 1 ({name})") for name in ("Plakoto", "Tavla", "Backgammon"))
    assert len({fingerprint(read(text)) for text in files}) == 3

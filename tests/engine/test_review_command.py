"""`barpoint review`."""

import json

import pytest
import typer
from typer.testing import CliRunner

from barpoint.cli.review import review
from barpoint.formats.record import GameRecord, MatchRecord, Turn
from barpoint.formats.write import write_match
from barpoint.rules.seats import Pair
from barpoint.rules.variants import VARIANTS
from tests.engine.situations import needs_engine
from tests.support.match_files import read_match

pytestmark = needs_engine

MATCH = """ 7 point match

 Game 1
 [red]Ann : 0                    Bob : 0
  1) 31: 8/5 6/5                 42: 6/2 6/4
"""


@pytest.fixture
def run(tmp_path):
    app = typer.Typer()
    app.command()(review)

    def invoke(text, *options):
        (tmp_path / "match.mat").write_text(text)
        return CliRunner().invoke(app, [str(tmp_path / "match.mat"), "--workers", "1", *options])

    return invoke


def test_json_lists_the_left_column_first_and_progress_stays_out_of_it(run):
    result = run(MATCH, "--json")
    printed = json.loads(result.stdout)
    ann, bob = printed["players"]
    assert (ann["name"], ann["pr"], ann["checker_loss"]) == ("[red]Ann", 0, 0)
    assert bob["pr"] == pytest.approx(500 * bob["checker_loss"], abs=0.01)
    assert bob["checker_loss"] > 0.08
    assert [len(game) for game in printed["games"]] == [2]
    assert "100%" in result.stderr


def test_the_table_keeps_names_as_text_and_shows_the_mistake(run):
    rows = [" ".join(line.split()) for line in run(MATCH).stdout.splitlines()]
    assert "[red]Ann Bob" in rows
    assert "Blunders (0.08) 0 1" in rows
    assert any(row.startswith("1 1 Bob 42: 6/4 6/2 8/4 6/4 0.") for row in rows)


@pytest.mark.parametrize(("text", "cause"), [("hello", "match.mat"), (MATCH.replace(" 7 ", " 27 "), "up to 25 points")])
def test_a_refusal_is_one_line(run, text, cause):
    result = run(text)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


def test_a_mistake_after_a_beaver_has_the_number_of_its_row(run):
    rows = ["1) 31: 8/5 6/5  Doubles => 2", "2) Beavers => 4  42: 6/2 6/4", "3) 42: 6/2 6/4"]
    printed = run("\n".join(["0 point match", "Game 1", "Ann : 0  Bob : 0", *rows, ""])).stdout
    found = [line.split()[:3] for line in printed.splitlines() if "42:" in line]
    assert sorted(found) == [["1", "2", "Bob"], ["1", "3", "Ann"]]


def test_a_folder_has_a_line_for_each_match_and_each_players_total(run, tmp_path):
    (tmp_path / "more/__MACOSX").mkdir(parents=True)
    (tmp_path / "more/second.TXT").write_text(MATCH.replace("Bob", "BOB").replace("6/2 6/4", "8/4 6/4"))
    for name in ("bad.mat", "photo.png", "._second.txt", "__MACOSX/second.txt"):
        (tmp_path / "more" / name).write_text("hello")
    result = run(MATCH, str(tmp_path))
    first, second, _, _, ann, bob, _, _ = result.stdout.splitlines()
    assert first.startswith(f"{tmp_path / 'match.mat'}: [red]Ann PR 0.0, Bob PR ")
    assert second == f"{tmp_path / 'more/second.TXT'}: [red]Ann PR 0.0, BOB PR 0.0"
    assert ann.startswith("[red]Ann: 2 matches, PR 0.0")
    assert bob.startswith("Bob: 2 matches, PR ")
    assert (result.exit_code, result.stderr.count("barpoint: "), "bad.mat: Line 1" in result.stderr) == (1, 1, True)

    printed = json.loads(run(MATCH, str(tmp_path), "--json").stdout)
    total, games = printed["players"][1], [match["players"][1] for match in printed["matches"]]
    decisions = sum(each["checker_decisions"] + each["cube_decisions"] for each in games)
    assert (total["matches"], total["blunders"]) == (2, 1)
    assert total["pr"] == pytest.approx(500 * games[0]["checker_loss"] / decisions, abs=0.01)


def test_a_match_in_two_formats_is_counted_once(run, tmp_path):
    (tmp_path / "again.sgf").write_text(write_match(read_match(MATCH.encode()), "sgf"))
    (tmp_path / "other.mat").write_text(MATCH.replace("Bob", "Cyd"))
    result = run(MATCH, str(tmp_path), "--json")
    printed = json.loads(result.stdout)
    assert [match["file"] for match in printed["matches"]] == [str(tmp_path / "match.mat"), str(tmp_path / "other.mat")]
    assert [(player["name"], player["matches"]) for player in printed["players"]] == [
        ("[red]Ann", 2),
        ("Bob", 1),
        ("Cyd", 1),
    ]
    assert (result.exit_code, "again.sgf: This is the same match as" in result.stderr) == (0, True)


@pytest.mark.parametrize(("options", "judge"), [([], "bgsage"), (["--engine", "own"], "Barpoint's own net")])
def test_it_says_which_engine_judged(run, options, judge):
    said = run(MATCH, *options).stdout
    assert f"Judged by {judge}." in said
    assert "8/4 6/4" in said
    assert json.loads(run(MATCH, "--json", *options).stdout)["engine"] == (options or ["bgsage"])[-1]


def test_totals_keep_each_game_apart(run, tmp_path):
    played = GameRecord(
        score=Pair(0, 0),
        start=VARIANTS["fevga"].start,
        actions=(Turn("white", (2, 1), ((24, 22), (22, 21))),),
        variant="fevga",
    )
    fevga = MatchRecord(players=Pair("Bob", "Cy"), length=0, games=(played,), max_cube=1, variant="fevga")
    (tmp_path / "fevga.txt").write_text(write_match(fevga, "txt"))
    said = run(MATCH, str(tmp_path / "fevga.txt")).stdout
    assert all(line in said for line in ("Bob: 1 match", "Bob (Fevga): 1 match", "Barpoint's own net and bgsage"))

"""`barpoint convert`, run as a player runs it."""

import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from barpoint.cli import app
from barpoint.formats.read import MAX_FILE_BYTES
from tests.formats.matches import OPENING_ROW, game_text, mat, read
from tests.support.match_files import read_match

TEXT = (mat(OPENING_ROW, "  2) 65: ???      Wins 2 points") + game_text(number=2, score=(0, 2))).replace("Ann", "李雷")


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "match.doc"
    path.write_text(TEXT, "utf-16")
    return path


def test_json_is_utf8_whatever_the_locale(file):
    env = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "barpoint", "convert", file, "--to", "json"]
    printed = subprocess.run(command, env=env, capture_output=True, check=True).stdout
    plain = {"crawford": False, "illegal_plays": 0}
    assert json.loads(printed.decode()) == {
        "players": ["李雷", "Bob"],
        "length": 7,
        "winner": None,
        "forfeit": None,
        "games": [
            {"winner": 1, "points": 2, "rolls": 3, "score": [0, 0], "resigned": True, **plain},
            {"winner": None, "points": None, "rolls": 0, "score": [0, 2], "resigned": False, **plain},
        ],
        "notes": [],
    }


@pytest.mark.parametrize(("to", "beginning"), [("mat", b"; [Player 1"), ("sgf", b"(;FF[4]GM[6]")])
def test_other_formats(file, to, beginning):
    printed = CliRunner().invoke(app, ["convert", str(file), "--to", to]).stdout_bytes
    assert printed.startswith(beginning)
    assert read_match(printed) == read(TEXT)


@pytest.mark.parametrize(
    ("prepare", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "folder"),
        (lambda path: path.write_bytes(b" " * (MAX_FILE_BYTES + 1)), "over 5 MB"),
        (lambda path: path.write_text(mat("  1) banana")), "Line 5"),
    ],
)
def test_a_refusal_is_one_line_on_standard_error(tmp_path, prepare, cause):
    prepare(tmp_path / "match")
    result = CliRunner().invoke(app, ["convert", str(tmp_path / "match")])
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


def test_what_was_assumed_is_on_standard_error_and_in_the_json(tmp_path):
    (tmp_path / "match").write_text(mat(OPENING_ROW, "  2) 21: 10/8 6/5      Wins 1 point"))
    result = CliRunner().invoke(app, ["convert", str(tmp_path / "match")])
    (note,) = json.loads(result.stdout)["notes"]
    assert "Line 6: 10/8 is impossible" in note
    assert (result.exit_code, result.stderr) == (0, f"barpoint: {tmp_path / 'match'}: {note}\n")

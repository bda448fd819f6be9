"""eXtreme Gammon's .xgp, which holds one position."""

import json
import zlib

import pytest
from typer.testing import CliRunner

from barpoint.cli import app
from barpoint.formats.errors import UnreadableFile
from barpoint.formats.ids import xgid
from barpoint.formats.read import read_file
from barpoint.formats.record import start_of
from tests.engine.situations import needs_engine
from tests.formats.binary.test_binary import XG_HEADER, record, xg
from tests.formats.matches import OPENING_ROW, mat, read

COUNTS = [0, 2, 4, 2, *[0] * 18, -2, -4, -3, 0]
BOARD = "XGID=-BDB------------------bdc-"


def cube(turn=1, doubled=-1, turned=0, counts=COUNTS):
    return record(2, (12, "3i", turn, doubled, -1), (32, "i", turned), (36, "26b", *counts))


def roll(turn, dice, turned=0):
    return record(3, (9, "26b", *COUNTS), (64, "9i", turn, *[-1] * 8), (100, "3i", *dice, turned))


def xgp(*records, length=5, score=(0, 0), crawford=False, jacoby=False):
    heads = record(0, (92, "i", length), (101, "?", jacoby), (612, "i", 10)), record(1, (12, "2i?", *score, crawford))
    return XG_HEADER + zlib.compress(b"".join((*heads, *records)))


@pytest.mark.parametrize(
    ("file", "fields"),
    [
        (xgp(cube()), "0:0:1:00:0:0:0:5:10"),
        (xgp(cube(-1, turned=-1), score=(1, 2)), "1:-1:-1:00:1:2:0:5:10"),
        (xgp(cube(doubled=1), length=99999, jacoby=True), "0:0:1:D:0:0:1:0:10"),
        (xgp(cube(-1), roll(-1, (2, 6)), score=(4, 0), crawford=True), "0:0:-1:62:4:0:1:5:10"),
        (xgp(roll(1, (3, 3), turned=2)), "2:1:1:33:0:0:0:5:10"),
        (xgp(cube(), roll(1, (0, 0))), "0:0:1:00:0:0:0:5:10"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_is_read_as_a_position(file, fields):
    assert xgid(read_file(file).situation) == f"{BOARD}:{fields}"


def test_an_impossible_one_is_refused():
    with pytest.raises(UnreadableFile, match="impossible"):
        read_file(xgp(cube(counts=[0, 16, *COUNTS[2:]])))


@pytest.mark.parametrize("rows", [["  1) 31: 8/5 6/5"], ["  1) 31: 8/5 6/5", "      Wins 1 point"], [OPENING_ROW]])
def test_a_short_game_is_still_a_match(rows):
    match = read(mat(*rows))
    assert read_file(xg(match)).games == match.games


@pytest.fixture
def run(tmp_path):
    (path := tmp_path / "a.xgp").write_bytes(xgp(cube()))
    return lambda command, *more: CliRunner().invoke(app, [command, str(path), *more]).stdout


def test_convert_keeps_the_board(run):
    assert json.loads(run("convert"))["xgid"] == f"{BOARD}:0:0:1:00:0:0:0:5:10"
    for suffix in ("mat", "sgf"):
        match = read(run("convert", "--to", suffix))
        assert xgid(start_of(match, match.games[0])).startswith(BOARD)


@needs_engine
def test_review_analyses_it(run):
    printed = run("review")
    assert BOARD in printed
    assert "no double" in printed

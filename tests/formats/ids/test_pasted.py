"""Whatever a player pastes that holds a position."""

from urllib.parse import quote

import pytest
from msgspec.structs import replace

from barpoint.formats.errors import BadId
from barpoint.formats.ids import gnubg_id, parse_id, xgid

XGID = "XGID=-bB-C-BAB--Cb----c-d--bbB-:1:-1:1:52:2:4:0:7:10"
POSITION, MATCH = gnubg_id(parse_id(XGID)).split(":")
START = "-b----E-C---eE---c-e----B-"
OGID = "11ccccchhhjjjjj:66666888dddddoo"
FIBS = "board:You:Bob B:{}:0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0:{}:0:0:0:0:2:0:{}:0"


@pytest.mark.parametrize(
    "text",
    [
        f"I doubled in {XGID}, and again: “{XGID}”.",
        f"Game 1:\r\n{XGID[5:]}\r\nX:Ann O:Bob",
        f"https://example.org/position?id={quote(XGID)}&side=1",
        f"`{XGID[:20]}\u200b{XGID[20:]}`",
        f"Look at {POSITION}:{MATCH}, it is my responsibility.",
        f"Position-ID: {POSITION}    Match-ID: {MATCH}",
        f"ID de match : {MATCH}\nID de position : {POSITION}",
        f"{MATCH}:{POSITION}",
        f"https://example.org/id/{POSITION}:{MATCH}",
    ],
)
def test_an_id_among_other_text(text):
    assert xgid(parse_id(text)) == XGID


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("4HPwATDgc/ABMA", "0:0:1:00:0:0:0:0"),
        ("Position ID: 4HPwATDgc/ABMA.", "0:0:1:00:0:0:0:0"),
        (f"{OGID}:N0N", "0:0:1:00:0:0:0:0"),
        (f"OGID={OGID}:N0N::W:IW:0:0:1:0", "0:0:1:00:0:0:0:1"),
        (f"See {OGID}:B1N:23:W:R:1:3:7:12.", "1:-1:-1:32:1:3:0:7"),
        (f"{OGID}:N0N:65:B:R:6:3:7C", "0:0:1:65:6:3:1:7"),
        (f"{OGID}:W1O::W:D:0:0:0:9", "1:1:1:D:0:0:0:0"),
        (FIBS.format("9999:2:1", "1:6:2:0:0:2:1:0:0:1:-1:0:25", 0), "1:1:1:62:2:1:0:0"),
        (FIBS.format("5:4:1", "1:0:0:4:3:1:1:1:0:-1:1:25:0", 0), "0:0:-1:43:4:1:1:5"),
        (FIBS.format("5:4:1", "-1:0:0:0:0:1:1:1:0:1:-1:0:25", 1), "0:0:-1:00:4:1:0:5"),
        (FIBS.format("5:0:0", "-1:0:0:0:0:1:1:1:1:1:-1:0:25", 0), "0:0:-1:D:0:0:0:5"),
    ],
)
def test_other_kinds_of_id(text, fields):
    assert xgid(parse_id(text)) == f"XGID={START}:{fields}:10"


DRAWING = """
 +13-14-15-16-17-18------19-20-21-22-23-24-+     {}
 |                O | O |    O           X | O   {}
 |                O | O |    O             | O
 |                O |   |                  | O
 |                O |   |                  | O
 |                7 |   |                  |
v|                  |BAR|                  |     {}
 |                  |   | 7                |
 |                  |   | X                |
 |                  |   | X                |
 |             X    |   | X     X          | X   {}
 |             X    | X | X     X          | X
 +12-11-10--9--8--7-------6--5--4--3--2--1-+     {}
"""


@pytest.mark.parametrize("line_end", ["\n", " "])
@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (DRAWING.format("", "", "", "", ""), "0:0:1:00:0:0:0:0"),
        (DRAWING.format("O: Bob", "4 points", "9 points match", "Rolled 25", "X: Ann (Cube: 2)"), "1:1:1:52:0:4:0:9"),
        (DRAWING.format("O: Bob", "On roll", "3 point match (Crawford game)", "2 points", ""), "0:0:-1:00:2:0:1:3"),
        (
            "Score is X:1 O:2 7 pt.(s) match." + DRAWING.format(*[""] * 5) + "Cube: 4, O own cube\nO to play 61",
            "2:-1:-1:61:1:2:0:7",
        ),
    ],
)
def test_a_board_in_text_with_no_id(text, fields, line_end):
    assert xgid(parse_id(text.replace("\n", line_end))) == f"XGID=b---B-G-B---------g-b---AA:{fields}:10"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Congratulations on the championships", "No position"),
        (f"{XGID} or XGID={START}:0:0:1:00:0:0:0:0:10", "more than one"),
        (f"Position ID: {POSITION} Match ID: {MATCH[:-1]}", "Match ID is 12"),
        (f"{OGID}:N0N:2:W", "An OGID has"),
        (f"{OGID}:N0N:27:W", "No dice"),
        (f"1{OGID}:N0N", "more than 15"),
        ("board:You:Bob:5:0:0", "50 numbers"),
        (FIBS.format("5:0:0", "1:0:0:0:0:3:1:1:0:1:-1:0:25", 0), "No cube shows 3"),
        ("+13-14-15-16-17-18------19-20-21-22-23-24-+ | X O | |BAR|", "spaces kept"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(BadId, match=cause):
        parse_id(text)


CITED = f"XGID={START}:0:0:1:42:0:0:3:0:10"
EDGE = " +13-14-15-16-17-18------19-20-21-22-23-24-+"
EXPORT = f"{XGID}\n\nX:Ann   O:Bob\n{EDGE}\nX to play 52\n\n{{}}\n\neXtreme Gammon Version: 2.10\n"


@pytest.mark.parametrize(
    "comment", [f"Unlike {CITED} this hits.", f"Compare:\n{CITED}", f"XGID={'O' * 26}:0:0:1:42:0:0:3:0"]
)
def test_an_id_in_an_export_s_comment_is_not_its_own(comment):
    assert xgid(parse_id(EXPORT.format(comment))) == XGID
    assert xgid(parse_id(" ".join(EXPORT.format(comment).split()))) == XGID
    assert xgid(parse_id(f"{XGID}\n\nX to play 52\n\n{comment}")) == XGID
    from_gnubg = f"GNU Backgammon  Position ID: {POSITION}\n  Match ID   : {MATCH}\n{EDGE}\n{comment}"
    assert xgid(parse_id(from_gnubg)) == XGID


@pytest.mark.parametrize("more", [CITED, EXPORT.replace(XGID, CITED)])
def test_a_position_after_an_export_is_a_second_one(more):
    with pytest.raises(BadId, match="more than one"):
        parse_id(EXPORT + more)


@pytest.mark.parametrize(
    ("fields", "limit"), [("1:1:1:00", 1024), ("2:0:1:00", 1024), ("0:0:1:D", 1024), ("0:0:1:00", 1)]
)
def test_a_limit_of_0_is_none_where_the_cube_is_in_use(fields, limit):
    assert parse_id(f"XGID={START}:{fields}:2:0:0:7:0").max_cube == limit


def test_a_turned_cube_that_may_not_be_used_stays_so_in_its_id():
    dead = replace(parse_id(XGID), max_cube=1)
    assert parse_id(xgid(dead)) == replace(dead, max_cube=2)

"""XGIDs, in which white is the bottom player."""

import re

from barpoint.formats.errors import BadId
from barpoint.formats.ids.fields import (
    DEFAULT_MAX_CUBE,
    checked_dice,
    checked_position,
    cube_power,
)
from barpoint.messages import tr
from barpoint.rules.position import BAR, Board, Position, side_of
from barpoint.rules.seats import Pair, Seat
from barpoint.rules.situation import MAX_CUBE, Situation

_XG_BOARD = "[-a-pA-P]{26}"
_XGID = re.compile(
    rf"(?P<board>{_XG_BOARD}):(?P<cube>\d\d?):(?P<owner>-?1|0):(?P<turn>-?1):(?P<dice>00|[1-6][1-6]|[DBR])"
    r":(?P<white>\d{1,5}):(?P<orange>\d{1,5}):(?P<rules>[0-3]):(?P<length>\d{1,5})(?::(?P<max_cube>\d\d?))?",
    re.ASCII,
)
XGID_IN_TEXT = re.compile(rf"(?<![-A-Za-z]){_XGID.pattern}(?!:?\d)", re.ASCII)
_XG_LETTERS = "-ABCDEFGHIJKLMNOonmlkjihgfedcba"
"""A point's letter, indexed by white's checkers on it; orange's count as negative."""
_XG_SEATS: dict[str, Seat] = {"1": "white", "-1": "orange"}
_XG_NUMBERS: dict[Seat | None, int] = {"white": 1, "orange": -1, None: 0}
_XG_REDOUBLES = {"D": 0, "B": 1, "R": 2}
"""The letters for a pending double, beaver and raccoon, and how often the cube has turned before each."""


def xgid(situation: Situation) -> str:
    """Write a situation as an XGID.

    >>> xgid(Situation(dice=(2, 5), length=7, max_cube=1024))
    'XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:7:10'
    """
    situation.rules.require("xgid")
    high, low = sorted(situation.dice or (0, 0), reverse=True)
    fields = (
        xg_letters(situation.board),
        cube_power(situation.cube),
        _XG_NUMBERS[situation.owner],
        _XG_NUMBERS[situation.turn],
        "D" if situation.doubled else f"{high}{low}",
        situation.score.white,
        situation.score.orange,
        int(situation.crawford) if situation.length else situation.jacoby + 2 * situation.beavers,
        situation.length,
        # A last field of 0 beside a cube that is in use would be read as no limit.
        cube_power(situation.max_cube) or cube_power(situation.cube) + situation.doubled,
    )
    return "XGID=" + ":".join(map(str, fields))


def parse_xgid(text: str) -> Situation:
    found = _XGID.fullmatch(text)
    if not found:
        raise BadId(
            tr("An XGID has 26 letters for the board, then cube:owner:turn:dice:score:score:rules:length:limit.")
        )
    length, rules, dice = int(found["length"]), int(found["rules"]), found["dice"]
    cube = 1 << int(found["cube"]) + _XG_REDOUBLES.get(dice, 0)
    # A last field of 0 means no cube. But some programs write it for no limit, so it means that when the cube is in
    # use.
    in_use = cube > 1 or dice in _XG_REDOUBLES
    limited = found["max_cube"] and not (in_use and int(found["max_cube"]) == 0)
    return Situation(
        board=xg_board(found["board"]),
        turn=_XG_SEATS[found["turn"]],
        dice=checked_dice(int(dice[0]), int(dice[1])) if dice.isdigit() else None,
        doubled=dice in _XG_REDOUBLES,
        cube=cube,
        owner=_XG_SEATS.get(found["owner"]),
        max_cube=min(1 << int(found["max_cube"]), MAX_CUBE) if limited else DEFAULT_MAX_CUBE,
        length=length,
        score=Pair(int(found["white"]), int(found["orange"])),
        crawford=bool(length and rules & 1),
        jacoby=bool(not length and rules & 1),
        beavers=bool(not length and rules & 2),
    )


def xg_board(letters: str) -> Board:
    """Read the checkers from an XGID's 26 letters, or raise BadId."""
    if not re.fullmatch(_XG_BOARD, letters):
        raise BadId(tr("An XGID's board is 26 dashes and letters from A to P."))
    if letters[0].isupper() or letters[BAR].islower():
        raise BadId(tr("That position is impossible: a checker stands on the other side's bar."))
    white = {place: ord(letter) - ord("A") + 1 for place, letter in enumerate(letters) if letter.isupper()}
    orange = {BAR - place: ord(letter) - ord("a") + 1 for place, letter in enumerate(letters) if letter.islower()}
    return checked_position(Position(side_of(white), side_of(orange))).board("white")


def xg_letters(board: Board) -> str:
    """Write the checkers as an XGID's 26 letters, from orange's bar to white's."""
    counts = zip((0, *board.white[1:]), (*board.orange[:0:-1], 0), strict=True)
    return "".join([_XG_LETTERS[white - orange] for white, orange in counts])

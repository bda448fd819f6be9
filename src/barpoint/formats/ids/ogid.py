"""OpenGammon's IDs: a letter for each checker, then the cube, the dice, who acted last, the score and the length."""

import re
from collections import Counter

from barpoint.formats.errors import BadId
from barpoint.formats.ids.fields import DEFAULT_MAX_CUBE, checked_dice, checked_position
from barpoint.messages import tr
from barpoint.rules.position import BAR, CHECKERS, Position, side_of
from barpoint.rules.seats import Pair, Seat, other
from barpoint.rules.situation import Situation

OGID = re.compile(
    r"(?<![0-9A-Za-z])(?P<white>[0-9a-p]{0,30}):(?P<black>[0-9a-p]{0,30}):(?P<owner>[WBND?])(?P<cube>\d\d?)"
    r"(?P<action>[NOTP])(?::(?P<dice>\d\d)?:(?P<acted>[WB])?(?::(?P<state>[A-Z]{0,2})"
    r"(?::(?P<white_score>\d{0,5}):(?P<black_score>\d{0,5})(?::(?P<length>\d{0,5})(?P<stage>[CL]|G\d{1,5})?"
    r"(?::\d{0,5}(?::(?P<checkers>\d\d?))?)?)?)?)?)?(?!:?[0-9A-Za-z])",
    re.ASCII,
)
_SEATS: dict[str, Seat] = {"W": "white", "B": "orange"}


def parse_ogid(found: re.Match[str]) -> Situation:
    if int(found["checkers"] or CHECKERS) != CHECKERS:
        raise BadId(tr("Write a Hypergammon position as text, such as hypergammon:24,23,22:24,23,22."))
    white = side_of(Counter(BAR - int(letter, BAR + 1) for letter in found["white"]))
    black = side_of(Counter(int(letter, BAR + 1) for letter in found["black"]))
    acted, doubled = _SEATS.get(found["acted"], "orange"), found["action"] == "O"
    dice = None if doubled else checked_dice(*map(int, found["dice"] or "00"))
    length = int(found["length"] or 0)
    return Situation(
        board=checked_position(Position(white, black)).board("white"),
        turn=acted if doubled else "white" if found["state"] == "IW" and not dice else other(acted),
        dice=dice,
        doubled=doubled,
        cube=1 << int(found["cube"]),
        owner=_SEATS.get(found["owner"]),
        max_cube=DEFAULT_MAX_CUBE,
        length=length,
        score=Pair(int(found["white_score"] or 0), int(found["black_score"] or 0)),
        crawford=length > 1 and found["stage"] == "C",
    )

"""The cells of one row of a .mat file, told apart by their words, never by their columns."""

import re
from itertools import pairwise

from barpoint.formats.errors import UnreadableFile, quoted
from barpoint.formats.importing.transcript import CubeAction, CubeVerb, Roll
from barpoint.formats.mat.verdicts import Verdict, first_verdict
from barpoint.messages import tr
from barpoint.rules.position import BAR, OFF, Position, Step, side_of

_FLAGS = re.IGNORECASE | re.ASCII
_DICE = r"([1-6])-?([1-6]) ?:"
_POINT = r"(?:2[0-5]|[01]?\d|bar|off|b|o)\*?"
_ROLL = re.compile(_DICE + " ?", _FLAGS)
_ROUTE = re.compile(
    rf"(?!{_DICE})(?P<stops>{_POINT}(?:[/-]{_POINT})+)(?: ?\((?P<times>[1-4])\))?(?P<star>\*)?[!?]*"
    rf"(?:, ?| |$|(?={_DICE}))",
    _FLAGS,
)
_NO_PLAY = re.compile(
    r"(?:(?P<no_move>(?:cannot|can not|can[^ ]?t|no(?: legal)?) moves?\.?)"
    r"|illegal play ?\(.*?(?P<outcome>(?:;-?\d\d?){26});\d;\d;?\)"
    r"|\?+|illegal play(?! ?\())(?: |$)",
    _FLAGS,
)
_CUBE = re.compile(
    r"(?:(?P<double>(?:re)?double|beaver|racc?oon|otter)s?(?: ?(?:[=-]+>|to) ?(?P<value>\d{1,5}))?"
    r"|(?P<take>takes?|accept(?:s|ed)?)|drop(?:s|ped)?|pass(?:es|ed)?|reject(?:s|ed)?|declines?|refuses?)\.?(?: |$)",
    _FLAGS,
)
_NAMED_POINTS = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}
_MOST_CELLS = 5
_MOST_MOVES = 8


Cell = Roll | CubeAction | Verdict


def cells_of(row: str, line: int) -> list[Cell]:
    """Parse a row, with its number removed, into cells. Their seats are not filled in yet."""
    rest, cells = " ".join(row.split()), list[Cell]()
    while rest:
        if len(cells) == _MOST_CELLS:
            raise UnreadableFile(tr("a row has one cell for each player, and this has more."), line)
        cell, rest = _first_cell(rest, line)
        cells.append(cell)
    return cells


def _first_cell(text: str, line: int) -> tuple[Cell, str]:
    if found := _ROLL.match(text):
        return _roll(Roll(line, None, (int(found[1]), int(found[2])), "blank"), text[found.end() :])
    if found := _CUBE.match(text):
        verb: CubeVerb = "double" if found["double"] else "take" if found["take"] else "drop"
        return CubeAction(line, None, verb, int(found["value"]) if found["value"] else None), text[found.end() :]
    if verdict := first_verdict(text):
        return verdict
    raise UnreadableFile(tr("{text} is not a roll, a move, a cube action or a result.", text=quoted(text)), line)


def _roll(roll: Roll, text: str) -> tuple[Roll, str]:
    if found := _NO_PLAY.match(text):
        if found["outcome"]:
            roll.form, roll.outcome = "play", _snowie_position(found["outcome"], roll.line)
        else:
            roll.form = "no_move" if found["no_move"] else "withheld"
        return roll, text[found.end() :]
    moves: list[Step] = []
    while found := _ROUTE.match(text):
        stops = (found["stops"] + (found["star"] or "")).lower().replace("-", "/").split("/")
        points = [_point(stop.rstrip("*")) for stop in stops]
        # 0/0 is how one program spends a die that has nothing left to move.
        moves += [move for move in pairwise(points) if move != (OFF, OFF)] * int(found["times"] or 1)
        if len(moves) > _MOST_MOVES:
            raise UnreadableFile(tr("no play has this many moves."), roll.line)
        roll.stars |= {point for point, stop in zip(points, stops, strict=True) if stop.endswith("*")}
        roll.form, roll.moves, text = "play", tuple(moves), text[found.end() :]
    return roll, text


def _point(name: str) -> int:
    return int(name) if name.isdigit() else _NAMED_POINTS[name]


def _snowie_position(fields: str, line: int) -> Position:
    """Read Snowie's position: one side's bar, the 24 points with that side's counts negative, and the other bar."""
    counts = [int(field) for field in fields.split(";")[1:]]
    positive = {point: max(counts[point], 0) for point in range(1, BAR)} | {BAR: abs(counts[BAR])}
    negative = {BAR - point: max(-counts[point], 0) for point in range(1, BAR)} | {BAR: abs(counts[0])}
    position = Position(side_of(positive), side_of(negative))
    if flaw := position.flaw():
        raise UnreadableFile(tr("the position given for this illegal play is impossible: {flaw}.", flaw=flaw), line)
    return position

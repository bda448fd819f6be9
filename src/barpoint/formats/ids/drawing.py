"""A board drawn in text, with no ID beside it, as GNU Backgammon and eXtreme Gammon draw one. X is white."""

import re
from collections import Counter
from collections.abc import Sequence

from barpoint.formats.errors import BadId
from barpoint.formats.ids.fields import DEFAULT_MAX_CUBE, checked_cube, checked_dice, checked_position
from barpoint.messages import tr
from barpoint.rules.position import BAR, Board, Position, side_of
from barpoint.rules.seats import Pair, Seat
from barpoint.rules.situation import Situation

TOP_EDGE = re.compile(r"\+(13-14-15|12-11-10|24-23-22|-1--2--3)[-\d]{33}\+")
_ROW = re.compile(r"\|([ XO\d]{18})\|([ XO\d]{3})\|([ XO\d]{18})\|")
_MIDDLE = "|BAR|"
_ROWS_IN_A_HALF = 5
_SEATS: dict[str, Seat] = {"X": "white", "O": "orange"}


def parse_drawing(text: str, edge: re.Match[str]) -> Situation:
    top, _, bottom = text.partition(_MIDDLE)
    board = _board(_ROW.findall(top), _ROW.findall(bottom)[::-1], home_on_the_left=edge[1][:2] in ("24", "-1"))
    if said := re.search(r"\b([XO]) (?:to play ([1-6])([1-6])|on roll)", text):
        turn, dice = _SEATS[said[1]], said.groups()[1:]
    elif said := re.search(r"Rolled ([1-6])([1-6])|On roll", text):
        turn, dice = "orange" if said.start() < len(top) else "white", said.groups()
    elif re.search(r"match|cube|move|roll", text, re.IGNORECASE):
        raise BadId(tr("That board does not show who is on roll in a way that Barpoint knows. Paste its ID too."))
    else:
        return Situation(board=board, max_cube=DEFAULT_MAX_CUBE)
    cube = re.search(r"Cube: (\d{1,4})", text)
    owner = re.search(r"\b([XO]) owns? cube", text) or re.search(r"\b([XO]): [^|+]{0,100}\(Cube: ", text)
    found = re.search(r"(\d{1,5}) (?:points?|pt\.\(s\)) match", text)
    length = int(found[1]) if found else 0
    return Situation(
        board=board,
        turn=turn,
        dice=checked_dice(*(int(die or 0) for die in dice)),
        cube=checked_cube(int(cube[1])) if cube else 1,
        owner=_SEATS[owner[1]] if owner else None,
        max_cube=DEFAULT_MAX_CUBE,
        length=length,
        score=_score(top, bottom),
        crawford=length > 1 and bool(re.search(r"(?<![Pp]ost.)Crawford", text)),
        jacoby=not length and "Jacoby" in text,
        beavers=not length and "Beaver" in text,
    )


def _score(top: str, bottom: str) -> Pair[int]:
    if said := re.search(r"Score is X:(\d{1,5}) O:(\d{1,5})", top):
        return Pair(int(said[1]), int(said[2]))
    found = (re.search(r"\b(\d{1,5}) points?\b(?! match)", half) for half in (bottom, top))
    return Pair(*(int(said[1]) if said else 0 for said in found))


def _board(top: Sequence[Sequence[str]], bottom: Sequence[Sequence[str]], *, home_on_the_left: bool) -> Board:
    """Read the checkers from the rows of the drawing's two halves, each from the edge to the middle.

    X's home is at the bottom, however the points are numbered.
    """
    if len(top) != _ROWS_IN_A_HALF or len(bottom) != _ROWS_IN_A_HALF:
        raise BadId(tr("That is not one whole board with its spaces kept. Paste it again, or paste its ID."))
    sides = {"X": Counter[int](), "O": Counter[int]()}
    for rows, points in ((top, range(13, 25)), (bottom, range(12, 0, -1))):
        lines = [left + right for left, _, right in rows]
        for column, point in enumerate(points[::-1] if home_on_the_left else points):
            if stack := _stack([line[3 * column : 3 * column + 3] for line in lines]):
                sides[stack[0]][point if stack[0] == "X" else BAR - point] = stack[1]
        if stack := _stack([bar for _, bar, _ in rows]):
            sides[stack[0]][BAR] += stack[1]
    return checked_position(Position(side_of(sides["X"]), side_of(sides["O"]))).board("white")


def _stack(cells: Sequence[str]) -> tuple[str, int] | None:
    """Return the letter and number of the checkers in one column, or None. A tall stack ends in its count."""
    letters = [cell.strip() for cell in cells if cell.strip() in _SEATS]
    count = next((int(cell) for cell in cells if cell.strip().isdigit()), len(letters))
    return (letters[0], count) if letters else None

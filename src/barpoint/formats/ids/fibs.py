"""The `board:` line of FIBS and of the programs that speak its protocol. Its first player is white."""

import re

from barpoint.formats.ids.fields import DEFAULT_MAX_CUBE, checked_cube, checked_dice, checked_position
from barpoint.formats.importing.crawford import is_crawford_score
from barpoint.rules.position import BAR, Position, side_of
from barpoint.rules.seats import Pair, Seat
from barpoint.rules.situation import Situation

FIBS_BOARD = re.compile(r"board:[^:\n]{0,100}:[^:\n]{0,100}((?::\s{0,2}-?\d{1,10}){50})", re.ASCII | re.IGNORECASE)
_UNLIMITED = 9999


def parse_fibs_board(found: re.Match[str]) -> Situation:
    length, own_score, other_score, *rest = map(int, found[1].split(":")[1:])
    counts, (turn, *dice), rest = rest[:26], rest[26:31], rest[31:]
    cube, may_double, other_may_double, was_doubled, colour, direction, *_ = rest
    own_bar, other_bar, _, _, crawford_played, _ = rest[-6:]
    # Put the counts in the first player's point numbers, and make that player's positive.
    counts = [count * (-1 if colour < 0 else 1) for count in (counts if direction < 0 else counts[::-1])]
    own = {point: max(counts[point], 0) for point in range(1, BAR)} | {BAR: abs(counts[BAR]) or own_bar}
    others = {BAR - point: max(-counts[point], 0) for point in range(1, BAR)} | {BAR: abs(counts[0]) or other_bar}
    seat: Seat = "orange" if was_doubled > 0 or (not was_doubled and turn == -colour) else "white"
    length, score = 0 if length == _UNLIMITED else max(length, 0), Pair(max(own_score, 0), max(other_score, 0))
    return Situation(
        board=checked_position(Position(side_of(own), side_of(others))).board("white"),
        turn=seat,
        dice=None if was_doubled else checked_dice(*(dice[:2] if seat == "white" else dice[2:])),
        doubled=bool(was_doubled),
        cube=checked_cube(cube),
        owner=None if cube == 1 or may_double == other_may_double else "white" if may_double else "orange",
        max_cube=DEFAULT_MAX_CUBE,
        length=length,
        score=score,
        crawford=is_crawford_score(length, score, None) and cube == 1 and not (crawford_played or was_doubled),
    )

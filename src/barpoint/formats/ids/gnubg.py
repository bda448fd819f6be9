"""GNU Backgammon's Position IDs and Match IDs, in which white is player 1."""

import re
from base64 import b64decode, b64encode
from collections.abc import Mapping

from barpoint.formats.errors import BadId
from barpoint.formats.ids.fields import (
    DEFAULT_MAX_CUBE,
    MOST_POINTS,
    checked_dice,
    checked_position,
    cube_power,
)
from barpoint.messages import tr
from barpoint.rules.position import BAR, Position, side_of
from barpoint.rules.seats import Pair, Seat, other
from barpoint.rules.situation import MAX_CUBE, Situation

_GNU_SEATS: tuple[Seat, Seat] = ("orange", "white")
_GNU_MIDDLE = 3
_GNU_PLAYING = 1
_MATCH_ID_BITS = {
    "cube": 4,
    "owner": 2,
    "turn": 1,
    "crawford": 1,
    "state": 3,
    "decider": 1,
    "doubled": 1,
    "resignation": 2,
    "high_die": 3,
    "low_die": 3,
    "length": 15,
    "orange": 15,
    "white": 15,
    "no_jacoby": 1,
}


def parse_position_id(text: str) -> Position:
    """Read the checkers from a 14-character Position ID, or raise BadId.

    >>> from barpoint.rules.position import OPENING
    >>> parse_position_id("4HPwATDgc/ABMA") == OPENING
    True
    """
    runs = f"{_unpack(text, 14, 'Position ID'):080b}"[::-1].split("0")
    if len(runs) <= 2 * BAR or any(runs[2 * BAR :]):
        raise BadId(tr("That position is impossible: it has more checkers than the game."))
    opponent, mover = (side_of(dict(enumerate(map(len, runs[start : start + BAR]), 1))) for start in (0, BAR))
    return checked_position(Position(mover, opponent))


def position_id(position: Position) -> str:
    bits = "".join("1" * count + "0" for side in position.flipped() for count in side[1:])
    return _pack(int(bits[::-1], 2), 10)


def gnubg_id(situation: Situation) -> str:
    """Write a situation as a Position ID and a Match ID, joined by a colon.

    >>> gnubg_id(Situation(dice=(2, 5), jacoby=True))
    '4HPwATDgc/ABMA:cIkKAAAAAAAA'
    """
    situation.rules.require("xgid")
    high, low = sorted(situation.dice or (0, 0), reverse=True)
    fields = {
        "cube": cube_power(situation.cube),
        "owner": _GNU_SEATS.index(situation.owner) if situation.owner else _GNU_MIDDLE,
        "turn": _GNU_SEATS.index(situation.turn),
        "crawford": situation.crawford,
        "state": _GNU_PLAYING,
        "decider": _GNU_SEATS.index(other(situation.turn) if situation.doubled else situation.turn),
        "doubled": situation.doubled,
        "resignation": 0,
        "high_die": high,
        "low_die": low,
        "length": situation.length,
        "orange": min(situation.score.orange, MOST_POINTS),
        "white": min(situation.score.white, MOST_POINTS),
        "no_jacoby": bool(situation.length) or not situation.jacoby,
    }
    bits = 0
    for name, width in reversed(_MATCH_ID_BITS.items()):
        bits = bits << width | fields[name]
    return f"{position_id(situation.position)}:{_pack(bits, 9)}"


def parse_gnubg_id(position_text: str, match_text: str) -> Situation:
    position, field = parse_position_id(position_text), _match_id_fields(match_text)
    if field["owner"] not in (0, 1, _GNU_MIDDLE):
        raise BadId(tr("That Match ID gives the cube to a third player."))
    turn, cube = _GNU_SEATS[field["turn"]], 1 << field["cube"]
    jacoby = not field["length"] and not field["no_jacoby"]
    return Situation(
        board=position.board(turn),
        turn=turn,
        dice=None if field["doubled"] else checked_dice(field["high_die"], field["low_die"]),
        doubled=bool(field["doubled"]),
        cube=cube,
        owner=None if field["owner"] == _GNU_MIDDLE else _GNU_SEATS[field["owner"]],
        max_cube=DEFAULT_MAX_CUBE if cube < DEFAULT_MAX_CUBE else MAX_CUBE,
        length=field["length"],
        score=Pair(field["white"], field["orange"]),
        crawford=bool(field["length"] and field["crawford"]),
        jacoby=jacoby,
        # The ID has no bit for beavers; by custom they are played together with the Jacoby rule.
        beavers=jacoby,
    )


def _match_id_fields(text: str) -> Mapping[str, int]:
    bits, fields = _unpack(text, 12, "Match ID"), {}
    for name, width in _MATCH_ID_BITS.items():
        bits, fields[name] = divmod(bits, 1 << width)
    return fields


def _pack(bits: int, size: int) -> str:
    return b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")


def _unpack(text: str, length: int, name: str) -> int:
    # A query string turns + into a space. An ID may begin with one but never ends with one.
    padding, letters = text.rstrip()[:-length], text.rstrip()[-length:].replace(" ", "+")
    if padding.strip() or not re.fullmatch(rf"[A-Za-z0-9+/]{{{length}}}", letters):
        raise BadId(tr("A GNU Backgammon {name} is {length} letters, digits, + or /.", name=name, length=length))
    return int.from_bytes(b64decode(letters + "=" * (-length % 4)), "little")

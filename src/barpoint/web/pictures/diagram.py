"""Drawing a position as a list of shapes, back to front, in the measures and colours of `static/js/board`."""

from collections.abc import Iterator

from barpoint.club.tables.views import scene
from barpoint.rules.position import BAR
from barpoint.rules.scoring import has_won
from barpoint.rules.seats import SEATS, Pair, Seat, other
from barpoint.rules.situation import Situation
from barpoint.rules.variants import variant_starting
from barpoint.web.pictures.shapes import XY, Box, Disc, Number, Polygon, Shape

WIDTH, HEIGHT = 880, 720
_RAIL, _POINT, _RADIUS, _SLAB, _DIE, _CUBE = 30, 60, 28, 17, 62, 50
_HALF = 6 * _POINT
_LEFT = 14
_RIGHT = _LEFT + _HALF + _POINT
_BAR_X = _RIGHT - _POINT / 2
_TRAY_X = 837
_REACH = HEIGHT / 2 - _RAIL - 48
_BAR_START, _BAR_LENGTH = 66, 140
_COUNTED_FROM = 6

_FRAME, _TRAY, _CLOTH, _ODD, _EVEN = "#5f3c24", "#301f12", "#27584a", "#7d2b2e", "#bfae86"
_INK, _ON_FRAME, _BRASS, _IVORY = "#221a12", "#e8dcc9", "#b3924f", "#f3ead2"
_SHADOW = "#00000040"
_BODY, _RIM = Pair("#f7f3e8", "#f08320"), Pair("#7c7a74", "#784210")
_GROOVES = Pair((18,), (20, 8))
_PIPS = ((), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))
"""The pips of each face of a die, as cells of a 3 × 3 grid."""


def diagram(situation: Situation) -> list[Shape]:
    """Return the shapes that draw a position. White's home is bottom right; points are numbered for the side
    on roll.
    """
    shapes = [*_wood(), *_fields(situation.turn), *_cube(situation), *_dice(situation)]
    for seat in SEATS:
        for point, count in enumerate(situation.board[seat]):
            shapes += _stack(seat, point, count) if point else _tray(seat, count)
    return shapes


def for_paper(shapes: list[Shape]) -> list[Shape]:
    """Return a diagram's shapes with no wood, cloth or shadows, so that it takes little ink and reads in grey."""
    inks = {_FRAME: "#f2f2f2", _TRAY: "#ffffff", _CLOTH: "#ffffff", _ODD: "#b4b4b4", _EVEN: "#e0e0e0", _ON_FRAME: _INK}
    inks |= {_RIM.white: _INK, _RIM.orange: _INK, _BODY.white: "#ffffff", _IVORY: "#ffffff"}
    solid = (shape for shape in shapes if len(shape.colour) == len(_INK) and shape.colour != _BRASS)
    return [shape._replace(colour=inks.get(shape.colour, shape.colour)) for shape in solid]


def checker_centres(seat: Seat, point: int, count: int) -> list[XY]:
    """Return the centre of each checker on a point, given in the seat's own numbers. A tall stack overlaps."""
    room = _BAR_LENGTH if point == BAR else _REACH - 2 * _RADIUS
    pitch = min(2 * _RADIUS, (room - 2) / max(1, count - 1))
    return [_along(seat, point, _RADIUS + 1 + index * pitch) for index in range(count)]


def _from_edge(side: Seat, x: float, depth: float) -> XY:
    return x, HEIGHT - _RAIL - depth if side == "white" else _RAIL + depth


def _along(seat: Seat, point: int, depth: float) -> XY:
    """Return the place on a point's centre line that is `depth` from its base."""
    if point == BAR:
        return _from_edge(other(seat), _BAR_X, HEIGHT / 2 - _RAIL - _BAR_START + _RADIUS - depth)
    column = min(point, BAR - point)
    x = _RIGHT + _HALF - (column - 0.5) * _POINT - (_POINT if column > 6 else 0)
    return _from_edge(seat if point <= 12 else other(seat), x, depth)


def _half(seat: Seat) -> XY:
    """The middle of the half on which a side throws."""
    return (_RIGHT if seat == "white" else _LEFT) + _HALF / 2, HEIGHT / 2


def _wood() -> Iterator[Shape]:
    yield Box(0, 0, WIDTH, HEIGHT, "#8a6a52", 14)
    yield Box(2, 2, WIDTH - 4, HEIGHT - 4, _FRAME, 12)
    for line in range(5, WIDTH - 5, 3):
        grain = f"#000000{line * line % 29:02x}"
        yield Box(line, _RAIL, 2, HEIGHT - 2 * _RAIL, grain)
        if line < _RAIL:
            yield from (Box(8, y, WIDTH - 16, 2, grain) for y in (line, HEIGHT - line - 2))
    yield Box(_BAR_X - 1, 0, 2, HEIGHT, "#00000066")
    for share in (0.17, 0.83):
        yield Box(_BAR_X - 6, share * HEIGHT - 20, 12, 40, _BRASS, 3)
    for y in (_RAIL, HEIGHT - _RAIL - _REACH):
        yield Box(_TRAY_X - 29, y, 58, _REACH, _TRAY, 5)


def _fields(numbered_for: Seat) -> Iterator[Shape]:
    length = HEIGHT - 2 * _RAIL
    yield from (Box(x, _RAIL, _HALF, length, _CLOTH) for x in (_LEFT, _RIGHT))
    for point in range(1, BAR):
        x, y = _along("white", point, 0)
        corners = (x - _POINT / 2 + 1.5, y), _along("white", point, _REACH - 6), (x + _POINT / 2 - 1.5, y)
        yield Polygon(corners, _ODD if point % 2 else _EVEN)
        yield Number(*_along(numbered_for, point, -_RAIL / 2), point, 17, _ON_FRAME)
    # The frame's shadow on the cloth.
    for x in (_LEFT, _RIGHT):
        for width in (2, 4, 7, 10):
            yield from (Box(x, y, _HALF, width, "#0000001c") for y in (_RAIL, _RAIL + length - width))
            yield from (Box(edge, _RAIL, width, length, "#0000001c") for edge in (x, x + _HALF - width))


def _stack(seat: Seat, point: int, count: int) -> Iterator[Shape]:
    centres = checker_centres(seat, point, count)
    for x, y in centres:
        yield from (Disc(x + 1, y + 3, _RADIUS + spread, "#00000026") for spread in (3, 1))
        yield Disc(x, y, _RADIUS, _RIM[seat])
        yield Disc(x, y, _RADIUS - 1.3, _BODY[seat])
        yield Disc(x, y, _RADIUS - 1.3, "#0000001a")
        yield Disc(x - 1, y - 1.2, _RADIUS - 3, _BODY[seat])
        for groove in _GROOVES[seat]:
            yield Disc(x, y, groove + 0.8, "#0000002b")
            yield Disc(x, y, groove - 0.8, _BODY[seat])
    if count >= (4 if point == BAR else _COUNTED_FROM):
        yield Disc(*centres[-1], 15, _BODY[seat])
        yield Number(*centres[-1], count, 25, _INK)


def _tray(seat: Seat, count: int) -> Iterator[Shape]:
    centres = [_from_edge(seat, _TRAY_X, 12 + index * (_SLAB + 1)) for index in range(count)]
    yield from (Box(x - 26, y - _SLAB / 2, 52, _SLAB - 1, _BODY[seat], 4) for x, y in centres)
    if count >= _COUNTED_FROM:
        yield Number(*centres[-1], count, 15, _INK)


def _block(x: float, y: float, size: float, colour: str) -> Iterator[Shape]:
    left, top = x - size / 2, y - size / 2
    yield Box(left + 2, top + 4, size, size, _SHADOW, size / 5)
    yield Box(left, top, size, size, colour, size / 5)


def _cube(situation: Situation) -> Iterator[Shape]:
    if not (cube := scene(situation).cube):
        return
    value, size = cube.value, _CUBE
    if situation.doubled:
        (x, y), value, size = _half(other(situation.turn)), 2 * value, 70
    else:
        x, y = _from_edge(cube.owner, _BAR_X, _RADIUS + 2) if cube.owner else (_BAR_X, HEIGHT / 2)
    yield from _block(x, y, size, _IVORY)
    yield Number(x, y, value, round(size * (0.6 if value < 100 else 0.36)), _INK)


def _dice(situation: Situation) -> Iterator[Shape]:
    """Yield the shapes of the dice. Blank dice show who is about to throw."""
    board = situation.board
    nobody_throws = situation.doubled or variant_starting(board) or any(has_won(board[seat]) for seat in SEATS)
    faces = situation.dice or (() if nobody_throws else (0, 0))
    middle, y = _half(situation.turn)
    for x, face in zip((middle - 38, middle + 38), faces, strict=False):
        yield from _block(x, y, _DIE, _BODY[situation.turn])
        yield from (Disc(x + (cell % 3 - 1) * 16, y + (cell // 3 - 1) * 16, 5.6, _INK) for cell in _PIPS[face])

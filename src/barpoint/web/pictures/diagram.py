"""Drawing a position as a list of shapes, back to front, in the measures and colours of `static/js/board`."""

from collections.abc import Iterator

from barpoint.club.tables.views import scene
from barpoint.formats.mat.game_names import name_in_file
from barpoint.rules.position import BAR, PINNED
from barpoint.rules.seats import SEATS, Pair, Seat, other
from barpoint.rules.situation import Situation
from barpoint.rules.variants import STANDARD, Variant, variant_starting
from barpoint.web.pictures.shapes import XY, Box, Disc, Label, Polygon, Shape, moved

WIDTH, HEIGHT = 880, 720
_RAIL, _POINT, _RADIUS, _SLAB, _DIE, _CUBE = 30, 60, 28, 17, 62, 50
_HALF = 6 * _POINT
_LEFT = 14
_RIGHT = _LEFT + _HALF + _POINT
_BAR_X = _RIGHT - _POINT / 2
_TRAY_X = 837
_LEFT_TRAY_ROOM = 72
"""What a board gains on its left where both sides go the same way round, for the tray beside orange's home."""
_REACH = HEIGHT / 2 - _RAIL - 48
_BAR_START, _BAR_LENGTH = 66, 140
_COUNTED_FROM = 6
_PINNED_ROOM = 42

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
    rules, board = situation.rules, situation.board
    shapes = [*_wood(rules), *_fields(situation.turn, rules), *_name(situation), *_cube(situation), *_dice(situation)]
    for seat in SEATS:
        shapes += _tray(seat, board[seat][0], rules)
        for point, count in enumerate(board[seat][1:], 1):
            if count > 0:
                pins = point < BAR and board[other(seat)][rules.across(point)] == PINNED
                shapes += _stack(seat, point, count, rules, pins=pins)
    return [moved(shape, _LEFT_TRAY_ROOM) for shape in shapes] if rules.same_way else shapes


def width_of(rules: Variant) -> int:
    return WIDTH + _LEFT_TRAY_ROOM * rules.same_way


def for_paper(shapes: list[Shape]) -> list[Shape]:
    """Return a diagram's shapes with no wood, cloth or shadows, so that it takes little ink and reads in grey."""
    inks = {_FRAME: "#f2f2f2", _TRAY: "#ffffff", _CLOTH: "#ffffff", _ODD: "#b4b4b4", _EVEN: "#e0e0e0", _ON_FRAME: _INK}
    inks |= {_RIM.white: _INK, _RIM.orange: _INK, _BODY.white: "#ffffff", _IVORY: "#ffffff"}
    solid = (shape for shape in shapes if len(shape.colour) == len(_INK) and shape.colour != _BRASS)
    return [shape._replace(colour=inks.get(shape.colour, shape.colour)) for shape in solid]


def checker_centres(seat: Seat, point: int, count: int, rules: Variant = STANDARD) -> list[XY]:
    """Return the centre of each checker on a point, given in the seat's own numbers. A tall stack overlaps."""
    room = _BAR_LENGTH if point == BAR else _REACH - 2 * _RADIUS
    pitch = min(2 * _RADIUS, (room - 2) / max(1, count - 1))
    return [_along(seat, point, _RADIUS + 1 + index * pitch, rules) for index in range(count)]


def _from_edge(side: Seat, x: float, depth: float) -> XY:
    return x, HEIGHT - _RAIL - depth if side == "white" else _RAIL + depth


def _along(seat: Seat, point: int, depth: float, rules: Variant = STANDARD) -> XY:
    """Return the place on a point's centre line that is `depth` from its base."""
    if point == BAR:
        return _from_edge(other(seat), _BAR_X, HEIGHT / 2 - _RAIL - _BAR_START + _RADIUS - depth)
    point = point if seat == "white" else rules.across(point)
    column = min(point, BAR - point)
    x = _RIGHT + _HALF - (column - 0.5) * _POINT - (_POINT if column > 6 else 0)
    return _from_edge("white" if point <= 12 else "orange", x, depth)


def _half(seat: Seat) -> XY:
    """The middle of the half on which a side throws."""
    return (_RIGHT if seat == "white" else _LEFT) + _HALF / 2, HEIGHT / 2


def _tray_x(seat: Seat, rules: Variant) -> int:
    return WIDTH - _TRAY_X - _LEFT_TRAY_ROOM if rules.same_way and seat == "orange" else _TRAY_X


def _wood(rules: Variant) -> Iterator[Shape]:
    width = width_of(rules)
    left = WIDTH - width
    yield Box(left, 0, width, HEIGHT, "#8a6a52", 14)
    yield Box(left + 2, 2, width - 4, HEIGHT - 4, _FRAME, 12)
    for line in range(5, width - 5, 3):
        grain = f"#000000{line * line % 29:02x}"
        yield Box(left + line, _RAIL, 2, HEIGHT - 2 * _RAIL, grain)
        if line < _RAIL:
            yield from (Box(left + 8, y, width - 16, 2, grain) for y in (line, HEIGHT - line - 2))
    yield Box(_BAR_X - 1, 0, 2, HEIGHT, "#00000066")
    for share in (0.17, 0.83):
        yield Box(_BAR_X - 6, share * HEIGHT - 20, 12, 40, _BRASS, 3)
    for seat in SEATS:
        y = _RAIL if seat == "orange" else HEIGHT - _RAIL - _REACH
        yield Box(_tray_x(seat, rules) - 29, y, 58, _REACH, _TRAY, 5)


def _fields(numbered_for: Seat, rules: Variant) -> Iterator[Shape]:
    length = HEIGHT - 2 * _RAIL
    yield from (Box(x, _RAIL, _HALF, length, _CLOTH) for x in (_LEFT, _RIGHT))
    for point in range(1, BAR):
        x, y = _along("white", point, 0)
        corners = (x - _POINT / 2 + 1.5, y), _along("white", point, _REACH - 6), (x + _POINT / 2 - 1.5, y)
        yield Polygon(corners, _ODD if point % 2 else _EVEN)
        yield Label(*_along(numbered_for, point, -_RAIL / 2, rules), point, 17, _ON_FRAME)
    # The frame's shadow on the cloth.
    for x in (_LEFT, _RIGHT):
        for width in (2, 4, 7, 10):
            yield from (Box(x, y, _HALF, width, "#0000001c") for y in (_RAIL, _RAIL + length - width))
            yield from (Box(edge, _RAIL, width, length, "#0000001c") for edge in (x, x + _HALF - width))


def _name(situation: Situation) -> Iterator[Shape]:
    """Yield the name of any game but backgammon, on the half that has neither the dice nor an offered cube."""
    if situation.rules is not STANDARD:
        half = _half(situation.turn if situation.doubled else other(situation.turn))
        yield Label(*half, name_in_file(situation.rules), 36, _ON_FRAME)


def _checker(seat: Seat, x: float, y: float) -> Iterator[Shape]:
    yield from (Disc(x + 1, y + 3, _RADIUS + spread, "#00000026") for spread in (3, 1))
    yield Disc(x, y, _RADIUS, _RIM[seat])
    yield Disc(x, y, _RADIUS - 1.3, _BODY[seat])
    yield Disc(x, y, _RADIUS - 1.3, "#0000001a")
    yield Disc(x - 1, y - 1.2, _RADIUS - 3, _BODY[seat])
    for groove in _GROOVES[seat]:
        yield Disc(x, y, groove + 0.8, "#0000002b")
        yield Disc(x, y, groove - 0.8, _BODY[seat])


def _cross(x: float, y: float) -> Iterator[Shape]:
    for way in (1, -1):
        corners = ((-11, -8), (-8, -11), (11, 8), (8, 11))
        yield Polygon(tuple((x + way * right, y + down) for right, down in corners), _INK)


def _stack(seat: Seat, point: int, count: int, rules: Variant, *, pins: bool) -> Iterator[Shape]:
    """Yield a point's checkers. One that they pin lies at its base, crossed, and stays in sight under any stack."""
    centres = checker_centres(seat, point, count, rules)
    if pins:
        yield from (*_checker(other(seat), *centres[0]), *_cross(*centres[0]))
        pitch = min(2 * _RADIUS, (_REACH - 2 * _RADIUS - _PINNED_ROOM - 2) / max(1, count - 1))
        centres = [_along(seat, point, _RADIUS + 1 + _PINNED_ROOM + index * pitch, rules) for index in range(count)]
    for x, y in centres:
        yield from _checker(seat, x, y)
    if count + pins >= (4 if point == BAR else _COUNTED_FROM):
        yield Disc(*centres[-1], 15, _BODY[seat])
        yield Label(*centres[-1], count, 25, _INK)


def _tray(seat: Seat, count: int, rules: Variant) -> Iterator[Shape]:
    centres = [_from_edge(seat, _tray_x(seat, rules), 12 + index * (_SLAB + 1)) for index in range(count)]
    yield from (Box(x - 26, y - _SLAB / 2, 52, _SLAB - 1, _BODY[seat], 4) for x, y in centres)
    if count >= _COUNTED_FROM:
        yield Label(*centres[-1], count, 15, _INK)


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
    yield Label(x, y, value, round(size * (0.6 if value < 100 else 0.36)), _INK)


def _dice(situation: Situation) -> Iterator[Shape]:
    """Yield the shapes of the dice. Blank dice show who is about to throw."""
    at_start = variant_starting(situation.board, situation.variant)
    nobody_throws = situation.doubled or at_start or situation.rules.is_over(situation.position)
    faces = situation.dice or (() if nobody_throws else (0, 0))
    middle, y = _half(situation.turn)
    for x, face in zip((middle - 38, middle + 38), faces, strict=False):
        yield from _block(x, y, _DIE, _BODY[situation.turn])
        yield from (Disc(x + (cell % 3 - 1) * 16, y + (cell // 3 - 1) * 16, 5.6, _INK) for cell in _PIPS[face])

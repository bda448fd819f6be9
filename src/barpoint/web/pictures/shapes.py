"""What a picture is made of. A colour is `#rrggbb`, or `#rrggbbaa` to let what is under it through."""

from typing import NamedTuple

XY = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str
    radius: float = 0


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str


class Polygon(NamedTuple):
    corners: tuple[XY, ...]
    colour: str


class Number(NamedTuple):
    """A number, drawn centred on `x` and `y`."""

    x: float
    y: float
    value: int
    size: int
    colour: str


Shape = Box | Disc | Polygon | Number

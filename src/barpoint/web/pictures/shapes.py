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


class Label(NamedTuple):
    """A number or a name, drawn centred on `x` and `y`."""

    x: float
    y: float
    value: int | str
    size: int
    colour: str


Shape = Box | Disc | Polygon | Label


def moved(shape: Shape, right: float) -> Shape:
    if isinstance(shape, Polygon):
        return shape._replace(corners=tuple((x + right, y) for x, y in shape.corners))
    return shape._replace(x=shape.x + right)

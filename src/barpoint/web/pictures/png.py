"""A diagram as a PNG of the size that chat programs ask for."""

import io
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from barpoint.rules.situation import Situation
from barpoint.web.pictures.diagram import HEIGHT, diagram, width_of
from barpoint.web.pictures.shapes import XY, Box, Disc, Label, Polygon, Shape

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw
    from PIL.ImageFont import FreeTypeFont, ImageFont

SIZE = 1200, 630
_MARGIN = 24
_BACKGROUND = "#f3efe7"
# Pillow does not smooth edges, so the picture is drawn this many times too large and then reduced.
_OVERSIZE = 2
_SCALE = _OVERSIZE * (SIZE[1] - 2 * _MARGIN) / HEIGHT
_KEPT = 128


@lru_cache(maxsize=_KEPT)
def png_of(situation: Situation) -> bytes:
    from PIL import Image, ImageDraw  # slow to import, and a start does not need it

    board = Image.new("RGB", (round(width_of(situation.rules) * _SCALE), round(HEIGHT * _SCALE)), _BACKGROUND)
    pen = ImageDraw.Draw(board, "RGBA")
    for shape in diagram(situation):
        _draw(pen, shape)
    board, picture, file = board.reduce(_OVERSIZE), Image.new("RGB", SIZE, _BACKGROUND), io.BytesIO()
    picture.paste(board, ((picture.width - board.width) // 2, _MARGIN))
    picture.save(file, "PNG")
    return file.getvalue()


def _draw(pen: "ImageDraw", shape: Shape) -> None:
    match shape:
        case Box(x, y, width, height, colour, radius):
            pen.rounded_rectangle((*_at(x, y), *_at(x + width, y + height)), radius * _SCALE, colour)
        case Disc(x, y, radius, colour):
            pen.circle(_at(x, y), radius * _SCALE, colour)
        case Polygon(corners, colour):
            pen.polygon([_at(*corner) for corner in corners], colour)
        case Label(x, y, value, size, colour):
            pen.text(_at(x, y), str(value), colour, _font(size), anchor="mm", stroke_width=1)


def _at(x: float, y: float) -> XY:
    return x * _SCALE, y * _SCALE


@cache
def _font(size: int) -> "FreeTypeFont | ImageFont":
    from PIL import ImageFont

    return ImageFont.load_default(size * _SCALE)

"""Pictures of a position. They hold no names, so anyone may keep them and show them on another site."""

import re
from functools import partial
from typing import Annotated

from fastapi import Depends, Query, Request, Response

from barpoint.club.position_ids import situation_from
from barpoint.club.runtime import limits
from barpoint.club.runtime.readers import Read
from barpoint.rules.situation import Situation
from barpoint.web.callers import Club, address_of
from barpoint.web.pictures.png import png_of
from barpoint.web.pictures.svg import svg_of
from barpoint.web.routes.tables import Svg
from barpoint.web.routing import api_router
from barpoint.web.streaming import Streamed

router = api_router("analysis")

_HEADERS = {"Cache-Control": "public, max-age=604800", "Cross-Origin-Resource-Policy": "cross-origin"}
_GNUBG_ID = re.compile(r"[\w/ ]{14}:[\w/ ]{12}")


class Png(Response):
    media_type = "image/png"


async def pasted(text: Annotated[str, Query(alias="id")] = "") -> Situation:
    """Parse the position in the query's `id`, restoring any + of a GNU Backgammon ID that arrived as a space."""
    return situation_from(text.replace(" ", "+") if _GNUBG_ID.fullmatch(text) else text)


Pasted = Annotated[Situation, Depends(pasted)]


@router.get("/position.svg", response_class=Svg)
async def position_svg(situation: Pasted, *, paper: bool = False) -> Response:
    """Draw a position as an SVG diagram. With `paper` it is drawn for a printer."""
    return Streamed(Read.computed(partial(svg_of, paper=paper), situation), str.encode, Svg.media_type, _HEADERS)


@router.head("/position.png", include_in_schema=False)
@router.get("/position.png", response_class=Png)
async def position_png(request: Request, node: Club, situation: Pasted) -> Response:
    """Draw a position as a PNG of 1200 × 630, for links in chat programs."""
    await node.limits.spend(limits.PICTURES, address_of(request))
    return Streamed(Read.computed(png_of, situation, heavy=True), bytes, Png.media_type, _HEADERS)

"""The pages that other websites frame. Each is one reply, with all that it needs inside, and reads no login."""

from base64 import b64encode
from collections.abc import Awaitable, Callable
from functools import cache, partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response
from fastapi.responses import HTMLResponse

from barpoint.club.look import logo_files
from barpoint.club.schemas.look import Look
from barpoint.club.schemas.sharing import Shared
from barpoint.errors import NotFound
from barpoint.messages import tr
from barpoint.web.accent import accent_rule
from barpoint.web.assets import content_of
from barpoint.web.callers import Club
from barpoint.web.framing import ANY_ORIGIN, EMBEDS, embed_headers
from barpoint.web.replies import problem
from barpoint.web.routes.sharing import PAGES
from barpoint.web.sharing.bulletin import Bulletin, dotted
from barpoint.web.sharing.reading import read_bulletin
from barpoint.web.streaming import Streamed

router = APIRouter(prefix=EMBEDS.rstrip("/"), include_in_schema=False)

Theme = Literal["light", "dark"]

_INLINED = "css/tokens+embed.css", "js/embed/page.js"


@cache
def _inline() -> tuple[str, str]:
    """Return an embed's style and script, with the line ends that a browser hashes."""
    style, script = ("\n".join(content_of(path).decode().splitlines()) for path in _INLINED)
    return style, script


def _add_route(page: str, which: Callable[..., Awaitable[Shared]]) -> None:
    @router.api_route(page, methods=["GET", "HEAD"])
    async def embed(node: Club, shared: Annotated[Shared, Depends(which)], theme: Theme = "light") -> Response:
        if not await node.embeds.is_allowed(shared):
            refusal = problem(NotFound("not_found", tr("There is nothing at this address.")))
            refusal.headers.update(ANY_ORIGIN)  # so that an open embed learns of it
            return refusal
        look, (style, script) = node.look.current, _inline()
        inline = style + accent_rule(look.accent), script
        logo = await node.look.logo_file(logo_files.HEADER) if look.logo else None
        html = partial(_html, look, b64encode(logo[1]).decode() if logo else "", theme, inline)
        return Streamed(read_bulletin(node, shared), html, HTMLResponse.media_type, embed_headers(*inline))


def _html(look: Look, logo: str, theme: Theme, inline: tuple[str, str], bulletin: Bulletin) -> bytes:
    from barpoint.web.templating import render  # Jinja is slow to import, and a start does not need it

    facts = dotted(*bulletin.facts)
    return render("embed", bulletin=bulletin, facts=facts, look=look, logo=logo, theme=theme, inline=inline).encode()


for _page, _which in PAGES.items():
    _add_route(_page, _which)

"""Downloading, copying and allowing to be embedded. A tournament, a season and the rating list have the same routes."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated

from fastapi import Depends, Request, Response

from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.sharing import Shared, SharingView
from barpoint.rules.variant import RatingPool
from barpoint.web.callers import Club, Id, Someone
from barpoint.web.framing import EMBEDS
from barpoint.web.invites import invite_for
from barpoint.web.language import in_language, reader_tag
from barpoint.web.routing import api_router
from barpoint.web.sharing.bulletin import Bulletin
from barpoint.web.sharing.chat_lines import chat_lines
from barpoint.web.sharing.reading import read_bulletin
from barpoint.web.sharing.workbook import workbook
from barpoint.web.streaming import download

router = api_router("sharing")


class Xlsx(Response):
    media_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


async def _tournament(tournament_id: Id) -> Shared:
    return Shared("tournament", tournament_id)


async def _season(season_id: Id) -> Shared:
    return Shared("season", season_id)


async def _ratings(pool: RatingPool = "backgammon") -> Shared:
    return Shared("ratings", pool=pool)


PAGES: dict[str, Callable[..., Awaitable[Shared]]] = {
    "/tournaments/{id}": _tournament,
    "/seasons/{id}": _season,
    "/leaderboard": _ratings,
}
"""Each page that can be shared, with the dependency that tells which one a request means."""


def _add_routes(page: str, which: Callable[..., Awaitable[Shared]]) -> None:
    @router.get(f"{page}/standings.xlsx", response_class=Xlsx)
    async def get_workbook(node: Club, shared: Annotated[Shared, Depends(which)], time_zone: str = "") -> Response:
        """Download its tables. Dates are in `time_zone`, such as `Europe/Paris`, or in UTC if that is not known."""
        bulletin = read_bulletin(node, shared).sized("heavy")  # it may fetch little, but is slow to write
        return download(
            bulletin,
            partial(workbook, time_zone=time_zone),
            Xlsx.media_type,
            f"barpoint-{shared.id or shared.kind}.xlsx",
        )

    @router.get(f"{page}/sharing")
    async def get_sharing(request: Request, node: Club, shared: Annotated[Shared, Depends(which)]) -> Read[SharingView]:
        """Get a few lines for a chat group, and the address of the embed."""
        link = invite_for(request, node.settings).base + shared.page
        embed = EMBEDS + shared.page.lstrip("/") if await node.embeds.is_allowed(shared) else None
        return read_bulletin(node, shared).then(partial(in_language, reader_tag(), partial(_sharing, link, embed)))

    @router.put(f"{page}/embed", status_code=204)
    async def allow_embedding(node: Club, caller: Someone, shared: Annotated[Shared, Depends(which)]) -> None:
        """Let any website show it, as a moderator."""
        await node.embeds.set_allowed(caller, shared, allowed=True)

    @router.delete(f"{page}/embed", status_code=204)
    async def stop_embedding(node: Club, caller: Someone, shared: Annotated[Shared, Depends(which)]) -> None:
        await node.embeds.set_allowed(caller, shared, allowed=False)


def _sharing(link: str, embed: str | None, bulletin: Bulletin) -> SharingView:
    return SharingView(chat_lines(bulletin, link), embed)


for _page, _which in PAGES.items():
    _add_routes(_page, _which)

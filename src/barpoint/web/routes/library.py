"""The library, the names that a player goes by in it, and their insights."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Query, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import StrictBool
from starlette.requests import ClientDisconnect

from barpoint.club.library.insights import Filter, KindAsked, kinds_of
from barpoint.club.schemas.library import Added, Aliases, Insights, LibraryOrder, LibraryPage, LibrarySummary, Mistakes
from barpoint.errors import TooLarge
from barpoint.formats.write import FileFormat
from barpoint.messages import tr
from barpoint.rules.variant import VariantName
from barpoint.web.bodies import Body
from barpoint.web.callers import Anyone, Before, Club, Id, PlayerId, Someone
from barpoint.web.language import languages_spoken
from barpoint.web.routing import api_router
from barpoint.web.streaming import download

router = api_router("library")

_FILE = {"required": True, "content": {"application/octet-stream": {}, "application/zip": {}}}
_Time = Annotated[int | None, Query(gt=-(2**62), lt=2**62)]


class Names(Body):
    names: list[str]


class Sharing(Body):
    shared: StrictBool


class Zip(Response):
    media_type = "application/zip"


async def body_of(request: Request) -> AsyncIterator[bytes]:
    try:
        async for piece in request.stream():
            yield piece
    except ClientDisconnect:
        raise TooLarge("cut_short", tr("The request was cut short.")) from None


@router.post("/library", status_code=201, openapi_extra={"requestBody": _FILE})
async def add_to_library(request: Request, node: Club, caller: Someone, name: str = "upload") -> Added:
    """Upload a match file, or a zip of them, as the body. `name` is the file's name, which the reply uses.

    Each match is queued for review, if the computer knows its game. If the caller's engine time is used up, that waits
    until the engine is idle.
    """
    size = int(request.headers.get("content-length", 0))
    return await node.importer.add(caller.player.id, body_of(request), size, name, languages_spoken(request))


@router.get("/library")
async def my_library(
    node: Club,
    caller: Someone,
    before: Before = None,
    search: Annotated[str, Query(max_length=200)] = "",
    sort: LibraryOrder = "added",
) -> LibraryPage:
    return await node.library.page(caller.player.id, before, search, sort)


@router.get("/library/summary")
async def summary_of_library(node: Club, caller: Someone) -> LibrarySummary:
    return await node.library.summary(caller.player.id)


@router.get("/library.zip", response_class=Zip)
async def download_library(node: Club, caller: Someone) -> Response:
    return download(await node.library.export_all(caller.player.id), bytes, Zip.media_type, "barpoint-library.zip")


@router.get("/library/{id}/export", response_class=PlainTextResponse)
async def download_match(
    node: Club, caller: Someone, match_id: Id, ending: Annotated[FileFormat | None, Query(alias="format")] = None
) -> Response:
    """Download a match of the library, in the formats that a table has."""
    text, ending = await node.library.export(caller.player.id, match_id, ending)
    return download(text, str.encode, "text/plain", f"barpoint-{match_id}.{ending}")


@router.delete("/library/{id}", status_code=204)
async def delete_match(node: Club, caller: Someone, match_id: Id) -> None:
    await node.library.delete(caller.player.id, match_id)


@router.get("/me/aliases")
async def my_aliases(node: Club, caller: Someone) -> Aliases:
    return await node.library.aliases(caller.player.id)


@router.put("/me/aliases")
async def set_aliases(node: Club, caller: Someone, body: Names) -> Aliases:
    return await node.library.set_aliases(caller.player.id, body.names)


@router.put("/me/insights", status_code=204)
async def share_insights(node: Club, caller: Someone, body: Sharing) -> None:
    await node.insights.share(caller.player.id, shared=body.shared)


@router.get("/players/{id}/insights")
async def insights(
    node: Club, caller: Anyone, player: PlayerId, since: _Time = None, variant: VariantName | None = None
) -> Insights:
    """Get a player's error rates: overall, by type of position, by cube error and over time.

    They are of one `variant`: by default backgammon or, for a player who has none, the commonest. They are private,
    unless the player shares them.
    """
    return await node.insights.of(player, caller.player.id if caller else None, Filter(since=since, variant=variant))


@router.get("/players/{id}/mistakes")
async def mistakes(
    node: Club,
    caller: Anyone,
    player: PlayerId,
    *,
    kind: KindAsked | None = None,
    position_type: Annotated[str | None, Query(alias="type", pattern="^[a-z_]{1,20}$")] = None,
    since: _Time = None,
    until: _Time = None,
    variant: VariantName | None = None,
    before: Before = None,
) -> Mistakes:
    """List a player's mistakes, the costliest first. They are private, unless the player shares their insights."""
    only = Filter(kinds_of(kind), position_type, since, until, variant)
    return await node.insights.mistakes(player, caller.player.id if caller else None, only, before or 0)

"""The routes by which moderators change the club's look, and those that serve its logo."""

from fastapi import APIRouter, Depends, Request, Response
from starlette.exceptions import HTTPException

from barpoint.club.authority import Authority
from barpoint.rules.variants import VariantName
from barpoint.web.assets import CACHED_FOR_GOOD
from barpoint.web.callers import Club, Someone
from barpoint.web.routes.library import body_of
from barpoint.web.routes.moderation import moderator
from barpoint.web.routes.roster import MaybeWhy
from barpoint.web.routing import api_router

logo_router = APIRouter(include_in_schema=False)
router = api_router("moderation", "/api/moderation")
router.dependencies.append(Depends(moderator))

_FILE = {"required": True, "content": {"application/octet-stream": {}}}
_TYPES = {"webp": "image/webp", "png": "image/png", "jpg": "image/jpeg"}


class LookChange(MaybeWhy):
    name: str | None = None
    headline: str | None = None
    accent: str | None = None


class OfferedGames(MaybeWhy):
    games: set[VariantName]


@router.patch("/look", status_code=204)
async def change_look(node: Club, caller: Someone, body: LookChange) -> None:
    """Change the club's name, headline or accent colour, which is #rrggbb. An empty text brings back the default."""
    await node.look.edit(body.of(caller), body.name, body.headline, body.accent)


@router.put("/games", status_code=204)
async def offer_games(node: Club, caller: Someone, body: OfferedGames) -> None:
    """Choose the games that the club offers, `standard` among them. Tables and tournaments that exist go on."""
    await node.look.offer_games(body.of(caller), body.games)


@router.post("/logo", status_code=204, openapi_extra={"requestBody": _FILE})
async def upload_logo(request: Request, node: Club, caller: Someone) -> None:
    """Make the club's logo from a PNG, JPEG, WebP, GIF or AVIF picture, sent as the body."""
    size = int(request.headers.get("content-length", 0))
    await node.look.set_logo(Authority(caller.player.id, ""), body_of(request), size)


@router.delete("/logo", status_code=204)
async def remove_logo(node: Club, caller: Someone) -> None:
    await node.look.remove_logo(Authority(caller.player.id, ""))


@logo_router.api_route("/look/{fingerprint}/{name}", methods=["GET", "HEAD"])
async def logo_file(node: Club, fingerprint: str, name: str) -> Response:
    """Serve one of the logo's files, cached for good if the fingerprint is current.

    An earlier fingerprint gets today's logo, since a chat or a home screen may have kept its address.
    """
    if not (found := await node.look.logo_file(name)):
        raise HTTPException(404)
    current, content = found
    headers = {"Cross-Origin-Resource-Policy": "cross-origin"}
    if fingerprint == current:
        headers["Cache-Control"] = CACHED_FOR_GOOD
    return Response(content, headers=headers, media_type=_TYPES[name.rpartition(".")[2]])

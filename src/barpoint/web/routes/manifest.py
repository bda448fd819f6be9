"""The web app's manifest, and a version of it that keeps a guest logged in on the home screen."""

from fastapi import APIRouter, Request, Response
from msgspec.structs import replace

from barpoint.club.look import logo_files
from barpoint.club.people.passwords import new_token
from barpoint.club.schemas.look import Look
from barpoint.web import home_screen
from barpoint.web.accent import theme_colour
from barpoint.web.assets import static_prefix
from barpoint.web.callers import Anyone, Club
from barpoint.web.replies import Json

router = APIRouter(include_in_schema=False)


def _manifest(look: Look, start_url: str = "/") -> Response:
    icons = [
        {
            "src": logo_files.path_of(look, name) or f"{static_prefix()}/{name}",
            "sizes": f"{size}x{size}",
            "type": "image/png",
        }
        for size, name in logo_files.ICONS.items()
    ]
    body = {"id": "/", "name": look.name, "short_name": look.name, "start_url": start_url, "display": "standalone"}
    looks = {"icons": icons, "background_color": "#f6f2ea", "theme_color": theme_colour(look.accent)}
    if look.headline:
        body["description"] = look.headline
    return Json(body | looks, media_type="application/manifest+json")


@router.get("/manifest.webmanifest")
async def manifest(node: Club) -> Response:
    look = node.look.current
    return _manifest(replace(look, headline="") if node.settings.members_only else look)


@router.get("/api/me/manifest")
async def own_manifest(request: Request, node: Club, caller: Anyone) -> Response:
    """Serve a manifest whose start address holds a guest's handover ticket, in the fragment, which reaches no log."""
    if caller is None:
        ticket = home_screen.unclaimed_ticket(request) or new_token()
    elif caller.player.guest and not caller.by_key:
        ticket = await node.handovers.ticket_for(caller, home_screen.kept_ticket(request))
    else:
        return _manifest(node.look.current)
    reply = _manifest(node.look.current, f"/#ticket={ticket}")
    reply.headers.update({"Cache-Control": "private, no-store", "Vary": "Cookie"})
    home_screen.keep_ticket(request, reply, ticket, claimed=caller is not None)
    return reply

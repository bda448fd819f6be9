"""The web app's manifest, and a version of it that keeps a guest logged in on the home screen."""

from fastapi import APIRouter, Request, Response

from barpoint.club.people.passwords import new_token
from barpoint.web import home_screen
from barpoint.web.assets import static_prefix
from barpoint.web.callers import Anyone, Club
from barpoint.web.replies import Json

router = APIRouter(include_in_schema=False)


def _manifest(name: str, start_url: str = "/") -> Response:
    icons = [
        {"src": f"{static_prefix()}/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    body = {"id": "/", "name": name, "short_name": name, "start_url": start_url, "display": "standalone"}
    looks = {"icons": icons, "background_color": "#f6f2ea", "theme_color": "#1f4d3c"}
    return Json(body | looks, media_type="application/manifest+json")


@router.get("/manifest.webmanifest")
async def manifest(node: Club) -> Response:
    return _manifest(node.settings.club_name)


@router.get("/api/me/manifest")
async def own_manifest(request: Request, node: Club, caller: Anyone) -> Response:
    """Serve a manifest whose start address holds a guest's handover ticket, in the fragment, which reaches no log."""
    if caller is None:
        ticket = home_screen.unclaimed_ticket(request) or new_token()
    elif caller.player.guest and not caller.by_key:
        ticket = await node.handovers.ticket_for(caller, home_screen.kept_ticket(request))
    else:
        return _manifest(node.settings.club_name)
    reply = _manifest(node.settings.club_name, f"/#ticket={ticket}")
    reply.headers.update({"Cache-Control": "private, no-store", "Vary": "Cookie"})
    home_screen.keep_ticket(request, reply, ticket, claimed=caller is not None)
    return reply

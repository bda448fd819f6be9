"""The moderators' pages, and the page that a one-time link opens."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from msgspec import to_builtins

from barpoint.club.look.service import MOST_LOGO_BYTES
from barpoint.club.moderation.texts import LONGEST_ANNOUNCEMENT, LONGEST_WELCOME
from barpoint.web.callers import Club
from barpoint.web.routes.moderation import moderator
from barpoint.web.routes.pages import page

router = APIRouter(include_in_schema=False)


@router.get("/moderation/members/{id}/password", dependencies=[Depends(moderator)])
@router.get("/moderation/reports", dependencies=[Depends(moderator)])
@router.get("/moderation", dependencies=[Depends(moderator)])
async def moderation_page(request: Request, node: Club) -> Response:
    longest = {"announcement": LONGEST_ANNOUNCEMENT, "welcome": LONGEST_WELCOME}
    return await page(request, "moderation", longest=longest, texts=to_builtins(await node.texts.shown()))


@router.get("/moderation/roster", dependencies=[Depends(moderator)])
async def roster_page(request: Request) -> Response:
    return await page(request, "roster")


@router.get("/moderation/host", dependencies=[Depends(moderator)])
async def host_page(request: Request, node: Club) -> Response:
    return await page(request, "host", facts=await node.host_report.facts())


@router.get("/moderation/look", dependencies=[Depends(moderator)])
async def look_page(request: Request, node: Club) -> Response:
    return await setup_page(request, node, step=0)


@router.get("/moderation/setup", dependencies=[Depends(moderator)])
async def setup_page(request: Request, node: Club, step: Annotated[int, Query(ge=1, le=3)] = 1) -> Response:
    """Serve one step of a new club's setup: its name, its logo or its roster. Step 0 is the whole look."""
    await node.look.load()  # another node may have taken the change that led here
    chosen, name, most = to_builtins(node.look.chosen), node.settings.club_name, MOST_LOGO_BYTES // 10**6
    return await page(request, "look", step=step, chosen=chosen, default_name=name, most_megabytes=most)


@router.api_route("/link", methods=["GET", "HEAD"])
async def link_page(request: Request) -> Response:
    """Serve the page of a one-time link. The token is in the fragment, so only the page's script sees it."""
    return await page(request, "link")

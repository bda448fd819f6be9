"""The moderators' pages, and the page that a one-time link opens."""

from fastapi import APIRouter, Depends, Request, Response
from msgspec import to_builtins

from barpoint.club.moderation.texts import LONGEST_ANNOUNCEMENT, LONGEST_WELCOME
from barpoint.web.callers import Club
from barpoint.web.routes.moderation import moderator
from barpoint.web.routes.pages import page

router = APIRouter(include_in_schema=False)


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


@router.api_route("/link", methods=["GET", "HEAD"])
async def link_page(request: Request) -> Response:
    """Serve the page of a one-time link. The token is in the fragment, so only the page's script sees it."""
    return await page(request, "link")

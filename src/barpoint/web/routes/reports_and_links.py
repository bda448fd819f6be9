"""The routes by which a player reports someone, or asks for or uses a one-time link.

A link's token travels only in bodies and in an address's fragment, neither of which reaches a log.
"""

from typing import Annotated

from fastapi import Request, Response
from pydantic import Field, StrictBool

from barpoint.club.position_ids import situation_from
from barpoint.club.schemas.members import Merge
from barpoint.club.schemas.moderation import LinkPurpose
from barpoint.club.schemas.people import PasswordRequest, Welcome
from barpoint.formats.ids import id_of
from barpoint.web.bodies import Body, Registration
from barpoint.web.callers import Anyone, Club, Someone, address_of, checked_id
from barpoint.web.routes.players import with_cookie
from barpoint.web.routes.roster import Preview
from barpoint.web.routing import api_router

router = api_router("players")


class Reporting(Body):
    player: Annotated[int, Field(strict=True, gt=0, lt=2**31)]
    reason: str = ""
    table: str | None = None
    message: Annotated[int, Field(strict=True, gt=0, lt=2**63)] | None = None
    link: str | None = None
    position: str | None = None


class Forgotten(Body):
    name: str


class LinkToken(Body):
    token: str


class LinkPassword(LinkToken):
    password: str


class LinkClaim(LinkPassword):
    keep_guest: StrictBool = True


class LinkRegistration(LinkToken, Registration):
    pass


@router.post("/reports", status_code=204)
async def report_player(request: Request, node: Club, caller: Someone, body: Reporting) -> None:
    table = None if body.table is None else checked_id(body.table)
    link = None if body.link is None else checked_id(body.link)
    position = None if body.position is None else id_of(situation_from(body.position, "position"))
    await node.reports.make(
        caller.player.id, body.player, body.reason, table, body.message, address_of(request), link=link, xgid=position
    )


@router.post("/password-requests")
async def ask_for_password_link(request: Request, node: Club, body: Forgotten) -> PasswordRequest:
    """Tell the moderators that this account's password is forgotten. The reply is the same for any name."""
    return await node.password_requests.make(body.name, address_of(request))


@router.post("/links/purpose")
async def look_at_link(request: Request, node: Club, body: LinkToken) -> LinkPurpose:
    """Find out what a one-time link is for, without using it up."""
    return await node.links.purpose(body.token, address_of(request))


@router.post("/links/reset", status_code=201)
async def reset_by_link(request: Request, response: Response, node: Club, body: LinkPassword) -> Welcome:
    """Set a new password with a one-time link, and log in. This ends the player's other logins, and every API key."""
    return with_cookie(request, response, await node.links.reset(body.token, body.password, address_of(request)))


@router.post("/links/admission", status_code=201)
async def register_by_link(
    request: Request, response: Response, node: Club, caller: Anyone, body: LinkRegistration
) -> Welcome:
    """Register with a one-time link. It works like `POST /api/accounts`, even while registration is closed."""
    welcome = await node.links.admit(body.token, caller, body.name, body.password, address_of(request), bot=body.bot)
    return with_cookie(request, response, welcome)


@router.post("/links/setup", status_code=204)
async def moderate_by_link(request: Request, node: Club, caller: Someone, body: LinkToken) -> None:
    """Make the caller's account the club's first moderator, with the link that `barpoint serve` printed.

    Someone with no account sends that link's token to `POST /api/links/admission` instead.
    """
    await node.links.promote(body.token, caller, address_of(request))


@router.post("/links/claim", status_code=201)
async def claim_by_link(request: Request, response: Response, node: Club, caller: Anyone, body: LinkClaim) -> Welcome:
    """Claim a member's name by choosing a password, and log in. It works even while registration is closed.

    A caller who is a guest becomes that member and keeps their games and id, unless `keep_guest` is false.
    """
    guest = caller if caller and caller.player.guest and body.keep_guest else None
    return with_cookie(
        request, response, await node.claims.claim(body.token, body.password, guest, address_of(request))
    )


@router.post("/links/merge")
async def merge_by_link(
    request: Request, node: Club, caller: Someone, body: LinkToken, *, preview: Preview = False
) -> Merge:
    """Merge a member's record into the caller's account, with all its results. A preview changes nothing."""
    return await node.claims.merge(body.token, caller, address_of(request), preview=preview)

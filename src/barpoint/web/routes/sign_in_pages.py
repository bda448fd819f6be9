"""The account's page, and the address that the provider sends a browser back to."""

from contextlib import suppress
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from msgspec import to_builtins

from barpoint.club.schemas.people import WaysIn
from barpoint.club.sign_in.attempt import Attempt
from barpoint.errors import Refusal
from barpoint.web.callers import Club, address_of, anyone
from barpoint.web.replies import status_of
from barpoint.web.routes.pages import page
from barpoint.web.routes.players import set_cookie
from barpoint.web.routes.sign_in import ATTEMPT_COOKIE, CALLBACK, attempt_of, own_page

router = APIRouter(include_in_schema=False)


@router.api_route("/account", methods=["GET", "HEAD"])
async def account_page(request: Request, node: Club) -> Response:
    ways = WaysIn(password=True, provider=False, recent=False)
    with suppress(Refusal):  # the page says why a login is refused
        if caller := await anyone(request):
            ways = await node.sign_ins.ways_in(caller)
    query = request.query_params
    return await page(
        request, "account", ways=to_builtins(ways), named="named" in query, onward=own_page(query.get("next", ""))
    )


@router.get(CALLBACK)
async def finish_sign_in(request: Request, node: Club) -> Response:
    attempt, answer = attempt_of(request), dict(request.query_params)
    try:
        signed_in = await node.sign_ins.finish(attempt, answer, await anyone(request), address_of(request))
    except Refusal as refusal:
        node.metrics.refusals.labels(refusal.code).inc()
        status, again, unknown = status_of(refusal), _start_of(attempt), refusal.code == "registration_closed"
        return await page(request, "not_signed_in", status, detail=refusal.detail, again=again, no_account=unknown)
    assert attempt
    onward = _start_of(attempt) if signed_in.link_unused else own_page(attempt.next)
    if signed_in.name_made_up:
        onward = "/account?" + urlencode({"named": 1, "next": onward})
    reply = RedirectResponse(onward, 303)
    reply.delete_cookie(ATTEMPT_COOKIE, CALLBACK, httponly=True)
    set_cookie(request, reply, signed_in.token, secure=attempt.redirect_uri.startswith("https:"))
    return reply


def _start_of(attempt: Attempt | None) -> str:
    """Return the page on which a sign-in began."""
    if attempt is None or attempt.proof:
        return "/account"
    return f"/link#{attempt.token}" if attempt.token else "/account?" + urlencode({"next": own_page(attempt.next)})

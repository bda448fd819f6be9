"""Beginning a sign-in through the club's provider, unlinking from it, and using the host's login link."""

import base64
import re
from typing import Annotated

import msgspec
from fastapi import Request, Response
from pydantic import Field, StrictBool

from barpoint.club.schemas.people import SignInStart, Welcome
from barpoint.club.sign_in.attempt import Attempt
from barpoint.errors import Forbidden, NotNow
from barpoint.messages import tr
from barpoint.web.bodies import Body
from barpoint.web.callers import Anyone, Club, Someone, address_of, is_own_origin, unknown_caller
from barpoint.web.routes.players import is_secure, with_cookie
from barpoint.web.routes.reports_and_links import LinkToken
from barpoint.web.routing import api_router

router = api_router("players")

CALLBACK = "/auth/callback"
ATTEMPT_COOKIE = "barpoint-sign-in"
_ATTEMPT_SECONDS = 30 * 60
# After a slash and a letter, nothing can name another host. The length keeps the cookie within what browsers store.
_OWN_PAGE = re.compile(r"/[A-Za-z0-9][!-~]{0,1000}")


class SigningIn(Body):
    next: str = "/"
    token: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,100}$")] | None = None
    keep_guest: StrictBool = True
    link: StrictBool = False
    password: str = ""


def own_page(path: str) -> str:
    """Return the path if it is one on this site, and otherwise the home page's."""
    return path if _OWN_PAGE.fullmatch(path) else "/"


def attempt_of(request: Request) -> Attempt | None:
    try:
        return msgspec.json.decode(base64.urlsafe_b64decode(request.cookies[ATTEMPT_COOKIE] + "=="), type=Attempt)
    except (KeyError, ValueError, msgspec.DecodeError):
        return None


@router.post("/sign-ins", status_code=201)
async def begin_sign_in(
    request: Request, response: Response, node: Club, caller: Anyone, body: SigningIn
) -> SignInStart:
    """Begin a sign-in through the club's provider. The browser must keep the reply's cookie, and go to its `url`.

    It ends on the page `next`. `token` is a one-time link to use. With `link` the identity is linked to the caller's
    account, which must send its `password` unless it has just logged in.
    """
    if not is_own_origin(request):
        raise Forbidden("bad_origin", tr("That request came from another site."))
    origin, public_url = request.headers.get("origin"), node.settings.public_url
    if origin and public_url and origin != public_url:  # the cookie would not be there on the way back
        raise NotNow("other_address", tr("To sign in, open the club at {address}.", address=public_url))
    address, proof = address_of(request), None
    if body.link:
        if caller is None:
            raise unknown_caller()
        proof = await node.sign_ins.proof_of(caller, body.password, address)
    attempt = Attempt(
        redirect_uri=(public_url or origin or f"{request.url.scheme}://{request.url.netloc}") + CALLBACK,
        next=own_page(body.next),
        token=body.token,
        keep_guest=body.keep_guest,
        proof=proof,
    )
    start = await node.sign_ins.begin(attempt, address)
    kept = base64.urlsafe_b64encode(msgspec.json.encode(attempt)).decode().rstrip("=")
    response.set_cookie(
        ATTEMPT_COOKIE, kept, _ATTEMPT_SECONDS, path=CALLBACK, httponly=True, samesite="lax", secure=is_secure(request)
    )
    return start


@router.delete("/me/identity", status_code=204)
async def unlink_provider(node: Club, caller: Someone) -> None:
    """Unlink the caller's account from the club's provider, if it can still log in with a password.

    This ends all their other logins, and every API key.
    """
    await node.sign_ins.unlink(caller)


@router.post("/links/login", status_code=201)
async def log_in_by_link(request: Request, response: Response, node: Club, body: LinkToken) -> Welcome:
    """Log in with a one-time link from `barpoint login-link`."""
    return with_cookie(request, response, await node.sign_ins.use_host_link(body.token, address_of(request)))

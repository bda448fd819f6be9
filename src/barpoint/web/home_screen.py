"""Which browsers need a ticket to bring a guest to the home screen, and the cookie in which they keep it."""

import re

from fastapi import Request, Response

_COOKIE = "barpoint-ticket"
_COOKIE_SECONDS = 7 * 86_400
# Safari reads a page's manifest only once, so a visitor gets a ticket before they become a guest. This prefix marks it.
_UNCLAIMED = "unclaimed."
_UNCLAIMED_TICKET = re.compile(re.escape(_UNCLAIMED) + r"([\w-]{43})", re.ASCII)
# An iPad says that it is a Mac, and then gives only Safari's version.
_IOS = re.compile(r"\((?:iPhone|iPad|iPod)[^)]* OS (\d{1,3})_(\d{1,3})|\(Macintosh.* Version/(\d{1,3})\.(\d{1,3})")
_COPIES_COOKIES = 17, 2


def needs_ticket(request: Request) -> bool:
    """Whether the browser is of iOS before 17.2, whose home-screen apps start with none of its cookies."""
    found = _IOS.search(request.headers.get("user-agent", "")[:300])
    return found is not None and tuple(int(part) for part in found.groups() if part) < _COPIES_COOKIES


def kept_ticket(request: Request) -> str:
    return request.cookies.get(_COOKIE, "")


def unclaimed_ticket(request: Request) -> str | None:
    found = _UNCLAIMED_TICKET.fullmatch(kept_ticket(request))
    return found[1] if found else None


def keep_ticket(request: Request, response: Response, ticket: str, *, claimed: bool = True) -> None:
    """Store a handover ticket in a cookie. An unclaimed one logs nobody in until this browser starts as a guest."""
    value = ticket if claimed else _UNCLAIMED + ticket
    secure = request.url.scheme == "https"
    response.set_cookie(_COOKIE, value, _COOKIE_SECONDS, path="/api", httponly=True, samesite="lax", secure=secure)

"""Who is calling, and the other things that most routes need."""

import re
from ipaddress import IPv6Address, IPv6Network
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Path, Query
from pydantic import BeforeValidator, Field
from starlette.requests import HTTPConnection

from barpoint.club.caller import Caller
from barpoint.club.node import Node
from barpoint.errors import Forbidden, NotFound, NotNow, Unauthenticated
from barpoint.messages import tr

COOKIE = "barpoint"
MEANT_FOR = "barpoint-player"
_KEPT_CALLER = "barpoint.caller"
_ID = re.compile(r"[A-Za-z0-9]{1,40}")


def node_of(connection: HTTPConnection) -> Node:
    node: Node = connection.app.state.node
    return node


def address_of(connection: HTTPConnection) -> str:
    """Return the address that limits count this caller by. For IPv6 it is the /64, since one subscriber has it all."""
    host = connection.client.host if connection.client else "unknown"
    if ":" not in host:
        return host
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


def bearer_token(connection: HTTPConnection) -> str | None:
    """Return the request's bearer token, or None. Another scheme, such as a proxy's Basic, is ignored."""
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def is_own_origin(connection: HTTPConnection) -> bool:
    """Whether the request comes from the club's own pages, or names no origin.

    Browsers name the origin on every request that can change something, so one without it is not another site's.
    """
    origin = connection.headers.get("origin")
    if origin is None or origin == node_of(connection).settings.public_url:
        return True
    try:
        return urlsplit(origin).netloc.lower() == connection.headers.get("host", "-").lower()
    except ValueError:
        return False


async def anyone(connection: HTTPConnection) -> Caller | None:
    """Return the caller, or None if nobody is logged in.

    Tabs share one cookie, so a page names the player that it expects in a header, and is refused if that has changed.
    """
    if caller := await caller_of(connection):
        node_of(connection).engine_time.note_address(caller.player.id, address_of(connection))
    if (meant := connection.headers.get(MEANT_FOR)) is None or meant in _descriptions_of(connection, caller):
        return caller
    if caller is None:
        raise Unauthenticated("unknown_caller", tr("Your login has ended, so nothing was done. Log in again."))
    detail = tr("This browser is now logged in as {name}, so nothing was done.", name=caller.player.name)
    raise NotNow("login_changed", detail)


def _descriptions_of(connection: HTTPConnection, caller: Caller | None) -> list[str]:
    if caller is None or is_shut_out(connection, caller):
        return ["nobody"]
    player = caller.player
    return [str(player.id), f"guest {player.id}"] if player.guest else [str(player.id)]


def is_shut_out(connection: HTTPConnection, caller: Caller) -> bool:
    """Whether this is a guest of a club that is now for members only. Their pages take them for nobody."""
    return caller.player.guest and node_of(connection).settings.members_only


def keep_caller(connection: HTTPConnection, caller: Caller | None) -> None:
    """Remember the caller for the rest of this request, so that they are not read from the database again."""
    connection.scope[_KEPT_CALLER] = caller


async def caller_of(connection: HTTPConnection) -> Caller | None:
    """Return the caller by bearer token or cookie. An expired cookie gives None; a wrong bearer token is an error."""
    kept: Caller | None = connection.scope.get(_KEPT_CALLER)
    if kept:
        return kept
    accounts, writing = node_of(connection).accounts, connection.scope.get("method") == "POST"
    if (token := bearer_token(connection)) is not None:
        if caller := await accounts.caller(token, writing=writing):
            return caller
        raise Unauthenticated("unknown_caller", tr("That token is not valid."))
    if not (token := connection.cookies.get(COOKIE)):
        return None
    if not is_own_origin(connection):
        raise Forbidden("bad_origin", tr("That request came from another site."))
    return await accounts.caller(token, writing=writing)


async def someone(connection: HTTPConnection) -> Caller:
    """Return the caller, or refuse if nobody is logged in."""
    if caller := await anyone(connection):
        return caller
    raise unknown_caller()


async def viewer(connection: HTTPConnection) -> int | None:
    """The caller's id, for what is open to all but shows its owner more. A refused login counts as a stranger."""
    try:
        caller = await caller_of(connection)
    except (Unauthenticated, Forbidden):
        return None
    return caller.player.id if caller else None


def unknown_caller() -> Unauthenticated:
    return Unauthenticated("unknown_caller", tr("Log in, or start as a guest."))


def checked_id(text: str) -> str:
    if not _ID.fullmatch(text):
        raise NotFound("not_found", tr("There is nothing with that id."))
    return text


# These are coroutines because FastAPI would run plain functions in a thread.
async def _node(connection: HTTPConnection) -> Node:
    return node_of(connection)


async def _id(id: str) -> str:  # noqa: A002  # the routes' name for it
    return checked_id(id)


Club = Annotated[Node, Depends(_node)]
Anyone = Annotated[Caller | None, Depends(anyone)]
Someone = Annotated[Caller, Depends(someone)]
Viewer = Annotated[int | None, Depends(viewer)]
Id = Annotated[str, Depends(_id)]
PlayerId = Annotated[int, Path(alias="id", gt=-(2**31), lt=2**31)]
Before = Annotated[Annotated[int, Field(ge=0, lt=2**63)] | None, BeforeValidator(lambda text: text or None), Query()]
"""The cursor of a paged list. Left blank, it asks for the first page."""

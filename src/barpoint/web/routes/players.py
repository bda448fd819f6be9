"""Guests, accounts, profiles and the leaderboard."""

from typing import Annotated

from fastapi import Query, Request, Response

from barpoint.club.people.passwords import hash_token
from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.people import HeadToHead, Leaderboard, Me, OwnData, PastGames, Profile, Statement, Welcome
from barpoint.rules.variant import RatingPool
from barpoint.rules.variants import VARIANTS, VariantName
from barpoint.web import bodies, home_screen
from barpoint.web.callers import (
    COOKIE,
    Anyone,
    Before,
    Club,
    PlayerId,
    Someone,
    Viewer,
    address_of,
    is_own_origin,
)
from barpoint.web.routing import api_router

router = api_router("players")

_COOKIE_SECONDS = 400 * 86_400  # the longest that browsers keep one


def is_secure(request: Request) -> bool:
    return request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")


def set_cookie(request: Request, response: Response, token: str, *, secure: bool = False) -> None:
    secure = secure or is_secure(request)
    response.set_cookie(COOKIE, token, _COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)


def with_cookie(request: Request, response: Response, welcome: Welcome) -> Welcome:
    # Another site must not be able to log a browser in as someone else.
    if is_own_origin(request):
        set_cookie(request, response, welcome.token)
    return welcome


def _goodbye() -> Response:
    reply = Response(status_code=204)
    reply.delete_cookie(COOKIE, httponly=True)
    return reply


@router.post("/guests", status_code=201)
async def new_guest(request: Request, response: Response, node: Club, body: bodies.NewGuest) -> Welcome:
    welcome = await node.accounts.new_guest(body.name, address_of(request))
    if is_own_origin(request) and (ticket := home_screen.unclaimed_ticket(request)):
        await node.handovers.attach(hash_token(welcome.token), ticket)
        home_screen.keep_ticket(request, response, ticket)
    return with_cookie(request, response, welcome)


@router.post("/handovers", status_code=201)
async def hand_over_guest(request: Request, response: Response, node: Club, body: bodies.Handover) -> Welcome:
    """Exchange a one-time ticket for a guest's login. It is for a home-screen app that has inherited no cookie."""
    return with_cookie(request, response, await node.handovers.redeem(body.ticket, address_of(request)))


@router.post("/accounts", status_code=201)
async def register(
    request: Request, response: Response, node: Club, caller: Anyone, body: bodies.Registration
) -> Welcome:
    """Register an account, and log in. A guest who calls this keeps their tokens and games.

    `bot` marks the account as a program, for good.
    """
    welcome = await node.accounts.register(caller, body.name, body.password, address_of(request), bot=body.bot)
    return with_cookie(request, response, welcome)


@router.post("/logins", status_code=201)
async def log_in(request: Request, response: Response, node: Club, body: bodies.Credentials) -> Welcome:
    return with_cookie(request, response, await node.accounts.log_in(body.name, body.password, address_of(request)))


@router.delete("/logins", status_code=204)
async def log_out(node: Club, caller: Someone) -> Response:
    await node.accounts.log_out(caller)
    return _goodbye()


@router.get("/me")
async def get_me(node: Club, caller: Someone) -> Me:
    return await node.accounts.me(caller.player.id)


@router.patch("/me")
async def edit_me(node: Club, caller: Someone, body: bodies.Edit) -> Me:
    return await node.accounts.edit(caller, body.name, body.preferences)


@router.post("/me/password", status_code=204)
async def change_password(request: Request, node: Club, caller: Someone, body: bodies.NewPassword) -> None:
    """Change the caller's password. This ends all their other logins, and every API key."""
    await node.accounts.change_password(caller, body.old_password, body.password, address_of(request))


@router.get("/me/data")
async def download_my_data(response: Response, node: Club, caller: Someone) -> Read[OwnData]:
    response.headers["Content-Disposition"] = 'attachment; filename="barpoint-data.json"'
    return await node.accounts.own_data(caller.player)


@router.post("/me/deletion", status_code=204)
async def delete_me(request: Request, node: Club, caller: Someone, body: bodies.Deletion) -> Response:
    """Delete the caller's account. Their games stay, without their name."""
    await node.accounts.delete(caller, body.password, address_of(request))
    return _goodbye()


@router.put("/me/ignored/{id}")
async def mute_or_block(node: Club, caller: Someone, other: PlayerId, body: bodies.Ignoring) -> Me:
    me = await node.accounts.ignore(caller.player.id, other, body.how)
    node.seeks.mark_slow_due()  # a block may have been all that kept two seeks apart
    return me


@router.get("/me/statement")
async def token_statement(node: Club, caller: Someone, before: Before = None) -> Statement:
    return await node.profiles.statement(caller.player.id, before)


@router.get("/me/against/{id}")
async def my_record_against(node: Club, caller: Someone, opponent: PlayerId) -> HeadToHead:
    return await node.profiles.head_to_head(caller.player.id, opponent)


@router.get("/players")
async def find_player(node: Club, name: Annotated[str, Query(max_length=200)]) -> Profile:
    """Get the profile of the account that has this name."""
    return await node.profiles.find(name)


@router.get("/players/{id}")
async def profile(node: Club, player: PlayerId) -> Profile:
    return await node.profiles.profile(player)


@router.get("/players/{id}/games")
async def game_history(node: Club, viewer: Viewer, player: PlayerId, before: Before = None) -> PastGames:
    """List a player's past games. A private table's id is given only to its players."""
    return await node.profiles.games(player, before, viewer)


@router.get("/leaderboard")
async def leaderboard(
    node: Club, pool: RatingPool = "backgammon", variant: VariantName | None = None
) -> Read[Leaderboard]:
    """Get the rating lists of a `pool`, or of the pool that a `variant` is rated in."""
    return node.profiles.leaderboard(VARIANTS[variant].pool if variant else pool)

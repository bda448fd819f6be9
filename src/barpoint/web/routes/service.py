"""What a host's tools and a page ask about the server itself."""

import asyncio
from ipaddress import ip_address

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse
from msgspec import Struct
from msgspec.structs import asdict
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from barpoint import __version__
from barpoint.club.look import logo_files
from barpoint.club.node import Node
from barpoint.errors import Forbidden, Unavailable
from barpoint.messages import tr
from barpoint.rules.variants import VariantName
from barpoint.web import callers
from barpoint.web.invites import InviteBase, invite_for
from barpoint.web.routing import api_router

router = api_router("service", prefix="")

_HEALTH_SECONDS = 2
_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip", "true-client-ip")


class Health(Struct, frozen=True):
    status: str


class About(Struct, frozen=True, kw_only=True):
    name: str
    version: str
    registration_open: bool
    members_only: bool
    provider: str | None
    """The name of the OpenID Connect provider that players can sign in with."""
    passwords: bool
    min_turn_seconds: int
    invite: InviteBase
    games: list[VariantName]
    """The variants that the club offers."""


class Club(About, frozen=True, kw_only=True):
    computer_away: str | None
    push_key: str
    announcement: str
    welcome: str
    headline: str
    accent: str
    """The club's colour as #rrggbb. Like `headline` and `logo`, it is empty unless the club has chosen one."""
    logo: str
    """The path of the club's logo, as a PNG of 512 × 512."""


def about(request: Request, node: Node) -> About:
    settings = node.settings
    return About(
        name=node.look.current.name,
        version=__version__,
        registration_open=settings.registration_open,
        members_only=settings.members_only,
        provider=settings.oidc_name,
        passwords=not settings.no_passwords,
        min_turn_seconds=settings.min_turn_seconds,
        invite=invite_for(request, settings),
        games=node.look.games,
    )


@router.get("/healthz")
async def health(node: callers.Club) -> Health:
    """Check the server's health. It answers 200 if the database takes a write and no damage has been found in it."""
    await node.inspector.check()
    try:
        await asyncio.wait_for(node.keeper.beat(), _HEALTH_SECONDS)
    except TimeoutError:
        raise Unavailable("database_away", tr("The database is not answering.")) from None
    return Health("ok")


def is_from_inside(request: Request) -> bool:
    """Whether a request comes directly from a private address. One that came through a proxy may be anybody's."""
    if request.client is None or any(name.startswith(_PROXY_HEADERS) for name in request.headers):
        return False
    address = ip_address(request.client.host)
    return not (getattr(address, "ipv4_mapped", None) or address).is_global


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(request: Request, node: callers.Club) -> Response:
    """Get the server's metrics in Prometheus's format.

    Only a direct request from a private address may, unless the host has set `--public-metrics`.
    """
    if not (node.settings.public_metrics or is_from_inside(request)):
        detail = tr(
            "Metrics are only for direct requests from a private address, unless {option} is set.",
            option="--public-metrics",
        )
        raise Forbidden("private", detail)
    return Response(generate_latest(node.metrics.registry), media_type=CONTENT_TYPE_LATEST)


@router.get("/api/club")
async def club(request: Request, node: callers.Club) -> Club:
    reason, push_key = await node.engine.unavailable_reason(), await node.pushing.public_key()
    texts, look = await node.texts.shown(), node.look.current
    logo = logo_files.path_of(look, logo_files.ICONS[512]) or ""
    return Club(
        **asdict(about(request, node)),
        **asdict(texts),
        headline=look.headline,
        accent=look.accent,
        logo=logo,
        computer_away=reason,
        push_key=push_key,
    )

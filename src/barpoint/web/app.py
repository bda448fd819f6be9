"""The ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Lifespan, Receive, Scope, Send

from barpoint import __version__
from barpoint.club.node import Node
from barpoint.club.runtime.readers import Read
from barpoint.errors import Invalid, NotFound, Refusal
from barpoint.messages import tr
from barpoint.web import assets
from barpoint.web.callers import node_of
from barpoint.web.framing import EMBEDS
from barpoint.web.guard import Guard
from barpoint.web.language import ChooseLanguage, encode
from barpoint.web.members_only import MembersOnly
from barpoint.web.openapi import describe
from barpoint.web.process import Collector
from barpoint.web.replies import Json, malformed, problem, status_of
from barpoint.web.routes import (
    analysis,
    arranged_matches,
    casual,
    collections,
    drills,
    embeds,
    keys,
    library,
    live,
    look,
    manifest,
    moderation,
    moderation_pages,
    notices,
    pages,
    pictures,
    players,
    reasons,
    recordings,
    reports_and_links,
    rollouts,
    roster,
    seasons,
    service,
    sharing,
    sign_in,
    sign_in_pages,
    tables,
    tournaments,
)
from barpoint.web.streaming import Streamed

_YOUNG_GARBAGE_SECONDS = 0.2
_OLD_GARBAGE_SECONDS = 5


def create_app(node: Node) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with node.running():
            collector = Collector(node.attendance.listeners)
            node.tasks.every(_YOUNG_GARBAGE_SECONDS, collector.collect_young)
            node.tasks.every(_OLD_GARBAGE_SECONDS, collector.collect_all_if_worthwhile)
            yield

    app = routed_app(lifespan)
    app.state.node = node
    for kind in (Refusal, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    sockets: ASGIApp = live.router
    if node.settings.members_only:
        app.add_middleware(MembersOnly, public_metrics=node.settings.public_metrics)
        sockets = MembersOnly(sockets)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard)

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = app
        await (sockets if scope["type"] == "websocket" else app)(scope, receive, send)

    return ChooseLanguage(route)


def routed_app(lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    """Return an app with all routes and the OpenAPI schema, but no node or middleware."""
    # FastAPI's own documentation pages load their scripts from another host.
    app = FastAPI(
        title="Barpoint",
        version=__version__,
        lifespan=lifespan,
        openapi_url=None,
        docs_url=None,
        redoc_url=None,
        default_response_class=Json,
    )
    for module in (
        assets,  # routes are tried in order, and a page asks for dozens of these
        tables,
        tournaments,
        arranged_matches,
        seasons,
        sharing,
        players,
        sign_in,
        keys,
        reports_and_links,
        moderation,
        roster,
        look,
        notices,
        analysis,
        reasons,
        drills,
        collections,
        library,
        recordings,
        rollouts,
        casual,
        pictures,
        service,
        manifest,
        embeds,
        pages,
        moderation_pages,
        sign_in_pages,
    ):
        app.include_router(module.router)
    app.include_router(look.logo_router)
    app.add_api_route("/openapi.json", _description, methods=["GET", "HEAD"], include_in_schema=False)
    describe(app)
    return app


async def _description() -> Response:
    return Streamed(Read.computed(_described, heavy=True), encode, Json.media_type)


@cache
def _described() -> dict[str, Any]:
    return routed_app().openapi()


async def _refuse(request: Request, error: Exception) -> Response:
    status = None
    if isinstance(error, Refusal):
        refusal = error
    elif isinstance(error, RequestValidationError):
        refusal = malformed(error.errors())
    elif isinstance(error, HTTPException) and error.status_code == 405:
        detail = tr("This address does not take {method}.", method=request.method)
        refusal, status = Invalid("wrong_method", detail), 405
    elif isinstance(error, HTTPException) and error.status_code == 400:
        refusal = Invalid("malformed", tr("That is not valid JSON."))
    else:
        refusal = NotFound("not_found", tr("There is nothing at this address."))
    node_of(request).metrics.refusals.labels(refusal.code).inc()
    if (
        request.url.path.startswith(("/api/", "/static/", "/look/", EMBEDS, "/healthz", "/metrics"))
        or request.method != "GET"
    ):
        return problem(refusal, status)
    return await pages.page(request, "refusal", status or status_of(refusal), detail=refusal.detail)

"""The gate of a members-only club. Every request and socket needs an account, unless it is on the short list here."""

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from barpoint.club import permissions
from barpoint.errors import Refusal, Unauthenticated
from barpoint.web.callers import caller_of, keep_caller, node_of
from barpoint.web.framing import EMBEDS
from barpoint.web.guard import spend_request
from barpoint.web.replies import problem, status_of
from barpoint.web.routes.pages import Visitor, page
from barpoint.web.routes.sign_in import CALLBACK

# An embed has rules of its own. A browser fetches the manifest and its icons with no cookie.
_OPEN_FOLDERS = ("/static/", "/look/", EMBEDS)
_OPEN_TO_READ = {"/healthz", "/manifest.webmanifest", "/service-worker.js", "/link", CALLBACK}
_OPEN_TO_POST = {
    "/api/accounts",  # it says that registration is closed
    "/api/logins",
    "/api/password-requests",
    "/api/sign-ins",
    "/api/links/purpose",
    "/api/links/admission",
    "/api/links/claim",
    "/api/links/login",
    "/api/links/reset",
}
_METRICS = "/metrics"
_FOR_PROGRAMS = ("/api/", _METRICS, "/openapi.json")
_ENTRANCES = ("/", "/account")
_READING = ("GET", "HEAD")


class MembersOnly:
    """Refuses strangers before routing, so that they get the same answer whether or not an address exists."""

    def __init__(self, app: ASGIApp, *, public_metrics: bool = False) -> None:
        self._app = app
        self._open_to_read = _OPEN_TO_READ | {_METRICS} if public_metrics else _OPEN_TO_READ

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and not self._is_open(scope.get("method"), scope["path"]):
            connection = HTTPConnection(scope)
            try:
                await spend_request(connection)
                caller = await caller_of(connection)
                permissions.check_has_account(caller.player if caller else None)
            except Refusal as refusal:
                return await (await _turn_away(connection, refusal))(scope, receive, send)
            keep_caller(connection, caller)
        await self._app(scope, receive, send)

    def _is_open(self, method: str | None, path: str) -> bool:
        if method in _READING:
            return path in self._open_to_read or path.startswith(_OPEN_FOLDERS)
        return method == "POST" and path in _OPEN_TO_POST


async def _turn_away(connection: HTTPConnection, refusal: Refusal) -> Response:
    """Return a refusal or, in place of a page, the way in. That keeps the page's address, to go on from."""
    node, path = node_of(connection), connection.scope["path"]
    node.metrics.refusals.labels(refusal.code).inc()
    if connection.scope.get("method") not in _READING or path.startswith(_FOR_PROGRAMS):
        return problem(refusal)
    needs_login = isinstance(refusal, Unauthenticated)
    reply = await page(
        Request(connection.scope),
        "way_in",
        200 if needs_login and path in _ENTRANCES else status_of(refusal),
        visitor=Visitor(None, None if needs_login else refusal.detail),
        provider_admits=node.settings.oidc_trust_all,
    )
    if reply.status_code == 401:
        reply.headers["WWW-Authenticate"] = "Bearer"
    return reply

"""What every HTTP request passes first: rate and size limits on the way in, security headers on the way out."""

import asyncio
import re
import time
from contextlib import AbstractAsyncContextManager, AsyncExitStack, nullcontext, suppress

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from barpoint.club.people.passwords import hash_token
from barpoint.club.runtime import limits
from barpoint.club.runtime.readers import asker
from barpoint.errors import Refusal, TooLarge
from barpoint.formats.read import MAX_FILE_BYTES
from barpoint.messages import tr
from barpoint.web.callers import COOKIE, address_of, bearer_token, node_of
from barpoint.web.framing import POLICY
from barpoint.web.replies import problem
from barpoint.web.upload_places import UploadPlaces

MAX_MESSAGE_BYTES = 16 * 1024
MAX_LIST_BYTES = 128 * 1024
_TAKES_A_LIST = re.compile(r"/api/tournaments/[^/]+/entries(/preview)?")
_TAKE_A_FILE = ("/api/library", "/api/moderation/members/import", "/api/moderation/logo")
_DISCARDED_BYTES = 2 * MAX_FILE_BYTES
_DISCARD_SECONDS = 1
# A body must bring this much, or its end, every _STALL_SECONDS. Any line that can load the pages is faster.
_LEAST_BYTES = 32 * 1024
_STALL_SECONDS = 30
_COUNTED = "barpoint.counted"

# Script modules get no security policy: they obey their page's, and the header would add a tenth to a table's first
# load.
_MODULE_HEADERS = [(b"x-content-type-options", b"nosniff")]
_SECURITY_HEADERS = [
    *_MODULE_HEADERS,
    (b"content-security-policy", POLICY.encode()),
    (b"referrer-policy", b"same-origin"),
]
_UNLESS_SET = [(b"cross-origin-resource-policy", b"same-origin"), (b"cache-control", b"no-store")]


async def spend_request(connection: HTTPConnection) -> None:
    """Count a request against the rate limits, and refuse it if one is exceeded. It counts only once."""
    caps, address = node_of(connection).limits, address_of(connection)
    if not caps.enabled or _COUNTED in connection.scope:
        return
    connection.scope[_COUNTED] = True
    if token := bearer_token(connection) or connection.cookies.get(COOKIE):
        # The caller's own limit comes first, so that one flood does not use up a whole club's.
        await caps.spend(limits.REQUESTS_BY_CALLER, hash_token(token))
        await caps.spend(limits.REQUESTS_BY_ADDRESS, address)
    else:
        await caps.spend(limits.REQUESTS_BY_STRANGERS, address)


class _Body:
    def __init__(self, connection: HTTPConnection, receive: Receive) -> None:
        self._connection = connection
        self._receive = receive
        self._ended = False
        self._arrived, self._waited = 0, 0.0

    async def receive(self) -> Message:
        """Return the next part of the body, or refuse a sender who has stalled.

        Only time spent waiting for the sender counts, so a busy server does not fail anyone's upload.
        """
        if self._ended:
            return await self._receive()
        began = time.monotonic()
        try:
            async with asyncio.timeout(_STALL_SECONDS - self._waited):
                message = await self._receive()
        except TimeoutError:
            self._ended = True
            raise TooLarge("cut_short", tr("The request stopped arriving. Try again.")) from None
        self._ended = not message.get("more_body")
        self._arrived += len(message.get("body", b""))
        self._waited += time.monotonic() - began
        if self._arrived >= _LEAST_BYTES:
            self._arrived, self._waited = 0, 0.0
        return message

    def discarding_before(self, send: Send) -> Send:
        async def send_late(message: Message) -> None:
            if message["type"] == "http.response.start":
                await self.discard()
            await send(message)

        return send_late

    async def discard(self) -> None:
        """Read and drop the rest of the body, within limits of size and time.

        If the server hung up instead, a proxy would answer 502 and take this node for dead.
        """
        headers, left = self._connection.headers, _DISCARDED_BYTES
        if "expect" in headers or int(headers.get("content-length", 0)) > left:
            return
        with suppress(TimeoutError, TooLarge):
            async with asyncio.timeout(_DISCARD_SECONDS):
                while not self._ended and left > 0:
                    left -= len((await self.receive()).get("body", b""))


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._uploads = UploadPlaces()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                names = {name for name, _ in message["headers"]}
                is_module = path.startswith("/static/") and path.endswith(".js")
                security = _MODULE_HEADERS if is_module else _SECURITY_HEADERS
                defaults = (header for header in (*security, *_UNLESS_SET) if header[0] not in names)
                message["headers"] = [*message["headers"], *defaults]
            await send(message)

        connection, path = HTTPConnection(scope), scope["path"]
        body = _Body(connection, receive)
        async with AsyncExitStack() as stack:
            try:
                if not path.startswith("/static/") and path != "/healthz":
                    await spend_request(connection)
                    asker.set(bearer_token(connection) or connection.cookies.get(COOKIE) or address_of(connection))
                if scope["method"] == "POST" and path in _TAKE_A_FILE:
                    # An upload is too large for memory, so its route reads it, and may refuse it before its end.
                    await stack.enter_async_context(self._upload(connection))
                    receive, send = body.receive, body.discarding_before(send)
                elif scope["method"] not in ("GET", "HEAD"):
                    receive = await _with_bounded_body(connection, body.receive)
            except Refusal as refusal:
                node_of(connection).metrics.refusals.labels(refusal.code).inc()
                await body.discard()
                return await problem(refusal)(scope, receive, send_secured)
            await self._app(scope, receive, send_secured)

    def _upload(self, connection: HTTPConnection) -> AbstractAsyncContextManager[None]:
        return self._uploads.hold(address_of(connection)) if node_of(connection).limits.enabled else nullcontext()


async def _with_bounded_body(connection: HTTPConnection, receive: Receive) -> Receive:
    most, too_large = MAX_MESSAGE_BYTES, TooLarge("too_large", tr("A request may be 16 KB at most."))
    if _TAKES_A_LIST.fullmatch(connection.scope["path"]):
        most, too_large = MAX_LIST_BYTES, TooLarge("too_large", tr("A list of entrants may be 128 KB at most."))
    if int(connection.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] != "http.request":
            raise TooLarge("cut_short", tr("The request was cut short."))
        body += message.get("body", b"")
        if len(body) > most:
            raise too_large
        if not message.get("more_body"):
            break
    # Treat every body as JSON, whatever its Content-Type, and a missing one as {}.
    others = [header for header in connection.scope["headers"] if header[0] != b"content-type"]
    connection.scope["headers"] = [*others, (b"content-type", b"application/json")]
    pending = [{"type": "http.request", "body": bytes(body) or b"{}"}]

    async def replay() -> Message:
        return pending.pop() if pending else await receive()

    return replay

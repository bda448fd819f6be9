"""Replies that the club's readers make and encode, and that are sent a piece at a time if they are large."""

import asyncio
import gzip
import io
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeVar

from fastapi import Response
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import Message, Receive, Scope, Send

from barpoint.club.runtime.readers import Packed, Read
from barpoint.errors import TooMany
from barpoint.messages import tr
from barpoint.web.callers import address_of, node_of
from barpoint.web.language import in_language, reader_tag

T = TypeVar("T")

_PIECE_BYTES = 256 * 1024
_PIECE_SECONDS = 60


class Streamed(Response):
    """A reply that runs a `Read`, renders its result, and sends it, in pieces if it is large.

    `render` runs where the read does, in the request's language, so it too must be a module-level function.
    """

    def __init__(
        self,
        read: Read[T],
        render: Callable[[T], bytes],
        media_type: str,
        headers: Mapping[str, str] | None = None,
        status: int = 200,
    ) -> None:
        super().__init__(None, status, headers, media_type)
        self._read = read.then(partial(in_language, reader_tag(), render))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        made = await node_of(connection).readers.reply(self._read)
        if isinstance(made, Packed):
            return await self._send_packed(made, connection, receive, send)
        await self._send(Response(made, self.status_code), len(made), scope, receive, send)

    async def _send_packed(self, made: Packed, connection: HTTPConnection, receive: Receive, send: Send) -> None:
        backlogs, address = node_of(connection).unread_replies, address_of(connection)
        # Any other method has made its change by now, and must not seem refused.
        if connection.scope["method"] == "GET" and backlogs.is_full(address):
            raise TooMany("too_many", tr("This address has too many downloads under way. Wait for one to finish."))
        file: io.BufferedIOBase = io.BytesIO(made.content)
        if "gzip" in connection.headers.get("accept-encoding", ""):
            self.headers.update({"Content-Encoding": "gzip", "Vary": "Accept-Encoding"})
            size = len(made.content)
        else:
            file, size = gzip.GzipFile(fileobj=file), made.unpacked_size

        async def send_in_time(message: Message) -> None:
            async with asyncio.timeout(_PIECE_SECONDS):
                await send(message)

        backlogs.add(address, held := len(made.content) + min(size, _PIECE_BYTES))
        try:
            with suppress(TimeoutError, ClientDisconnect):  # the server closes a connection whose reply is unfinished
                reply = StreamingResponse(_pieces(file), self.status_code)
                await self._send(reply, size, connection.scope, receive, send_in_time)
        finally:
            backlogs.add(address, -held)

    async def _send(self, reply: Response, size: int, scope: Scope, receive: Receive, send: Send) -> None:
        self.headers["Content-Length"] = str(size)
        reply.raw_headers = self.raw_headers
        await reply(scope, receive, send)


async def _pieces(file: io.BufferedIOBase) -> AsyncIterator[bytes]:
    while piece := file.read(_PIECE_BYTES):
        yield piece
        await asyncio.sleep(0)  # let other tasks run: `send` does so only when the receiver has fallen behind


def download(read: Read[T], render: Callable[[T], bytes], media_type: str, name: str) -> Streamed:
    return Streamed(read, render, media_type, {"Content-Disposition": f'attachment; filename="{name}"'})

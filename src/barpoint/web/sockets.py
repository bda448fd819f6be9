"""Uvicorn's WebSocket, fitted to hold thousands: it can be written to at once, and lets go of a peer that is stuck."""

import asyncio
import socket
import struct
import sys
from contextlib import suppress

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

from barpoint.club.listener import Ending, Outlet
from barpoint.club.runtime import limits
from barpoint.club.runtime.backlogs import Backlogs

_EXTENSION = "barpoint.outlet"
_CLOSE_CODES = {"behind": 1013, "revoked": 1008}
_WRITE_TIMEOUT_SECONDS = 4
# Left alone, the kernel would hold megabytes for a peer that is stuck. This is about a hundred frames.
_SEND_BUFFER_BYTES = 64 * 1024
_MOST_UNFLUSHED_BYTES = 4096
_RESET_ON_CLOSE = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)


def outlet_of(scope: Scope, backlogs: Backlogs, address: str) -> Outlet:
    """Return a socket's protocol object, which can be written to without waiting.

    ASGI's own `send` must be awaited, which would cost every socket a task and a queue.
    """
    outlet: ClubWebSocket = scope["extensions"].pop(_EXTENSION)
    outlet.backlogs, outlet.address = backlogs, address
    return outlet


class ClubWebSocket(WebSocketsSansIOProtocol):
    backlogs: Backlogs | None = None
    address = ""
    _unflushed_bytes = 0
    _held_bytes = 0
    """The bytes written since the peer last kept up. They count against its address until it has taken them all."""
    _later_bytes = 0
    """The held bytes behind the first held frame. That frame may be of any size."""
    _queued_bytes = 0
    _heard_at = float("-inf")
    _write_timeout: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._set_option(socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        self.transport.set_write_buffer_limits(0)  # so that pause_writing tells of any backlog

    async def run_asgi(self) -> None:
        self.scope["extensions"][_EXTENSION] = self  # type: ignore[assignment]
        self.request.headers.clear()  # the scope has a copy
        try:
            await super().run_asgi()
        finally:
            del self.scope  # it may refer to this socket, and a cycle would wait for a full collection

    def data_received(self, data: bytes) -> None:
        """Read, and count any pongs that this adds to a backlog. A peer with too much unread is reset."""
        self._heard_at, unsent = self.loop.time(), self.transport.get_write_buffer_size()
        super().data_received(data)
        if self._write_timeout and (size := self.transport.get_write_buffer_size() - unsent) > 0:
            self._later_bytes += size
            self._queued_bytes += size if unsent else 0
            self._hold(size)
            if not self.has_room(0):
                self._reset()

    def send_keepalive_ping(self) -> None:
        """Ping the peer, but only after a silence: any frame shows as well as a pong does that it is there."""
        if (wait := self._heard_at + (self.ping_interval or 0) - self.loop.time()) > 0:
            self.ping_timer = self.loop.call_later(wait, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()

    def is_ready(self) -> bool:
        return self._is_open() and not self._held_bytes and not self._is_address_full()

    def has_room(self, size: int) -> bool:
        if self._held_bytes:
            return self._later_bytes + size <= limits.UNREAD_BY_SOCKET.most and not self._is_address_full()
        return size <= _SEND_BUFFER_BYTES or not self._is_address_full()

    def write(self, frame: str) -> None:
        """Write a frame. Small ones wait for the end of this turn of the event loop, which costs much less.

        A move and its acknowledgement then share a packet, and a batch's frames are built with no system call between.
        """
        if self._is_open():
            self.conn.send_text(frame.encode())
            if not self._unflushed_bytes:
                self.loop.call_soon(self._flush)
            self._unflushed_bytes += len(frame)
            if self._unflushed_bytes > _MOST_UNFLUSHED_BYTES:
                self._flush()

    def hang_up(self, why: Ending) -> None:
        if self._is_open():
            self.conn.send_close(_CLOSE_CODES[why])
            self._flush()
            self.queue.put_nowait({"type": "websocket.disconnect", "code": _CLOSE_CODES[why]})
            # As after ASGI's `websocket.close`: the peer's answer, or else this timer, closes the connection.
            self.close_sent, self.read_paused = True, False
            self.transport.resume_reading()
            self.close_timer = self.loop.call_later(self.close_timeout, self.transport.close)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._queued_bytes = self.transport.get_write_buffer_size()
        self._write_timeout = self.loop.call_later(_WRITE_TIMEOUT_SECONDS, self._reset_if_stuck)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._release()
        self._cancel_timeout()

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        self._cancel_timeout()
        super().connection_lost(exc)
        # Both of these refer back to the connection, and the cycle would keep it in memory.
        self.conn.parser.close()
        self.conn.parser_exc = None

    def _is_open(self) -> bool:
        return self.conn.state is State.OPEN and not self.transport.is_closing()

    def _is_address_full(self) -> bool:
        return self.backlogs is not None and self.backlogs.is_full(self.address)

    def _flush(self) -> None:
        data, self._unflushed_bytes = b"".join(self.conn.data_to_send()), 0
        if not data or self.transport.is_closing():
            return
        if self._write_timeout:
            self._later_bytes += len(data)
            self._queued_bytes += len(data)
        self.transport.write(data)
        if self._write_timeout:
            self._hold(len(data))

    def _hold(self, size: int) -> None:
        if self.backlogs:
            self._held_bytes += size
            self.backlogs.add(self.address, size)

    def _release(self) -> None:
        self._hold(-self._held_bytes)
        self._later_bytes = 0

    def _cancel_timeout(self) -> None:
        if self._write_timeout:
            self._write_timeout.cancel()
            self._write_timeout = None

    def _reset_if_stuck(self) -> None:
        """Reset the connection if the peer has read nothing since the last check.

        Uvicorn closes a socket only after sending all that it holds, so never if its peer has stopped reading.
        """
        if self.transport.get_write_buffer_size() < self._queued_bytes:
            return self.pause_writing()
        self._reset()

    def _reset(self) -> None:
        self._set_option(socket.SO_LINGER, _RESET_ON_CLOSE)
        self.transport.abort()

    def _set_option(self, option: int, value: int | bytes) -> None:
        with suppress(OSError):  # it has closed already
            self.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, option, value)

"""One open socket, as the club sees it."""

from collections.abc import Callable
from typing import Literal, Protocol

from msgspec.json import encode

from barpoint.club.schemas.live import Frame

Ending = Literal["behind", "revoked"]


class Outlet(Protocol):
    def is_ready(self) -> bool:
        """Whether the other end has taken all that was written, and its address has room for more."""

    def has_room(self, size: int) -> bool:
        """Whether a frame of this length would leave the backlog within its limits."""

    def write(self, frame: str) -> None: ...

    def hang_up(self, why: Ending) -> None: ...


class Listener:
    __slots__ = ("_early", "_outlet", "address", "ended", "on_connect", "player", "token_hash")

    def __init__(self, player: int | None, token_hash: str | None, address: str) -> None:
        self.player = player
        self.token_hash = token_hash
        self.address = address
        self.ended: Ending | None = None
        self.on_connect: Callable[[], None] | None = None
        self._outlet: Outlet | None = None
        self._early: list[str] = []

    def connect(self, outlet: Outlet) -> None:
        """Attach the accepted socket, and send it the frames that were queued before then."""
        self._outlet = outlet
        if self.ended:
            outlet.hang_up(self.ended)
        while self._early:
            self.send(self._early.pop(0))
        if self.on_connect:
            self.on_connect()

    def is_ready(self) -> bool:
        """Whether to send a whole state now. One that is not ready misses it, and gets a newer one later."""
        return self._outlet is not None and self._outlet.is_ready()

    def send(self, frame: str) -> None:
        """Send a frame without waiting. A listener that is too far behind is closed, and catches up by reconnecting."""
        if self._outlet is None:
            self._early.append(frame)
        elif self._outlet.has_room(len(frame)):
            self._outlet.write(frame)
        else:
            self.end("behind")

    def end(self, why: Ending) -> None:
        if not self.ended:
            self.ended = why
            if self._outlet:
                self._outlet.hang_up(why)


def frame(content: Frame) -> str:
    """Encode a frame as JSON text."""
    return encode(content).decode()

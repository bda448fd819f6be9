"""Uvicorn, set up as Barpoint needs it."""

import os
import socket

import uvicorn
from starlette.types import ASGIApp

from barpoint.club.node import Node
from barpoint.web.app import create_app
from barpoint.web.sockets import ClubWebSocket

# Above the 16 KB that a frame may have, so that its sender gets a readable refusal; larger ones close the socket.
_LARGEST_FRAME_READ = 128 * 1024
_DRAIN_SECONDS = 5
_BACKLOG = 4096


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket. Call it before anything else starts, so that a busy port is the only error shown."""
    family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    if host == "localhost":
        family, address = socket.AF_INET, ("127.0.0.1", port)
    listener = socket.socket(family, kind, protocol)
    try:
        if os.name == "posix":  # on Windows this would let two servers share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen(_BACKLOG)
    except OSError:
        listener.close()
        raise
    return listener


def create_server(node: Node) -> uvicorn.Server:
    server = uvicorn.Server(_configure(create_app(node), node.settings.trusted_proxy))
    node.keeper.is_stopping = lambda: server.should_exit
    return server


def _configure(app: ASGIApp, proxy: str | None) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        ws=ClubWebSocket,
        ws_max_size=_LARGEST_FRAME_READ,
        # Frames are about a kilobyte, and a compressor for each socket would cost far more memory than all else.
        ws_per_message_deflate=False,
        proxy_headers=bool(proxy),
        forwarded_allow_ips=proxy or [],
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
        backlog=_BACKLOG,
        timeout_graceful_shutdown=_DRAIN_SECONDS,
    )

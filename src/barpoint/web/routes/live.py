"""The WebSockets of a table, of the lobby, of a tournament and of a player's notices."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import Annotated

from msgspec import UNSET, UnsetType
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from starlette.routing import Router, WebSocketRoute
from starlette.websockets import WebSocket

from barpoint.club.listener import Listener, frame
from barpoint.club.node import Node
from barpoint.club.runtime.limits import FRAMES_A_SECOND
from barpoint.club.schemas.live import AckFrame, ErrorFrame, PongFrame
from barpoint.club.tables.commands import TableCommand
from barpoint.errors import NotNow, Refusal, TooLarge, TooMany
from barpoint.messages import tr
from barpoint.table.commands import Identified
from barpoint.web.bodies import Ping
from barpoint.web.callers import address_of, anyone, checked_id, node_of, unknown_caller
from barpoint.web.guard import MAX_MESSAGE_BYTES, spend_request
from barpoint.web.language import reader
from barpoint.web.replies import malformed, problem
from barpoint.web.sockets import outlet_of

_INCOMING: TypeAdapter[TableCommand | Ping] = TypeAdapter(Annotated[TableCommand | Ping, Field(discriminator="type")])
_PONG = frame(PongFrame())

Handler = Callable[[Listener, TableCommand], Awaitable[object]]


class _TableQuery(BaseModel):
    after: Annotated[int | None, Field(ge=0, lt=2**31)] = None


async def table_socket(socket: WebSocket) -> None:
    node, table_id = node_of(socket), socket.path_params["table_id"]

    def handle(listener: Listener, command: TableCommand) -> Awaitable[object]:
        if listener.player is None:
            raise unknown_caller()
        return node.commands.carry_out(table_id, listener.player, command)

    def visit(listener: Listener) -> AbstractAsyncContextManager[None]:
        try:
            after = _TableQuery.model_validate(dict(socket.query_params)).after
        except ValidationError as error:
            raise malformed(error.errors()) from None
        return node.rooms.visit(checked_id(table_id), listener, after)

    await _serve(socket, table_id, visit, handle)


async def lobby_socket(socket: WebSocket) -> None:
    def handle(listener: Listener, command: TableCommand) -> Awaitable[object]:
        raise NotNow("wrong_table", tr("The lobby takes no commands."))

    lobby = node_of(socket).lobby
    await _serve(socket, lobby.place, lobby.visit, handle)


async def tournament_socket(socket: WebSocket) -> None:
    tournament_id = socket.path_params["tournament_id"]

    @asynccontextmanager
    async def visit(listener: Listener) -> AsyncIterator[None]:
        async with node_of(socket).tournament_pages.visit(checked_id(tournament_id), listener, await anyone(socket)):
            yield

    await _serve(socket, f"tournament {tournament_id}", visit, _take_no_command)


async def notice_socket(socket: WebSocket) -> None:
    def visit(listener: Listener) -> AbstractAsyncContextManager[None]:
        if listener.player is None:
            raise unknown_caller()
        wants_unread = socket.query_params.get("unread") == "true"
        return node_of(socket).feed.visit(listener, reader.get(), wants_unread=wants_unread)

    await _serve(socket, None, visit, _take_no_command)


def _take_no_command(listener: Listener, command: TableCommand) -> Awaitable[object]:
    raise NotNow("wrong_table", tr("This socket takes no commands."))


async def _serve(
    socket: WebSocket,
    place: str | None,
    visit: Callable[[Listener], AbstractAsyncContextManager[None]],
    handle: Handler,
) -> None:
    """Admit a socket and handle its frames until it closes. The caller counts as present at `place`, if there
    is one.
    """
    node = node_of(socket)
    async with AsyncExitStack() as stack:
        try:
            await spend_request(socket)
            listener = await _listener_at(socket)
            await stack.enter_async_context(visit(listener))
            if place is not None:
                await stack.enter_async_context(node.attendance.attending(place, listener))
        except Refusal as refusal:
            node.metrics.refusals.labels(refusal.code).inc()
            return await socket.send_denial_response(problem(refusal))
        await socket.accept()
        listener.connect(outlet_of(socket.scope, node.unread_frames, listener.address))
        # In a task of its own, so that a frame does not resume the dozen coroutines that led here.
        await asyncio.create_task(_read(socket, node, listener, handle))
        node.metrics.dropped.inc(listener.ended == "behind")


async def _listener_at(socket: WebSocket) -> Listener:
    caller = await anyone(socket)
    return Listener(caller and caller.player.id, caller and caller.token_hash, address_of(socket))


async def _read(socket: WebSocket, node: Node, listener: Listener, handle: Handler) -> None:
    second, frames = 0, 0
    while (message := await socket.receive())["type"] == "websocket.receive" and not listener.ended:
        now = int(time.monotonic())
        second, frames = now, frames + 1 if now == second else 1
        data = message.get("text") or message.get("bytes") or ""
        try:
            if frames > FRAMES_A_SECOND and node.limits.enabled:
                raise TooMany("too_fast", tr("Too many frames in one second."))
            command = _parse(data)
            if isinstance(command, Ping):
                listener.send(_PONG)
                continue
            await handle(listener, command)
            if isinstance(command, Identified) and command.command_id:
                listener.send(frame(AckFrame(command.command_id)))
        except Refusal as refusal:
            node.metrics.refusals.labels(refusal.code).inc()
            detail = reader.get().say(refusal.detail)
            listener.send(frame(ErrorFrame(refusal.code, detail, refusal.field, _id_in(data))))


def _id_in(data: str | bytes) -> str | UnsetType:
    """Return the id of a refused command, which may be malformed in every other way."""
    try:
        return Identified.model_validate_json(data[:MAX_MESSAGE_BYTES]).command_id or UNSET
    except ValidationError:
        return UNSET


def _parse(data: str | bytes) -> TableCommand | Ping:
    encoded = data.encode() if isinstance(data, str) else data
    if len(encoded) > MAX_MESSAGE_BYTES:
        raise TooLarge("too_large", tr("A frame may be 16 KB at most."))
    try:
        return _INCOMING.validate_json(encoded)
    except ValidationError as error:
        raise malformed(error.errors()) from None


# Starlette's own routes: FastAPI's layers would stay in memory for as long as each socket is open.
router = Router(
    [
        WebSocketRoute("/api/tables/{table_id}/live", table_socket),
        WebSocketRoute("/api/lobby/live", lobby_socket),
        WebSocketRoute("/api/tournaments/{tournament_id}/live", tournament_socket),
        WebSocketRoute("/api/me/live", notice_socket),
    ]
)

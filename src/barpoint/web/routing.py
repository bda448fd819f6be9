"""API routes that encode the struct, or `Read` of one, that they return. OpenAPI uses the same return annotation."""

from collections.abc import Awaitable, Callable
from functools import wraps
from inspect import signature
from typing import Any, get_args, get_origin

from fastapi import APIRouter, Response
from fastapi.routing import APIRoute
from msgspec import Struct

from barpoint.club.runtime.readers import Read
from barpoint.web.language import encode
from barpoint.web.replies import Json
from barpoint.web.streaming import Streamed


def api_router(tag: str, prefix: str = "/api") -> APIRouter:
    return APIRouter(prefix=prefix, tags=[tag], route_class=_StructRoute)


def reply_type(endpoint: Callable[..., object]) -> type[Struct] | None:
    """Return the struct that a route replies with, or None if it sends a file or nothing."""
    returned = signature(endpoint).return_annotation
    if get_origin(returned) is Read:
        (returned,) = get_args(returned)
    return returned if isinstance(returned, type) and issubclass(returned, Struct) else None


class _StructRoute(APIRoute):
    """A route that encodes its reply with msgspec. FastAPI would hand it to Pydantic, which does not know structs."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        if reply_type(endpoint):
            endpoint, options["response_model"] = _encoding(endpoint, options.get("status_code") or 200), None
        super().__init__(path, endpoint, **options)


def _encoding(
    endpoint: Callable[..., Awaitable[Struct | Read[Struct]]], status: int
) -> Callable[..., Awaitable[Response]]:
    @wraps(endpoint)
    async def respond(**arguments: Any) -> Response:
        answer = await endpoint(**arguments)
        response = arguments.get("response")  # where a route sets its cookies, its headers or another status
        code = (response and response.status_code) or status
        reply = (
            Streamed(answer, encode, Json.media_type, status=code) if isinstance(answer, Read) else Json(answer, code)
        )
        if response:
            reply.raw_headers += response.raw_headers
        return reply

    return respond

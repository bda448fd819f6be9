"""JSON replies, and refusals as problem documents."""

from collections.abc import Iterable
from http import HTTPStatus
from typing import Any

from fastapi.responses import JSONResponse

from barpoint.store.codec import encode
from barpoint.table import refusal as r

_STATUS = {
    r.Unknown: 401,
    r.Forbidden: 403,
    r.NotFound: 404,
    r.NotNow: 409,
    r.TooLarge: 413,
    r.Invalid: 422,
    r.TooMany: 429,
    r.Unavailable: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "30"}, 503: {"Retry-After": "2"}}


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        return encode(content)


def status_of(refusal: r.Refusal) -> int:
    return _STATUS[type(refusal)]


def problem(refusal: r.Refusal, status: int | None = None) -> Json:
    status = status or status_of(refusal)
    body = {"title": HTTPStatus(status).phrase, "status": status, "code": refusal.code, "detail": refusal.detail}
    if refusal.field:
        body["field"] = refusal.field
    return Json(body, status, _HEADERS.get(status), "application/problem+json")


def malformed(errors: Iterable[Any]) -> r.Invalid:
    """The first of Pydantic's complaints, as a sentence. The input is never echoed: it may be a password."""
    error = next(iter(errors))
    if error["type"] == "json_invalid":
        return r.Invalid("malformed", "That is not valid JSON.")
    if error["type"] in ("union_tag_invalid", "union_tag_not_found"):
        return r.Invalid("malformed", "type: it must name a command.", field="type")
    names = [part for part in error["loc"] if isinstance(part, str) and part not in ("body", "query", "path")]
    field = names[-1].encode(errors="replace").decode() if names else None
    message = error["msg"].removeprefix("Value error, ")
    return r.Invalid(
        "malformed", f"{field}: {message[0].lower()}{message[1:]}." if field else f"{message}.", field=field
    )


def paged(name: str, rows: list[dict[str, Any]], size: int) -> Json:
    """`rows` holds one more than a page if there is a next one."""
    return Json({name: rows[:size], "next": rows[size - 1]["id"] if len(rows) > size else None})

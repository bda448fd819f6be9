"""JSON replies, and refusals as problem documents."""

from collections.abc import Iterable
from http import HTTPStatus
from typing import Any

from fastapi.responses import JSONResponse
from msgspec import UNSET, Struct, UnsetType

from barpoint import errors as r
from barpoint.messages import Phrase, tr
from barpoint.web.language import encode

_STATUS = {
    r.Unauthenticated: 401,
    r.Forbidden: 403,
    r.NotFound: 404,
    r.NotNow: 409,
    r.TooLarge: 413,
    r.Invalid: 422,
    r.TooMany: 429,
    r.Unavailable: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "30"}, 503: {"Retry-After": "2"}}

_LONGEST_FIELD = 40
_NOT_AN_OBJECT = ("dict_type", "model_type", "model_attributes_type")
_PATTERNS = {
    "seed": tr("seed: it must be 1 to 64 letters, digits, _ or -."),
    "dice": tr("dice: it must be two digits from 1 to 6."),
}


class Problem(Struct, frozen=True):
    title: str
    status: int
    code: str
    detail: str
    field: str | UnsetType = UNSET


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        return encode(content)


def status_of(refusal: r.Refusal) -> int:
    return _STATUS[type(refusal)]


def problem(refusal: r.Refusal, status: int | None = None) -> Json:
    status = status or status_of(refusal)
    body = Problem(HTTPStatus(status).phrase, status, refusal.code, refusal.detail, refusal.field or UNSET)
    return Json(body, status, _HEADERS.get(status), "application/problem+json")


def malformed(errors: Iterable[Any]) -> r.Invalid:
    """Return a refusal that words Pydantic's first error. The input is never echoed: it may be a password."""
    error = next(iter(errors))
    kind, place = error["type"], error["loc"]
    if kind == "json_invalid":
        return r.Invalid("malformed", tr("That is not valid JSON."))
    if kind in ("union_tag_invalid", "union_tag_not_found"):
        return r.Invalid("malformed", tr("type: it must name a command."), field="type")
    names = [part for part in place if isinstance(part, str) and part not in ("body", "query", "path")]
    if not names:
        return r.Invalid("malformed", tr("The request must be a JSON object."))
    field = "".join(c if c.isprintable() else "?" for c in names[-1][:_LONGEST_FIELD])
    return r.Invalid("malformed", _complaint(error, field), field=field)


def _choices(expected: str) -> str:
    """Return Pydantic's English list of choices with its "or" made translatable."""
    others, found, last = expected.rpartition(" or ")
    return tr("{others} or {last}", others=others, last=last) if found else expected


def _complaint(error: Any, field: str) -> Phrase:
    kind, context = error["type"], error.get("ctx", {})
    if kind == "value_error" and isinstance(ours := context["error"].args[0], Phrase):
        return ours
    if kind == "missing" and isinstance(error["loc"][-1], int):
        return tr("{field}: it has too few numbers.", field=field)
    bound = next((context[key] for key in ("expected", "gt", "ge", "lt", "le", "max_length") if key in context), None)
    complaints = {
        "missing": tr("{field}: it is missing.", field=field),
        "extra_forbidden": tr("{field}: there is no such field.", field=field),
        "literal_error": tr("{field}: it must be {choices}.", field=field, choices=_choices(str(bound))),
        "greater_than": tr("{field}: it must be above {bound}.", field=field, bound=bound),
        "greater_than_equal": tr("{field}: it must be at least {bound}.", field=field, bound=bound),
        "less_than": tr("{field}: it must be below {bound}.", field=field, bound=bound),
        "less_than_equal": tr("{field}: it must be at most {bound}.", field=field, bound=bound),
        "too_long": tr("{field}: it may have {bound} items at most.", field=field, bound=bound),
        "bool_type": tr("{field}: it must be true or false.", field=field),
        "string_pattern_mismatch": _PATTERNS.get(field),
        **dict.fromkeys(("int_type", "int_parsing"), tr("{field}: it must be a whole number.", field=field)),
        **dict.fromkeys(("string_type", "string_unicode"), tr("{field}: it must be text.", field=field)),
        **dict.fromkeys(("list_type", "tuple_type"), tr("{field}: it must be a list.", field=field)),
        **dict.fromkeys(_NOT_AN_OBJECT, tr("{field}: it must be a JSON object.", field=field)),
    }
    return complaints.get(kind) or tr("{field}: it has the wrong form.", field=field)

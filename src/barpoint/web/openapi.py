"""The OpenAPI schema. FastAPI describes what callers send; replies are encoded by msgspec, so it describes those."""

from functools import cache
from typing import Any, get_args

from fastapi import FastAPI
from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute, iter_route_contexts
from msgspec import json

from barpoint.club.schemas.live import Frame
from barpoint.web.callers import COOKIE, anyone, someone
from barpoint.web.field_descriptions import describe_fields
from barpoint.web.replies import Problem
from barpoint.web.routing import reply_type

Schema = dict[str, Any]

_REFERENCE = "#/components/schemas/{name}"
_SCHEMES = {"token": {"type": "http", "scheme": "bearer"}, "cookie": {"type": "apiKey", "in": "cookie", "name": COOKIE}}
_REFUSAL = {
    "description": "A refusal, which changes nothing.",
    "content": {"application/problem+json": {"schema": {"$ref": _REFERENCE.format(name=Problem.__name__)}}},
}


def describe(app: FastAPI) -> None:
    generate = app.openapi
    app.openapi = cache(lambda: _completed(generate(), api_routes(app)))  # type: ignore[method-assign]


def api_routes(app: FastAPI) -> list[APIRoute]:
    routes = (context.original_route for context in iter_route_contexts(app.routes))
    return [route for route in routes if isinstance(route, APIRoute) and route.include_in_schema]


def _completed(schema: Schema, routes: list[APIRoute]) -> Schema:
    types = [Problem, *get_args(Frame), *filter(None, (reply_type(route.endpoint) for route in routes))]
    references, replies = json.schema_components(types, ref_template=_REFERENCE)
    describe_fields(replies)
    reference = dict(zip(types, references, strict=True))
    for route in routes:
        for method in route.methods or ():
            operation = schema["paths"][route.path][method.lower()]
            responses = operation["responses"]
            responses.pop("422", None)  # FastAPI's own form of refusal is never sent
            (success,) = responses.values()
            if kind := reply_type(route.endpoint):
                success["content"] = {"application/json": {"schema": reference[kind]}}
            responses["default"] = _REFUSAL
            if (needed := _asks(route.dependant, someone)) or _asks(route.dependant, anyone):
                operation["security"] = [{name: []} for name in _SCHEMES] + ([] if needed else [{}])
    for part in replies.values():  # a reply has every field that has a default, too
        part["required"] += [name for name, field in part["properties"].items() if "default" in field]
    requests = {name: part for name, part in schema["components"]["schemas"].items() if "ValidationError" not in name}
    for part in requests.values():
        if "default" in part["properties"].get("type", {}):  # a command's default serves only Python callers
            part["required"] = ["type", *part.get("required", ())]
    assert not requests.keys() & replies.keys()
    return schema | {"components": {"schemas": requests | replies, "securitySchemes": _SCHEMES}}


def _asks(dependant: Dependant, question: object) -> bool:
    return any(each.call is question or _asks(each, question) for each in dependant.dependencies)

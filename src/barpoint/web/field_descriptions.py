"""Put the docstrings of replies' fields into the OpenAPI schema. msgspec reads only a class's own."""

import ast
import inspect
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import pairwise
from pkgutil import iter_modules
from typing import Any

from barpoint.club import schemas


def describe_fields(replies: dict[str, Any]) -> None:
    """Give a description to each field that has a docstring in `club.schemas`, inherited fields included."""
    for found in iter_modules(schemas.__path__, f"{schemas.__name__}."):
        for name, struct in inspect.getmembers(import_module(found.name), inspect.isclass):
            if name in replies:
                for field, docstring in _docstrings_of(struct):
                    replies[name]["properties"][field]["description"] = docstring


def _docstrings_of(struct: type) -> Iterator[tuple[str, str]]:
    for base in reversed(struct.__mro__):
        if base.__module__.startswith(schemas.__name__):
            for pair in pairwise(_class_bodies(base.__module__)[base.__name__]):
                match pair:
                    case ast.AnnAssign(target=ast.Name(id=field)), ast.Expr(value=ast.Constant(value=str(text))):
                        yield field, inspect.cleandoc(text)


@cache
def _class_bodies(module: str) -> dict[str, list[ast.stmt]]:
    tree = ast.parse(inspect.getsource(import_module(module)))
    return {node.name: node.body for node in tree.body if isinstance(node, ast.ClassDef)}

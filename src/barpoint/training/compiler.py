"""Compiling the referee's own functions with numba.

Only what cannot be compiled is replaced: the loops that turn a side into a mask, and the set of results found.
"""

from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from numba import types
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import overload, overload_method

from barpoint.engine.own.boards import result_of
from barpoint.rules import play_search, steps
from barpoint.rules.position import BAR, Position
from barpoint.rules.scoring import Ending

F = TypeVar("F", bound=Callable[..., Any])

SLOTS = 8192
"""The size of the hash table of results. A roll has at most 3,875, counting those on the way."""
FOUND_SIZE = 2 * SLOTS + 1
"""`found` holds the hash table, then each result's slot and ranked play, and last their number."""


def kernel(function: F) -> F:
    """Compile a function that allocates nothing, and so need not count references to its arrays."""
    return cast(F, numba.njit(_nrt=False, fastmath=True, error_model="numpy")(function))


@cache
def compiled(function: Any) -> Any:
    """Compile one of the referee's functions, and all that it calls."""
    if function in _REPLACEMENTS:
        return _REPLACEMENTS[function]
    names = dict(function.__globals__)
    names[function.__name__] = result = kernel(FunctionType(function.__code__, names, function.__name__))
    for name in function.__code__.co_names:
        called = names.get(name)
        if isinstance(called, FunctionType) or called is Ending:
            names[name] = compiled(called)
    return result


@kernel
def _own_points(side: Any, least: int) -> int:
    mask = 0
    for point in range(1, BAR + 1):
        mask |= (side[point] >= least if least else side[point] != 0) << point
    return mask


@kernel
def _opposing_points(side: Any, least: int) -> int:
    mask = 0
    for point in range(1, BAR):
        mask |= (side[point] >= least if least else side[point] != 0) << BAR - point
    return mask


@kernel
def _add(found: Any, key: int, ranked: int) -> bool:
    slot = key % SLOTS
    while found[slot]:
        if found[slot] == key:
            return False
        slot = (slot + 1) % SLOTS
    found[slot] = key
    entry = SLOTS + 2 * found[-1]
    found[entry], found[entry + 1] = slot, ranked
    found[-1] += 1
    return True


def _ending(winner: Any, kind: Any, how: Any) -> Any:
    """Stand for `Ending` in compiled code, where it gives the ending's `result_of`."""


@overload(_ending, prefer_literal=True, strict=False)
def _compiled_ending(winner: Any, kind: Any, how: Any) -> Any:
    result = result_of(Ending(getattr(winner, "literal_value", None), kind.literal_value, how.literal_value))
    return lambda winner, kind, how: result


@overload_method(types.Integer, "bit_length", strict=False)
def _bit_length(number: Any) -> Any:
    return lambda number: 64 - leading_zeros(number)


@overload_method(types.BaseNamedTuple, "flipped", strict=False, inline="always")
def _flipped(position: Any) -> Any:
    return lambda position: Position(position.opponent, position.mover)


_REPLACEMENTS: dict[Any, Any] = {
    steps.occupied: kernel(lambda side: _own_points(side, 0)),
    steps.free: kernel(lambda side: _own_points(side, 1)),
    steps.opposing: kernel(lambda side: _opposing_points(side, 0)),
    steps.opposing_stacks: kernel(lambda side: _opposing_points(side, 2)),
    steps.blocked: kernel(lambda position: _opposing_points(position.opponent, 2)),
    steps.blots: kernel(
        lambda position: _opposing_points(position.opponent, 1) ^ _opposing_points(position.opponent, 2)
    ),
    play_search.add: _add,
    Ending: _ending,
}

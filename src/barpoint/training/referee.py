"""A game's compiled rules, applied to the boards of `engine/own/boards.py`."""

from collections import namedtuple
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, cast

import numpy as np
from numba import types
from numba.extending import overload_method

from barpoint.engine.own.boards import SIDE, Boards, Indices, Results
from barpoint.rules import play_search, scoring, steps
from barpoint.rules.play_search import PLAY_MASK, STEP_BITS
from barpoint.rules.position import OFF, Position
from barpoint.rules.turn import OPPOSING_POINTS
from barpoint.rules.variant import Variant
from barpoint.training.compiler import FOUND_SIZE, SLOTS, compiled, kernel

MOST_PLAYS = 3060
GOES_ON = -1
"""The result of a play that does not end the game."""


class Referee(NamedTuple):
    """Compiled functions, which other compiled functions may call."""

    play: Callable[[Boards, int, int, Indices, Boards], int]
    """From a board, two dice and `workspace()`, write the board after each legal play, and return their number."""
    result: Callable[[Boards], int]
    """Return the `result_of` the ending on a board that the mover has played to, or GOES_ON."""


def workspace() -> tuple[Indices, Boards]:
    return np.zeros(FOUND_SIZE, np.int64), np.zeros((MOST_PLAYS, 2 * SIDE), np.int8)


@kernel
def copy_board(source: Boards, target: Boards) -> None:
    for cell in range(2 * SIDE):
        target[cell] = source[cell]


@overload_method(types.BaseNamedTuple, "sources", strict=False)
def _sources(turn: Any, side: Any, own: Any, die: Any) -> Any:
    sources = turn.instance_class.compiled_sources
    return lambda turn, side, own, die: sources(turn, side, own, die)


def _nothing(*_: Any) -> int:
    return 0


def _padded(functions: list[Any], length: int) -> list[Any]:
    """Compile one function of each of a game's rules. Compiled code cannot loop over them, so it has a fixed number."""
    assert len(functions) <= length
    return [compiled(function) for function in functions] + [kernel(_nothing)] * (length - len(functions))


def _turn_rules(variant: Variant) -> Any:
    """Return a compiled function that does what `TurnRules(position, dice, variant)` does."""
    turn_type = cast(Any, namedtuple("Turn", ["own", "closed", "lone", "prepared", "walls"]))
    prepare_0, prepare_1 = _padded([rule.prepare for rule in variant.step_rules], 2)
    forbids_0, forbids_1 = _padded([rule.forbids for rule in variant.step_rules], 2)
    points_0, points_1, points_2 = _padded([rule.points for rule in variant.play_rules], 3)
    soft_0, soft_1, soft_2, *_ = [rule.if_possible for rule in variant.play_rules] + [False] * 3
    sources, free, opposing = map(compiled, (steps.sources, steps.free, OPPOSING_POINTS[variant.lone_checker]))

    @kernel
    def turn_sources(turn: Any, side: Any, own: int, die: int) -> Any:
        movable = sources(own, turn.closed, die)
        if turn.prepared[0]:
            movable &= ~forbids_0(turn.prepared[0], side, own, die)
        if turn.prepared[1]:
            movable &= ~forbids_1(turn.prepared[1], side, own, die)
        return movable

    @kernel
    def turn_rules(position: Position, dice: tuple[int, int]) -> Any:
        closed, lone = opposing(position)
        prepared = np.int64(prepare_0(position, dice)), np.int64(prepare_1(position, dice))
        walls = (points_0(position), soft_0), (points_1(position), soft_1), (points_2(position), soft_2)
        return turn_type(free(position.mover), closed, np.int64(lone), prepared, walls)

    turn_type.compiled_sources = turn_sources
    return turn_rules


@cache
def referee(variant: Variant) -> Referee:
    turn_rules, same_way, has_bar, checkers = _turn_rules(variant), variant.same_way, variant.has_bar, variant.checkers
    search, first_step, make_step = map(compiled, (play_search.search, play_search.first_step, steps.make_step))

    @kernel
    def play(board: Any, first: int, second: int, found: Indices, afters: Boards) -> int:
        high, low, none = np.int64(max(first, second)), np.int64(min(first, second)), np.int64(0)
        turn = turn_rules(Position(board[:SIDE], board[SIDE:]), (high, low))
        pips = 4 * high if high == low else high + low
        search(found, turn, board, turn.own, turn.lone * has_bar, high, low, pips, none, none, none, none)
        least = count = 0
        for entry in range(found[-1]):
            least = max(least, found[SLOTS + 2 * entry + 1] & ~PLAY_MASK)
            found[found[SLOTS + 2 * entry]] = 0
        copy_board(board, afters[0])
        for entry in range(found[-1]):
            if found[SLOTS + 2 * entry + 1] >= least:
                packed, after = found[SLOTS + 2 * entry + 1] & PLAY_MASK, afters[count]
                copy_board(board, after)
                while packed:
                    source, target = first_step(packed)
                    make_step(after, 0, source, target, same_way, has_bar)
                    packed >>= STEP_BITS
                count += 1
        found[-1] = 0
        return max(count, 1)

    early_ending = compiled(variant.early_ending) if variant.early_ending else kernel(lambda _: GOES_ON)
    points_lost, most_points = compiled(scoring.points_lost), len(variant.kinds)

    @kernel
    def result(after: Any) -> Any:
        if after[OFF] == checkers:
            return 3 - min(points_lost(after[SIDE:]), most_points)
        ending = early_ending(Position(after[:SIDE], after[SIDE:]))
        return GOES_ON if ending is None else ending + 0

    return Referee(play, result)


@cache
def all_plays(variant: Variant) -> Callable[[Boards, Indices], Results]:
    """Return a function that plays one roll on each board, in every legal way."""
    play, found = referee(variant).play, workspace()[0]
    buffer = np.zeros((1 << 20, 2 * SIDE), np.int8)

    @kernel
    def fill(boards: Boards, dice: Indices, found: Indices, buffer: Boards, starts: Indices) -> int:
        count = 0
        for game in range(len(boards)):
            assert count + MOST_PLAYS <= len(buffer), "too many boards at once"
            starts[game] = count
            count += play(boards[game], dice[game, 0], dice[game, 1], found, buffer[count:])
        return count

    def results(boards: Boards, dice: Indices) -> Results:
        starts = np.empty(len(boards), np.int64)
        return Results(buffer[: fill(boards, dice, found, buffer, starts)].copy(), starts)

    return results

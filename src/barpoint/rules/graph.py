"""The step graph: every way through a turn, so that a client needs no rules of its own."""

from functools import partial
from typing import Literal

from msgspec import Struct

from barpoint.rules.dice import Dice
from barpoint.rules.position import OFF, Position, Side
from barpoint.rules.steps import ON_BAR, OUTSIDE_HOME, blocked, listing, occupied, points_in, sources

Reason = Literal["enter_first", "not_all_home", "both_dice", "higher_die"]
Edge = tuple[int, int, int, int | None]
"""From, to, the die spent, and the next node's index, or None when the play is then complete."""


class Node(Struct, frozen=True, gc=False):
    """A point in the turn: the steps that lead on to a legal play, and the rules that forbid others."""

    steps: tuple[Edge, ...]
    why: tuple[Reason, ...]


def step_graph(position: Position, dice: Dice) -> list[Node]:
    """The nodes of a turn, the start first; empty when the roll cannot be played.

    Hits change nothing about what the mover may do next, so routes that differ only in hits share nodes.
    """
    own, blocks = occupied(position.mover), blocked(position)
    if dice[0] == dice[1]:
        return _doubles(position.mover, own, blocks, dice[0])
    return _two_dice(position.mover, own, blocks, max(dice), min(dice))


def _reasons(own: int) -> tuple[Reason, ...]:
    if own >= ON_BAR:
        return ("enter_first", "not_all_home")
    return ("not_all_home",) if own >= OUTSIDE_HOME else ()


def _last_edge(die: int, source: int) -> Edge:
    return source, max(source - die, OFF), die, None


_LAST_EDGES = {die: listing(partial(_last_edge, die)) for die in range(1, 7)}


def _last_step(movable: int, die: int, why: tuple[Reason, ...]) -> Node:
    return Node(_LAST_EDGES[die](movable), why)


def _two_dice(side: Side, own: int, blocks: int, high: int, low: int) -> list[Node]:
    nodes = [Node((), ())]
    onward: list[Edge] = []
    dead_ends: list[Edge] = []
    for die, second in ((high, low), (low, high)):
        for source in points_in(sources(own, blocks, die)):
            target = source - die if source > die else OFF
            then = (own ^ (1 << source) if side[source] == 1 else own) | (1 << target & ~1)
            if movable := sources(then, blocks, second):
                onward.append((source, target, die, len(nodes)))
                nodes.append(_last_step(movable, second, _reasons(then)))
            else:
                # Bearing off the last checker completes a play, whatever die is left.
                (dead_ends if then else onward).append((source, target, die, None))
    if onward:
        nodes[0] = Node(tuple(onward), (*_reasons(own), "both_dice") if dead_ends else _reasons(own))
        return nodes
    higher = [edge for edge in dead_ends if edge[2] == high]
    if 0 < len(higher) < len(dead_ends):
        return [Node(tuple(higher), (*_reasons(own), "higher_die"))]
    return [Node(tuple(dead_ends), _reasons(own))] if dead_ends else []


def _doubles(side: Side, own: int, blocks: int, die: int) -> list[Node]:
    # With one die value a step never takes another step's chance away, so no branch needs pruning.
    first = sources(own, blocks, die)
    if not first:
        return []
    counts = sum(side[point] << 4 * point for point in points_in(own))
    nodes: list[Node] = []
    index: dict[int, int | None] = {}
    last_steps: dict[tuple[int, tuple[Reason, ...]], int] = {}
    # Breadth first, so a node's index is its place in this growing queue.
    queue = [(counts, own, first, 4)]
    for counts, own, movable, left in queue:
        if left == 1:
            nodes.append(_last_step(movable, die, _reasons(own)))
            continue
        edges: list[Edge] = []
        for source in points_in(movable):
            target = source - die if source > die else OFF
            after = counts - (1 << 4 * source) + (1 << 4 * target)
            if after not in index:
                then = (own if after >> 4 * source & 15 else own ^ (1 << source)) | (1 << target & ~1)
                following = sources(then, blocks, die)
                place = len(queue)
                if following and left == 2:
                    place = last_steps.setdefault((following, _reasons(then)), place)
                if following and place == len(queue):
                    queue.append((after, then, following, left - 1))
                index[after] = place if following else None
            edges.append((source, target, die, index[after]))
        nodes.append(Node(tuple(edges), _reasons(own)))
    return nodes

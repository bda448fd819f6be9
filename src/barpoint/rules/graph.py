"""The step graph: every legal way to play a roll, one die at a time, so that a client need not know the rules."""

from msgspec.structs import replace

from barpoint.rules.dice import Dice
from barpoint.rules.graph_search import searched_graph
from barpoint.rules.node import LAST_EDGES, Edge, Node, reasons
from barpoint.rules.position import OFF, Position, Side
from barpoint.rules.steps import blocked, blots, occupied, points_in, sources
from barpoint.rules.variant import Reason, Variant
from barpoint.rules.variants import STANDARD

__all__ = ["Node", "step_graph"]


def step_graph(position: Position, dice: Dice, variant: Variant = STANDARD) -> list[Node]:
    """Return the nodes of a turn, the start first; none when the roll cannot be played."""
    if not variant.steps_as_backgammon:
        return searched_graph(position, dice, variant)
    own, blocks, lone = occupied(position.mover), blocked(position), blots(position)
    if dice[0] == dice[1]:
        nodes = _doubles(position.mover, own, blocks, lone, dice[0])
    else:
        nodes = _two_dice(position.mover, own, blocks, lone, max(dice), min(dice))
    if nodes:
        nodes[0] = replace(nodes[0], blocked=points_in(blocks))
    return nodes


def _last_step(movable: int, die: int, why: tuple[Reason, ...], lone: int) -> Node:
    """Return the node for a turn's last die, which can be played from the points in the mask `movable`."""
    hits = movable >> die & lone
    return Node(LAST_EDGES[die](movable), why, points_in(hits) if hits else ())


def _node(edges: list[Edge], why: tuple[Reason, ...], lone: int) -> Node:
    return Node(tuple(edges), why, points_in(sum({1 << edge[1] for edge in edges}) & lone))


def _two_dice(side: Side, own: int, blocks: int, lone: int, high: int, low: int) -> list[Node]:
    """Build the graph for two different dice: both must be played if possible, and otherwise the higher."""
    nodes = [Node((), ())]
    onward: list[Edge] = []
    dead_ends: list[Edge] = []
    for die, second in ((high, low), (low, high)):
        for source in points_in(sources(own, blocks, die)):
            target = source - die if source > die else OFF
            then = (own ^ (1 << source) if side[source] == 1 else own) | (1 << target & ~1)
            if movable := sources(then, blocks, second):
                onward.append((source, target, die, len(nodes)))
                nodes.append(_last_step(movable, second, reasons(then), lone & ~(1 << target)))
            else:
                # Bearing off the last checker completes a play, whatever die is left.
                (dead_ends if then else onward).append((source, target, die, None))
    if onward:
        nodes[0] = _node(onward, (*reasons(own), "both_dice") if dead_ends else reasons(own), lone)
        return nodes
    higher = [edge for edge in dead_ends if edge[2] == high]
    if 0 < len(higher) < len(dead_ends):
        return [_node(higher, (*reasons(own), "higher_die"), lone)]
    return [_node(dead_ends, reasons(own), lone)] if dead_ends else []


def _doubles(side: Side, own: int, blocks: int, lone: int, die: int) -> list[Node]:
    # With one die value, making a step never prevents another, so no branch needs pruning.
    first = sources(own, blocks, die)
    if not first:
        return []
    counts = sum(side[point] << 4 * point for point in points_in(own))
    nodes: list[Node] = []
    index: dict[int, int | None] = {}
    last_steps: dict[tuple[int, tuple[Reason, ...], int], int] = {}
    # Breadth first, so a node's index is its place in this growing queue.
    queue = [(counts, own, first, lone, 4)]
    for counts, own, movable, lone, left in queue:
        if left == 1:
            nodes.append(_last_step(movable, die, reasons(own), lone))
            continue
        edges: list[Edge] = []
        for source in points_in(movable):
            target = source - die if source > die else OFF
            after = counts - (1 << 4 * source) + (1 << 4 * target)
            if after not in index:
                then = (own if after >> 4 * source & 15 else own ^ (1 << source)) | (1 << target & ~1)
                following = sources(then, blocks, die)
                place, unhit = len(queue), lone & ~(1 << target)
                if following and left == 2:
                    place = last_steps.setdefault((following, reasons(then), following >> die & unhit), place)
                if following and place == len(queue):
                    queue.append((after, then, following, unhit, left - 1))
                index[after] = place if following else None
            edges.append((source, target, die, index[after]))
        nodes.append(Node(tuple(edges), reasons(own), points_in(movable >> die & lone)))
    return nodes

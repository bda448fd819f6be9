"""Finding the Swiss round with no repeats and the least sum of squared differences in wins."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations
from typing import NamedTuple

from barpoint.tournament.commands import Pairs

_END_SIZES = 4, 8, 16, 32, 48


class Field(NamedTuple):
    """The entrants who are to be paired, with their wins and past opponents."""

    order: list[int]
    """The entrants, most wins first, and otherwise as drawn."""
    wins: Counter[int]
    met: defaultdict[int, set[int]]
    due_a_bye: list[int]
    """The entrants who have an equal claim to the bye. It is empty when their number is even."""


def best_round(field: Field) -> Pairs | None:
    """Find the best round, or None if a repeat cannot be avoided. It can take seconds."""
    for size in _END_SIZES:
        if 4 * size + 4 < len(field.order) and (pairs := _from_the_ends(field, size)):
            return pairs
    return _matching(field, field.order, set(field.order))


def _from_the_ends(field: Field, size: int) -> Pairs | None:
    """Find the best round quickly by matching only the top and bottom `size` or so entrants, or return None.

    Repeats are hard to avoid only there, where few share a score. The ends are matched with their nearest entrants, and
    the middle is paired in order, as if it could meet anyone again. No legal round can beat that, so it is the best one
    if swapping entrants with equal wins removes its repeats.
    """
    order, wins = field.order, field.wins
    top = [each for each in order if wins[each] > wins[order[size]]]
    bottom = [each for each in order if wins[each] < wins[order[-1 - size]]]
    ends = {*top, *bottom}
    bye = [each for each in field.due_a_bye[-1:] if each not in ends]
    middle = [each for each in order if each not in ends and each not in bye]

    def seats(end: list[int]) -> int:
        return len(end) + any(each in end for each in field.due_a_bye)

    first, last = seats(top), len(middle) - seats(bottom)
    upper, lower = _matching(field, top + middle[:first], top), _matching(field, middle[last:] + bottom, bottom)
    if upper is None or lower is None:
        return None
    pairs = [*upper, *zip(middle[first:last:2], middle[first + 1 : last : 2], strict=True), *lower]
    line = [each for white, orange in pairs if orange for each in (white, orange)]
    return _without_repeats(field, line, bye or [white for white, orange in pairs if not orange])


def _matching(field: Field, order: Sequence[int], bound: Collection[int]) -> Pairs | None:
    """Pair entrants by a minimum-weight matching, or return None if someone is left out.

    Repeats are avoided, and the bye is given, only among the entrants in `bound`.
    """
    import networkx

    bye, graph = len(order), networkx.Graph()
    graph.add_weighted_edges_from(
        (m, n, (field.wins[one] - field.wins[another]) ** 2)
        for (m, one), (n, another) in combinations(enumerate(order), 2)
        if not (another in field.met[one] and one in bound and another in bound)
    )
    graph.add_weighted_edges_from((order.index(each), bye, 0) for each in field.due_a_bye if each in bound)
    matched = sorted(sorted(edge) for edge in networkx.min_weight_matching(graph))
    if 2 * len(matched) < len(order):
        return None
    pairs = [(order[m], None if n == bye else order[n]) for m, n in matched]
    return sorted(pairs, key=lambda pair: pair[1] is None)


def in_order(field: Field) -> Pairs | None:
    """Pair neighbours in the order of wins, which is the best round possible; None if repeats remain."""
    bye = field.due_a_bye[-1:]
    return _without_repeats(field, [entrant for entrant in field.order if entrant not in bye], bye)


def _without_repeats(field: Field, line: list[int], bye: list[int]) -> Pairs | None:
    """Pair the line two by two, and remove repeats by swapping entrants with equal wins; None if that fails."""

    def can_swap(m: int, n: int) -> bool:
        fresh = line[n] not in field.met[line[m ^ 1]] and line[m] not in field.met[line[n ^ 1]]  # n ^ 1 is n's opponent
        return fresh and n != m ^ 1 and field.wins[line[m]] == field.wins[line[n]]

    for first in range(0, len(line), 2):
        if line[first + 1] in field.met[line[first]]:
            swaps = ((m, n) for m in (first, first + 1) for n in range(len(line)) if can_swap(m, n))
            if not (swap := next(swaps, None)):
                return None
            m, n = swap
            line[m], line[n] = line[n], line[m]
    return [*zip(line[::2], line[1::2], strict=True), *((entrant, None) for entrant in bye)]

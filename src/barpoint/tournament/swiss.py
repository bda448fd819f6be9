"""Swiss rounds: nobody meets twice, and the sum of squared differences in wins is the least possible."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from barpoint.tournament.events import Event
from barpoint.tournament.pairing import Merit, Pairs, paired, places_in, shuffled, wins_of
from barpoint.tournament.state import Pairing, Tournament

MOST_ENTRANTS = 256
_END_SIZES = 4, 8, 16, 32, 48


class _Field(NamedTuple):
    """The entrants who are to be paired, with their wins and past opponents."""

    order: list[int]
    """The entrants, most wins first, and otherwise as drawn."""
    wins: Counter[int]
    met: defaultdict[int, set[int]]
    due_a_bye: list[int]
    """The entrants who have an equal claim to the bye. It is empty when their number is even."""


def rounds(tournament: Tournament) -> int:
    return tournament.terms.rounds or max(1, len(tournament.entrants) - 1).bit_length()


def advance(tournament: Tournament, seed: bytes) -> Event | None:
    """Pair the next round if it is due and neighbours can simply play each other. Otherwise `search` must do it."""
    pairs = _in_order(_field(tournament, seed)) if is_due(tournament) else None
    return next_round(tournament, pairs) if pairs else None


def next_round(tournament: Tournament, pairs: Pairs) -> Event | None:
    return paired(tournament, places_in(tournament.round + 1, pairs))


def is_due(tournament: Tournament) -> bool:
    """Whether this is a Swiss tournament whose next round should be paired now."""
    running = tournament.terms.format == "swiss" and tournament.status == "running"
    return running and not tournament.undecided and not is_complete(tournament)


def is_complete(tournament: Tournament) -> bool:
    return not tournament.undecided and (tournament.round >= rounds(tournament) or len(tournament.remaining) < 2)


def merits(tournament: Tournament) -> dict[int, Merit]:
    """Rank by wins, and then by the sum of the opponents' wins (the Buchholz score)."""
    wins, met = wins_of(tournament), _past_opponents(tournament)
    return {each: Merit(wins[each], sum(wins[opponent] for opponent in met[each])) for each in tournament.entrants}


def dependents(tournament: Tournament, pairing: Pairing) -> Iterator[Pairing]:
    for number in range(pairing.round + 1, tournament.round + 1):
        yield from tournament.by_round["main", number].values()


def awaited(tournament: Tournament, entrant: int) -> list[Pairing] | None:
    return tournament.undecided if tournament.round < rounds(tournament) else None


def search(tournament: Tournament, seed: bytes) -> Pairs | None:
    """Find the best pairs for the next round, or None if a repeat cannot be avoided. It can take seconds."""
    field = _field(tournament, seed)
    for size in _END_SIZES:
        if 4 * size + 4 < len(field.order) and (pairs := _from_the_ends(field, size)):
            return pairs
    return _matching(field, field.order, set(field.order))


def _from_the_ends(field: _Field, size: int) -> Pairs | None:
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


def _matching(field: _Field, order: Sequence[int], bound: Collection[int]) -> Pairs | None:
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


def _in_order(field: _Field) -> Pairs | None:
    """Pair neighbours in the order of wins, which is the best round possible; None if repeats remain."""
    bye = field.due_a_bye[-1:]
    return _without_repeats(field, [entrant for entrant in field.order if entrant not in bye], bye)


def _without_repeats(field: _Field, line: list[int], bye: list[int]) -> Pairs | None:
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


def _field(tournament: Tournament, seed: bytes) -> _Field:
    wins = wins_of(tournament)
    order = sorted(shuffled(tournament.remaining, b"%d %b" % (tournament.round, seed)), key=lambda each: -wins[each])
    byes = Counter(pairing.white for pairing in tournament.pairings.values() if pairing.orange is None)
    least = min((byes[each], wins[each]) for each in order)
    due_a_bye = [each for each in order if (byes[each], wins[each]) == least] if len(order) % 2 else []
    return _Field(order, wins, _past_opponents(tournament), due_a_bye)


def _past_opponents(tournament: Tournament) -> defaultdict[int, set[int]]:
    met: defaultdict[int, set[int]] = defaultdict(set)
    for pairing in tournament.pairings.values():
        if pairing.orange:
            met[pairing.white].add(pairing.orange)
            met[pairing.orange].add(pairing.white)
    return met

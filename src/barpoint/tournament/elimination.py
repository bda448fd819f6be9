"""What a knockout and a double elimination share: the draw, keeping pairings true to the brackets, and late entry.

See `pairing.FormatRules` for the functions that every format has.
"""

from collections.abc import Iterator

from barpoint.errors import NotNow
from barpoint.messages import tr
from barpoint.tournament.brackets import by_spot, depth_of, first_spot, pairings_from, slots, spot_of
from barpoint.tournament.commands import Facts, Tables
from barpoint.tournament.events import Drawn, Event
from barpoint.tournament.pairing import Place, any_begun, drawn, paired, unpaired
from barpoint.tournament.state import PENDING, Bracket, Draw, Pairing, Tournament

MOST_ENTRANTS = 256


def rounds(tournament: Tournament) -> int:
    """Return the rounds of the main bracket. One that the director enlarged has up to twice the entrants' places."""
    if "main" in tournament.draws:
        return depth_of(len(tournament.draws["main"]))
    count = len(tournament.entrants)
    return max(depth_of(count), min(depth_of(tournament.terms.bracket_size or 0), count.bit_length()))


def advance(tournament: Tournament, facts: Facts) -> Event | None:
    """Make the draw, or remove the pairings that no longer fit the brackets, or pair for the title."""
    if "main" not in tournament.draws:
        return Drawn("main", _draw(drawn(tournament, facts), rounds(tournament)))
    return remove_stale(tournament) or pair_those_ready(tournament, "main", "losers", "final")


def remove_stale(tournament: Tournament) -> Event | None:
    """Remove the pairings whose players are no longer those that the draws and the results give."""
    fitting = {slot.pairing.id for slot in slots(tournament) if slot.pairing}
    return unpaired(pairing for pairing in tournament.pairings.values() if pairing.id not in fitting)


def pair_those_ready(tournament: Tournament, *brackets: Bracket) -> Event | None:
    """Pair the slots of these brackets whose players are all known."""
    places = []
    for slot in slots(tournament):
        present = [side for side in slot.sides if side]
        if slot.bracket in brackets and slot.pairing is None and present and PENDING not in slot.sides:
            places.append(Place(*slot.spot, present[0], present[1] if present[1:] else None))
    return paired(tournament, places)


def is_complete(tournament: Tournament) -> bool:
    return not tournament.undecided


def dependents(tournament: Tournament, pairing: Pairing) -> Iterator[Pairing]:
    slot = by_spot(tournament)[spot_of(pairing)]
    return pairings_from(tournament, slot.winner_to, slot.loser_to)


def awaited(tournament: Tournament, entrant: int) -> list[Pairing] | None:
    found = by_spot(tournament)
    feeding = [slot for slot in found.values() if entrant in slot.sides and slot.pairing is None]
    if not feeding:
        return None
    playing: dict[int, Pairing] = {}
    for slot in feeding:
        if slot.pairing:
            playing[slot.pairing.id] = slot.pairing
            continue
        for side, source in zip(slot.sides, slot.sources, strict=True):
            if side == PENDING and source.spot:
                feeding.append(found[source.spot])
            elif side == PENDING:  # a place in the consolation, for whoever loses next
                playing |= {each.id: each for each in tournament.undecided if each.bracket == "main"}
    return [playing[id_] for id_ in sorted(playing)]


def still_to_pair(tournament: Tournament) -> set[int]:
    waiting = (slot for slot in slots(tournament) if slot.pairing is None and slot.bracket != "consolation")
    return {side for slot in waiting for side in slot.sides if side}


def has_room(tournament: Tournament, tables: Tables) -> bool:
    return bool(_open_byes(tournament, tables))


def with_room_to_reenter(tournament: Tournament, tables: Tables) -> set[int]:
    """Return those for whom a bye is open. One that led to a pairing of their own is not, for that must stand."""
    found = set[int]()
    for index in _open_byes(tournament, tables):
        later = pairings_from(tournament, first_spot(tournament, "main", index))
        found |= set(tournament.entrants).difference(*(pairing.entrants for pairing in later))
    return found


def admit(tournament: Tournament, entrant: int, tables: Tables) -> list[Event]:
    """Put a latecomer beside the bye whose loss disturbs least, and among those beside the lowest seed."""
    draw = list(tournament.draws["main"])
    seeds = _seeds(rounds(tournament))

    def disturbance(index: int) -> tuple[bool, int, int]:
        later = pairings_from(tournament, first_spot(tournament, "main", index))
        waiting = sum(1 + len(pairing.reports) for pairing in later if pairing.outcome is None)
        return tournament.entrants[draw[index ^ 1] or entrant].withdrawn, waiting, seeds[index]

    draw[min(_open_byes(tournament, tables), key=disturbance)] = entrant
    return [Drawn("main", tuple(draw))]


def swappable(tournament: Tournament, tables: Tables) -> dict[int, tuple[Bracket, int]]:
    """Return the entrants who may be swapped, each with their bracket and their place in its draw."""
    return {
        entrant: (bracket, index)
        for bracket, draw in tournament.draws.items()
        for index, entrant in enumerate(draw)
        if entrant and not tournament.entrants[entrant].withdrawn and not is_fixed(tournament, bracket, index, tables)
    }


def swap(tournament: Tournament, one: int, another: int, tables: Tables) -> list[Event]:
    """Exchange two swappable entrants in the draw, or raise NotNow if they are in different brackets."""
    found = swappable(tournament, tables)
    (bracket, first), (other_bracket, second) = found[one], found[another]
    if bracket != other_bracket:
        raise NotNow("cannot_swap", tr("These two players are in different brackets."))
    if first_spot(tournament, bracket, first).round != first_spot(tournament, bracket, second).round:
        raise NotNow("cannot_swap", tr("These two players enter the consolation in different rounds."))
    draw = list(tournament.draws[bracket])
    draw[first], draw[second] = another, one
    return [Drawn(bracket, tuple(draw))]


def is_fixed(tournament: Tournament, bracket: Bracket, index: int, tables: Tables) -> bool:
    """Whether a match has begun that depends on who has this place in a bracket's draw."""
    return any_begun(tournament, pairings_from(tournament, first_spot(tournament, bracket, index)), tables)


def _open_byes(tournament: Tournament, tables: Tables) -> list[int]:
    gaps = (index for index, side in enumerate(tournament.draws["main"]) if side is None)
    return [index for index in gaps if not is_fixed(tournament, "main", index, tables)]


def _draw(entrants: list[int], depth: int) -> Draw:
    """Place the entrants as seeds, best first. The byes fall to the best, and so spread evenly over the bracket."""
    return tuple(entrants[seed] if seed < len(entrants) else None for seed in _seeds(depth))


def _seeds(depth: int) -> list[int]:
    """Return the seed of each place, from 0, so that the best meet as late as possible.

    >>> _seeds(3)
    [0, 7, 3, 4, 1, 6, 2, 5]
    """
    seeds = [0]
    for _ in range(depth):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return seeds

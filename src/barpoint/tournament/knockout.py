"""The knockout format, with its optional consolation bracket. See `pairing.FormatRules` for the functions."""

from collections.abc import Iterator
from typing import NamedTuple

from barpoint.tournament.events import Drawn, Event
from barpoint.tournament.pairing import Merit, Place, paired, shuffled
from barpoint.tournament.state import Bracket, Draw, Pairing, Tournament

MOST_ENTRANTS = 256
PENDING = 0
"""Stands for an entrant who is not known yet, whereas None means that nobody will come."""


class Slot(NamedTuple):
    """A match's place in a bracket, whether or not its players are known yet."""

    bracket: Bracket
    round: int
    position: int
    sides: Draw
    pairing: Pairing | None

    @property
    def winner(self) -> int | None:
        if self.pairing and self.pairing.outcome:
            return self.pairing.winner
        return None if self.sides == (None, None) else PENDING


def rounds(tournament: Tournament, bracket: Bracket = "main") -> int:
    return max(1, len(tournament.draws.get(bracket) or tournament.entrants) - 1).bit_length()


def slots(tournament: Tournament, bracket: Bracket) -> list[Slot]:
    """List a bracket's slots round by round, so that the final is last. There are none until it is drawn."""
    found: list[Slot] = []
    sides, number = tournament.draws.get(bracket, ()), 1
    while len(sides) > 1:
        pairings = tournament.by_round.get((bracket, number), {})
        row = [Slot(bracket, number, n, sides[2 * n : 2 * n + 2], pairings.get(n)) for n in range(len(sides) // 2)]
        found += row
        sides, number = tuple(slot.winner for slot in row), number + 1
    return found


def winner_of(tournament: Tournament, bracket: Bracket) -> int | None:
    return slots(tournament, bracket)[-1].winner if bracket in tournament.draws else None


def advance(tournament: Tournament, seed: bytes) -> Event | None:
    if "main" not in tournament.draws:
        return Drawn("main", _draw(tournament.remaining, seed))
    if ready := paired(tournament, _ready(tournament)):
        return ready
    if _consolation_is_to_come(tournament) and not _yet_to_play(tournament):
        losers = _first_losers(tournament)
        return Drawn("consolation", _draw(losers, seed + b"consolation")) if len(losers) > 1 else None
    return None


def is_complete(tournament: Tournament) -> bool:
    return not tournament.undecided


def merits(tournament: Tournament) -> dict[int, Merit]:
    won = dict.fromkeys(tournament.entrants, 0)
    for pairing in _main_pairings(tournament):
        if pairing.winner:
            won[pairing.winner] = pairing.round
    return {entrant: Merit(number) for entrant, number in won.items()}


def dependents(tournament: Tournament, pairing: Pairing) -> Iterator[Pairing]:
    for step in range(1, rounds(tournament, pairing.bracket) - pairing.round + 1):
        if later := tournament.by_round.get((pairing.bracket, pairing.round + step), {}).get(pairing.position >> step):
            yield later
    if pairing.bracket == "main" and "consolation" in tournament.draws:
        first = _first_matches(tournament)
        if any(first.get(entrant, pairing).round >= pairing.round for entrant in pairing.entrants):
            yield from (each for each in tournament.pairings.values() if each.bracket == "consolation")


def awaited(tournament: Tournament, entrant: int) -> list[Pairing] | None:
    for bracket in tournament.draws:
        for slot in slots(tournament, bracket):
            if entrant in slot.sides and slot.pairing is None:
                return [each for each in tournament.undecided if _leads_to(each, slot)]
    if _consolation_is_to_come(tournament) and entrant in _first_losers(tournament):
        untried = _yet_to_play(tournament)
        playing = [each for each in tournament.undecided if untried.intersection(each.entrants)]
        return (playing or tournament.undecided) if untried else None
    return None


def _leads_to(pairing: Pairing, slot: Slot) -> bool:
    steps = slot.round - pairing.round
    return pairing.bracket == slot.bracket and steps > 0 and pairing.position >> steps == slot.position


def _draw(entrants: list[int], seed: bytes) -> Draw:
    """Shuffle the entrants into the first round's places, with None opposite each who has a bye."""
    depth = (len(entrants) - 1).bit_length()
    positions = range(2 ** (depth - 1))
    # Counting with the bits reversed spreads the byes evenly over the halves, the quarters and so on.
    byes = sorted(positions, key=lambda position: f"{position:0{depth}b}"[::-1])[: 2**depth - len(entrants)]
    drawn = iter(shuffled(entrants, seed))
    return tuple(side for position in positions for side in (next(drawn), None if position in byes else next(drawn)))


def _ready(tournament: Tournament) -> Iterator[Place]:
    """Yield the slots that can be paired now, because the matches that feed them are decided."""
    for bracket in tournament.draws:
        for slot in slots(tournament, bracket):
            present = [side for side in slot.sides if side]
            if slot.pairing is None and present and PENDING not in slot.sides:
                yield Place(bracket, slot.round, slot.position, present[0], present[1] if present[1:] else None)


def _main_pairings(tournament: Tournament) -> list[Pairing]:
    """Return the main bracket's pairings. Each entrant's come in the order of their rounds."""
    return [pairing for pairing in tournament.pairings.values() if pairing.bracket == "main"]


def _first_matches(tournament: Tournament) -> dict[int, Pairing]:
    """Return each entrant's first match in the main bracket that was neither a bye nor a walkover."""
    return {
        entrant: each for each in reversed(_main_pairings(tournament)) if each.contested for entrant in each.entrants
    }


def _first_losers(tournament: Tournament) -> list[int]:
    """Return the remaining entrants who lost their first match, and so go into the consolation."""
    first = _first_matches(tournament)
    return [entrant for entrant in tournament.remaining if entrant in first and first[entrant].winner != entrant]


def _consolation_is_to_come(tournament: Tournament) -> bool:
    return tournament.terms.consolation and "consolation" not in tournament.draws


def _yet_to_play(tournament: Tournament) -> set[int]:
    """Return the entrants who have still to play their first match, and so may yet go into the consolation."""
    if winner_of(tournament, "main") != PENDING:
        return set()
    beaten = {
        entrant for each in _main_pairings(tournament) if each.outcome for entrant in set(each.entrants) - {each.winner}
    }
    return set(tournament.remaining) - beaten - _first_matches(tournament).keys()

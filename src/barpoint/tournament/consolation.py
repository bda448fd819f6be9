"""Who has which place in a knockout's consolation.

Its draw keeps one place for each loser who may still come. Losers take those places as they arrive, and a place that
is no longer needed becomes a bye.
"""

from collections.abc import Iterator
from typing import NamedTuple

from barpoint.tournament import elimination
from barpoint.tournament.brackets import Spot, first_spot, pairings_from, places_for_round, slots
from barpoint.tournament.commands import Tables
from barpoint.tournament.events import Drawn
from barpoint.tournament.state import PENDING, Pairing, Tournament

_Places = list[int | None]


class _Intake(NamedTuple):
    """The losers who enter at one stage: all of a plain consolation's, or one main round's of a progressive one."""

    places: range
    losers: list[int]
    to_come: int
    """The most that may still arrive."""


def update(tournament: Tournament, tables: Tables) -> Drawn | None:
    """Return the consolation's new draw, if the main bracket's results have changed it."""
    if not tournament.terms.consolation:
        return None
    old, intakes = tournament.draws.get("consolation", ()), _intakes(tournament)
    draw: _Places = list(old) or [None] * (intakes[-1].places.stop if intakes else 0)
    if old:
        _remove_those_not_due(tournament, draw, intakes, tables)
    for intake in intakes:
        arriving = [each for each in intake.losers if each not in draw and not tournament.entrants[each].withdrawn]
        wanted = len(arriving) + intake.to_come
        if not old and not intake.places.start:
            draw[: len(intake.places)] = _first_round(wanted, len(intake.places))
        while len(_kept(draw, intake)) < wanted and (gaps := _gaps(tournament, draw, intake, tables)):
            draw[gaps[0]] = PENDING
        takers = iter([*arriving, *[PENDING] * intake.to_come])
        for index in _kept(draw, intake):
            draw[index] = next(takers, None)
    new = tuple(draw) if len(draw) - draw.count(None) > 1 else ()
    return None if new == old else Drawn("consolation", new)


def displaced_by(tournament: Tournament, pairing: Pairing, tables: Tables) -> Iterator[Pairing]:
    """Yield the pairings that would be undone to make a place for this one's winner, had they lost instead."""
    if pairing.bracket != "main" or not (draw := list(tournament.draws.get("consolation", ()))):
        return
    if pairing.contested and pairing.loser in draw:
        return
    intakes = _intakes(tournament)
    if tournament.terms.consolation == "progressive":
        intakes = intakes[pairing.round - 1 : pairing.round]
    elif all(_first_matches(tournament).get(each, pairing).round < pairing.round for each in pairing.entrants):
        return
    for intake in intakes:
        for index in _gaps(tournament, draw, intake, tables)[:1]:
            yield from pairings_from(tournament, first_spot(tournament, "consolation", index))


def _remove_those_not_due(tournament: Tournament, draw: _Places, intakes: list[_Intake], tables: Tables) -> None:
    """Free the places of those whose loss was corrected, and of those who left before they had a pairing."""
    paired = {
        each
        for pairing in tournament.pairings.values()
        if pairing.bracket == "consolation"
        for each in pairing.entrants
    }
    for intake in intakes:
        due = {each for each in intake.losers if each in paired or not tournament.entrants[each].withdrawn}
        for index in intake.places:
            misplaced = draw[index] and draw[index] not in due
            if misplaced and not elimination.is_fixed(tournament, "consolation", index, tables):
                draw[index] = PENDING


def _first_round(count: int, size: int) -> _Places:
    """Keep places for `count` losers among `size`: in as few pairings as can be, with at most one bye each."""
    places: _Places = [None] * size
    if count > 1:
        depth = (count - 1).bit_length()
        pairings, step = 2 ** (depth - 1), size // 2 ** (depth - 1)
        # Counting with the bits reversed spreads the byes evenly over the halves, the quarters and so on.
        spread = sorted(range(pairings), key=lambda n: f"{n:0{depth}b}"[::-1], reverse=True)
        for order, n in enumerate(spread):
            places[n * step : n * step + 2] = PENDING, (None if order < 2 * pairings - count else PENDING)
    return places


def _kept(draw: _Places, intake: _Intake) -> list[int]:
    """Return the places that are kept for losers, in the order in which they fill: those without a bye first."""

    def order(index: int) -> int:
        if not intake.places.start:
            return 2 if draw[index ^ 1] is None else int(draw[index ^ 1] == PENDING)
        # Only the second intake can meet a bye: its opponents come from pairs of places in the first.
        if intake.places.start != 2 * len(intake.places):
            return 0
        first = 2 * (index - intake.places.start)
        return draw[first : first + 2].count(None)

    return sorted((index for index in intake.places if draw[index] == PENDING), key=order)


def _gaps(tournament: Tournament, draw: _Places, intake: _Intake, tables: Tables) -> list[int]:
    """Return the byes that could still become places, those that undo the fewest pairings first."""
    gaps = [index for index in intake.places if draw[index] is None]
    if "consolation" not in tournament.draws:
        return gaps

    def order(index: int) -> tuple[int, bool]:
        undone = pairings_from(tournament, first_spot(tournament, "consolation", index))
        return len(list(undone)), draw[index ^ 1] is not None

    return sorted((i for i in gaps if not elimination.is_fixed(tournament, "consolation", i, tables)), key=order)


def _intakes(tournament: Tournament) -> list[_Intake]:
    depth = elimination.rounds(tournament)
    if tournament.terms.consolation != "progressive":
        size = len(tournament.draws.get("consolation", ())) or 2 ** (depth - 1)
        first = _first_matches(tournament)
        losers = sorted((each for each in first if first[each].winner != each), key=lambda each: first[each].id)
        return [_Intake(range(size), losers, _first_losses_to_come(tournament, first))] if size > 1 else []
    intakes = []
    for number in range(1, depth):
        row = [slot for slot in slots(tournament) if slot[:2] == ("main", number)]
        lost = (slot.pairing for slot in row if slot.pairing and slot.pairing.contested)
        losers = [each.loser for each in lost if each.loser and _of_this_entry(tournament, each, each.loser)]
        intakes.append(_Intake(places_for_round(depth, number), losers, sum(slot.loser == PENDING for slot in row)))
    return intakes


def _first_matches(tournament: Tournament) -> dict[int, Pairing]:
    """Return each entrant's first match in the main bracket, since they last entered, that was played or ruled."""
    return {
        entrant: pairing
        for pairing in reversed(tournament.pairings.values())
        if pairing.bracket == "main" and pairing.contested
        for entrant in pairing.entrants
        if _of_this_entry(tournament, pairing, entrant)
    }


def _first_losses_to_come(tournament: Tournament, first: dict[int, Pairing]) -> int:
    """Count the most players who may yet lose their first match: one for each match that may be someone's first."""
    count, may_send_on_unplayed = 0, set[Spot | None]()
    for slot in slots(tournament):
        if slot.bracket == "main" and slot.winner == PENDING:
            unplayed = [
                side not in first if side else source.spot in may_send_on_unplayed
                for side, source in zip(slot.sides, slot.sources, strict=True)
                if side == PENDING or (side and not tournament.entrants[side].withdrawn)
            ]
            if len(unplayed) == 2:
                count += any(unplayed)
            elif any(unplayed):
                may_send_on_unplayed.add(slot.spot)
    return count


def _of_this_entry(tournament: Tournament, pairing: Pairing, entrant: int) -> bool:
    return pairing.id > tournament.entrants[entrant].reentered_after

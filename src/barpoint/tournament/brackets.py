"""The shape of a knockout's or a double elimination's brackets, and who stands where in them."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Literal, NamedTuple

from barpoint.tournament.state import PENDING, Bracket, Draw, Pairing, Tournament, cached_on_state


class Spot(NamedTuple):
    """A match's place in the brackets."""

    bracket: Bracket
    round: int
    position: int


class Source(NamedTuple):
    """Where one of a match's players comes from.

    That is place `index_in_draw` of its bracket's draw, or the winner or the loser of `spot`. The players of a second
    final come "again" from `spot`, if the unbeaten one lost there.
    """

    kind: Literal["draw", "winner", "loser", "again"]
    spot: Spot | None = None
    index_in_draw: int = 0


class Slot(NamedTuple):
    """A match in the brackets, whether or not its players are known yet."""

    bracket: Bracket
    round: int
    position: int
    sides: Draw
    pairing: Pairing | None
    sources: tuple[Source, Source]
    winner_to: Spot | None
    loser_to: Spot | None

    @property
    def spot(self) -> Spot:
        return Spot(self.bracket, self.round, self.position)

    @property
    def winner(self) -> int | None:
        if self.pairing and self.pairing.outcome:
            return self.pairing.winner
        return None if self.sides == (None, None) else PENDING

    @property
    def loser(self) -> int | None:
        if self.pairing and self.pairing.outcome:
            return self.pairing.loser
        return None if None in self.sides else PENDING


_Sources = dict[Spot, tuple[Source, Source]]
FIRST_FINAL, SECOND_FINAL = Spot("final", 1, 0), Spot("final", 2, 0)


class _Shape(NamedTuple):
    sources: _Sources
    """Every match, after those that feed it."""
    winner_to: dict[Spot | None, Spot]
    loser_to: dict[Spot | None, Spot]
    entered_at: dict[tuple[Bracket, int], Spot]
    """The first match of each place in a bracket's draw."""


def slots(tournament: Tournament) -> list[Slot]:
    """List the slots bracket by bracket and round by round. There are none before the draw, or in other formats."""
    return list(by_spot(tournament).values())


@cached_on_state
def by_spot(tournament: Tournament) -> dict[Spot, Slot]:
    """Return the slots, with their players as the draws and results now say. A pairing of others is left out."""
    shape, found = _shape_of(tournament), dict[Spot, Slot]()

    def side(bracket: Bracket, source: Source, number: int) -> int | None:
        if source.spot is None:
            return tournament.draws[bracket][source.index_in_draw]
        feeder = found[source.spot]
        if source.kind != "again":
            return feeder.winner if source.kind == "winner" else feeder.loser
        if feeder.winner == PENDING:
            return PENDING
        return feeder.sides[number] if feeder.loser and feeder.loser == feeder.sides[0] else None

    consoled_at = _consoled_at(tournament, shape)
    for spot, sources in shape.sources.items():
        sides = side(spot.bracket, sources[0], 0), side(spot.bracket, sources[1], 1)
        pairing = tournament.by_round.get(spot[:2], {}).get(spot.position)
        if pairing and pairing.entrants != tuple(each for each in sides if each is not None):
            pairing = None
        loser_to = shape.loser_to.get(spot) or (consoled_at.get(pairing.id) if pairing else None)
        found[spot] = Slot(*spot, sides, pairing, sources, shape.winner_to.get(spot), loser_to)
    return found


def spot_of(pairing: Pairing) -> Spot:
    return Spot(pairing.bracket, pairing.round, pairing.position)


def first_spot(tournament: Tournament, bracket: Bracket, index: int) -> Spot:
    """Return the first match of whoever has place `index` in a bracket's draw."""
    return _shape_of(tournament).entered_at[bracket, index]


def pairings_from(tournament: Tournament, *spots: Spot | None) -> Iterator[Pairing]:
    """Yield the pairings at these spots, and all those that their winners and losers lead to."""
    found, to_visit, seen = by_spot(tournament), list(spots), set[Spot]()
    for spot in to_visit:
        if spot and spot not in seen:
            seen.add(spot)
            slot = found[spot]
            to_visit += slot.winner_to, slot.loser_to
            if slot.pairing:
                yield slot.pairing


def depth_of(size: int) -> int:
    """Return the rounds that it takes to find one winner among so many."""
    return max(1, size - 1).bit_length()


def places_for_round(depth: int, number: int) -> range:
    """Return the places in a progressive consolation's draw that take the losers of main round `number`."""
    return range(2**depth - 2 ** (depth - number + 1), 2**depth - 2 ** (depth - number))


def _consoled_at(tournament: Tournament, shape: _Shape) -> dict[int, Spot]:
    """Return where in the consolation each loser starts, by the id of the main pairing that sent them there."""
    if not (draw := tournament.draws.get("consolation")):
        return {}
    first = {entrant: shape.entered_at["consolation", index] for index, entrant in enumerate(draw) if entrant}
    sent: dict[int, int] = {}
    consoled = set[int]()
    for pairing in tournament.pairings.values():
        if pairing.bracket == "consolation":
            consoled.update(pairing.entrants)
        # After a re-entry a player may lose again, but goes into the consolation only once.
        elif pairing.contested and (loser := pairing.loser) and not (loser in consoled and loser in sent):
            sent[loser] = pairing.id
    return {id_: first[loser] for loser, id_ in sent.items() if loser in first}


def _shape_of(tournament: Tournament) -> _Shape:
    terms, draws = tournament.terms, tournament.draws
    if not (terms.eliminates and "main" in draws):
        return _Shape({}, {}, {}, {})
    return _shape(
        depth_of(len(draws["main"])),
        len(draws.get("consolation", ())),
        double=terms.format == "double_elimination",
        progressive=terms.consolation == "progressive",
    )


@cache
def _shape(depth: int, consolation_size: int, *, double: bool, progressive: bool) -> _Shape:
    sources = _single("main", depth)
    if double:
        sources |= _losers_and_finals(depth)
    elif consolation_size and progressive:
        sources |= _fed_by_rounds(
            "consolation", depth, depth - 1, lambda number, n: _drawn(places_for_round(depth, number)[n])
        )
    elif consolation_size:
        sources |= _single("consolation", depth_of(consolation_size))
    links = [(source, spot) for spot, pair in sources.items() for source in pair]
    return _Shape(
        sources,
        winner_to={source.spot: spot for source, spot in links if source.kind in ("winner", "again")},
        loser_to={source.spot: spot for source, spot in links if source.kind in ("loser", "again")},
        entered_at={(spot.bracket, source.index_in_draw): spot for source, spot in links if source.kind == "draw"},
    )


def _single(bracket: Bracket, depth: int) -> _Sources:
    """Build a bracket in which everyone starts in the first round."""
    sources = {Spot(bracket, 1, n): (_drawn(2 * n), _drawn(2 * n + 1)) for n in range(2 ** (depth - 1))}
    for number in range(2, depth + 1):
        sources |= _between_winners(bracket, number, 2 ** (depth - number))
    return sources


def _fed_by_rounds(bracket: Bracket, depth: int, last: int, entering: Callable[[int, int], Source]) -> _Sources:
    """Build a bracket for the losers of main rounds 1 to `last`. `entering` gives a round's nth loser.

    The first round's losers meet each other. Each later round's meet those who are left, and the winners then meet.
    """
    sources = {Spot(bracket, 1, n): (entering(1, 2 * n), entering(1, 2 * n + 1)) for n in range(2 ** (depth - 2))}
    for main_round in range(2, last + 1):
        number, matches = 2 * main_round - 2, 2 ** (depth - main_round)
        for n in range(matches):
            sources[Spot(bracket, number, n)] = _winner(bracket, number - 1, n), entering(main_round, n)
        sources |= _between_winners(bracket, number + 1, matches // 2)
    return sources


def _losers_and_finals(depth: int) -> _Sources:
    def loser(number: int, n: int) -> Source:
        # Every other round drops in upside down, which puts off a second meeting.
        return Source("loser", Spot("main", number, n if number % 2 else 2 ** (depth - number) - 1 - n))

    sources = _fed_by_rounds("losers", depth, depth, loser) if depth > 1 else {}
    challenger = _winner("losers", 2 * depth - 2, 0) if depth > 1 else loser(1, 0)
    again = Source("again", FIRST_FINAL)
    return sources | {FIRST_FINAL: (_winner("main", depth, 0), challenger), SECOND_FINAL: (again, again)}


def _between_winners(bracket: Bracket, number: int, matches: int) -> _Sources:
    return {
        Spot(bracket, number, n): (_winner(bracket, number - 1, 2 * n), _winner(bracket, number - 1, 2 * n + 1))
        for n in range(matches)
    }


def _winner(bracket: Bracket, number: int, position: int) -> Source:
    return Source("winner", Spot(bracket, number, position))


def _drawn(index: int) -> Source:
    return Source("draw", None, index)

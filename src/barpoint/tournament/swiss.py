"""Swiss rounds: nobody meets twice, and the sum of squared differences in wins is the least possible.

See `pairing.FormatRules` for the functions that every format has.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import Literal

from barpoint.errors import NotNow
from barpoint.messages import tr
from barpoint.tournament import look_ahead, swiss_matching
from barpoint.tournament.commands import Facts, Pairs, Tables
from barpoint.tournament.events import Drawn, Event, apply
from barpoint.tournament.look_ahead import Opponents
from barpoint.tournament.pairing import (
    Place,
    RankKey,
    any_begun,
    drawn,
    has_begun,
    paired,
    places_in,
    shuffled,
    unpaired,
    wins_of,
)
from barpoint.tournament.state import Pairing, Tournament, cached_on_state
from barpoint.tournament.swiss_matching import Field

MOST_ENTRANTS = 256
MOST_TO_LOOK_AHEAD = 12

EarlyEnd = Literal["too_few_left", "all_have_met", "no_fresh_round"]


def rounds(tournament: Tournament) -> int:
    on_time = (entrant for entrant in tournament.entrants.values() if not entrant.late)
    return tournament.terms.rounds or max(1, sum(1 for _ in on_time) - 1).bit_length()


def sure_rounds(entrant_count: int) -> int:
    """Return how many rounds can always be paired, if nobody comes late or leaves."""
    if entrant_count > MOST_TO_LOOK_AHEAD:
        return entrant_count // 2
    return max(0, entrant_count - 1 + entrant_count % 2)


def ended_early(tournament: Tournament) -> EarlyEnd | None:
    """Return why a Swiss finished before its last round, if it did."""
    if tournament.terms.format != "swiss" or tournament.status != "finished" or tournament.round >= rounds(tournament):
        return None
    remaining, met = tournament.remaining, _past_opponents(tournament)
    if len(remaining) < 2:
        return "too_few_left"
    all_met = all(another in met[one] for one, another in combinations(remaining, 2))
    return "all_have_met" if all_met else "no_fresh_round"


def advance(tournament: Tournament, facts: Facts) -> Event | None:
    """Pair the next round if it is due and neighbours can simply play each other. Otherwise `search` must do it."""
    if not is_due(tournament):
        return None
    if tournament.terms.draw == "rating" and not tournament.pairings:
        if "main" not in tournament.draws:
            return Drawn("main", tuple(drawn(tournament, facts)))
        return next_round(tournament, _seeded_round(tournament))
    pairs = swiss_matching.in_order(_field(tournament, facts.seed))
    if pairs and (ahead := _rounds_to_keep(tournament, tournament.round + 1)):
        left = look_ahead.without(_open_opponents(tournament), pairs)
        if not look_ahead.can_play(left, ahead, look_ahead.QUICK):
            return None
    return next_round(tournament, pairs) if pairs else None


def next_round(tournament: Tournament, pairs: Pairs) -> Event | None:
    return paired(tournament, places_in(tournament.round + 1, pairs))


def is_due(tournament: Tournament) -> bool:
    """Whether this is a Swiss tournament whose next round should be paired now."""
    running = tournament.terms.format == "swiss" and tournament.status == "running"
    return running and not tournament.undecided_by_id and not is_complete(tournament)


def is_complete(tournament: Tournament) -> bool:
    if tournament.undecided_by_id:
        return False
    return tournament.round >= rounds(tournament) or len(tournament.remaining) < 2


def rank_keys(tournament: Tournament) -> dict[int, RankKey]:
    """Rank by wins, and then by the sum of the wins of the opponents in decided matches (the Buchholz score)."""
    wins, tie_break = wins_of(tournament), dict.fromkeys(tournament.entrants, 0)
    for pairing in tournament.pairings.values():
        if pairing.outcome and pairing.orange:
            tie_break[pairing.white] += wins[pairing.orange]
            tie_break[pairing.orange] += wins[pairing.white]
    return {each: RankKey(wins[each], tie_break[each]) for each in tournament.entrants}


def dependents(tournament: Tournament, pairing: Pairing) -> Iterator[Pairing]:
    for number in range(pairing.round + 1, tournament.round + 1):
        yield from _pairings_in(tournament, number)


def awaited(tournament: Tournament, entrant: int) -> list[Pairing] | None:
    return tournament.undecided if tournament.round < rounds(tournament) else None


def still_to_pair(tournament: Tournament) -> set[int]:
    last = _pairings_in(tournament, rounds(tournament))
    return set(tournament.entrants).difference(*(pairing.entrants for pairing in last))


def has_room(tournament: Tournament, tables: Tables) -> bool:
    return tournament.round < rounds(tournament) or bool(_byes_in_play(tournament))


def admit(tournament: Tournament, entrant: int, tables: Tables) -> list[Event]:
    """Pair an entrant who is not in the round in play with someone who has its bye, if they have not met."""
    playing = any(entrant in pairing.entrants for pairing in _pairings_in(tournament, tournament.round))
    bye = None if playing else _bye_to_meet(tournament, entrant)
    return _instead(tournament, [bye], [(bye.white, entrant)]) if bye else []


def leave(tournament: Tournament, entrant: int, tables: Tables) -> list[Event]:
    """Take a leaver out of a match that has not begun. The opponent meets whoever has the bye, or else gets it."""
    for pairing in _pairings_in(tournament, tournament.round):
        if entrant not in pairing.entrants or has_begun(tournament, pairing, tables):
            continue
        if (opponent := pairing.opponent_of(entrant)) and not pairing.outcome:
            bye = _bye_to_meet(tournament, opponent)
            return _instead(tournament, [pairing, bye] if bye else [pairing], [(opponent, bye.white if bye else None)])
    return []


def has_begun_after(tournament: Tournament, number: int, tables: Tables) -> bool:
    """Whether a match of a round after `number` has begun. It is quick enough to ask for every pairing."""
    if number >= tournament.round:
        return False
    return number < _last_round_begun(tournament) or any(table.status != "waiting" for table in tables.values())


def swappable(tournament: Tournament, tables: Tables) -> dict[int, Pairing]:
    """Return the entrants who may be swapped, each with their pairing in the round in play."""
    return {
        entrant: pairing
        for pairing in _pairings_in(tournament, tournament.round)
        if not (has_begun(tournament, pairing, tables) or (pairing.outcome and pairing.orange))
        for entrant in pairing.entrants
        if not tournament.entrants[entrant].withdrawn
    }


def swap(tournament: Tournament, one: int, another: int, tables: Tables) -> list[Event]:
    """Exchange two swappable entrants, or raise NotNow if that repeats a match or costs a later round."""
    found, exchanged = swappable(tournament, tables), {one: another, another: one}
    old = [found[one], found[another]]
    if old[0] is old[1]:
        return []
    pairs = [
        (exchanged.get(each.white, each.white), each.orange and exchanged.get(each.orange, each.orange)) for each in old
    ]
    met = _past_opponents(tournament)
    if any(orange in met[white] for white, orange in pairs):
        raise NotNow("already_met", tr("That swap would pair two players who have already met."))
    events = _instead(tournament, old, pairs)
    if _can_finish(tournament) and not _can_finish(apply(apply(tournament, events[0]), events[1])):
        raise NotNow("costs_a_round", tr("After that swap the remaining rounds could not all be paired."))
    return events


def search(tournament: Tournament, seed: bytes) -> Pairs | None:
    """Find the best pairs for the next round, or None if a repeat cannot be avoided. It can take seconds."""
    field = _field(tournament, seed)
    if len(field.order) <= MOST_TO_LOOK_AHEAD:
        ahead = _rounds_to_keep(tournament, tournament.round + 1)
        return look_ahead.best_round(_open_opponents(tournament, field.order), field.wins, ahead)
    return swiss_matching.best_round(field)


def _pairings_in(tournament: Tournament, number: int) -> Collection[Pairing]:
    return tournament.by_round.get(("main", number), {}).values()


@cached_on_state
def _last_round_begun(tournament: Tournament) -> int:
    """Return the latest round with a result or a started match, leaving aside what is happening at tables."""
    latest_first = range(tournament.round, 0, -1)
    return next((n for n in latest_first if any_begun(tournament, _pairings_in(tournament, n), {})), 0)


def _byes_in_play(tournament: Tournament) -> list[Pairing]:
    byes = (pairing for pairing in _pairings_in(tournament, tournament.round) if pairing.orange is None)
    return [bye for bye in byes if not tournament.entrants[bye.white].withdrawn]


def _bye_to_meet(tournament: Tournament, entrant: int) -> Pairing | None:
    met = _past_opponents(tournament)[entrant]
    return next((bye for bye in _byes_in_play(tournament) if bye.white not in met), None)


def _instead(tournament: Tournament, old: Sequence[Pairing], pairs: Pairs) -> list[Event]:
    """Return the events that replace pairings of one round by new pairs, in the same positions."""
    removal = unpaired(old)
    assert removal
    places = (Place("main", each.round, each.position, *pair) for each, pair in zip(old, pairs, strict=False))
    return [event for event in (removal, paired(apply(tournament, removal), places)) if event]


def _seeded_round(tournament: Tournament) -> Pairs:
    """Pair the first round by rating: the top half meets the bottom half in order, and the top seed has any bye."""
    seeds = [each for each in tournament.draws["main"] if each and not tournament.entrants[each].withdrawn]
    bye = [(seeds.pop(0), None)] if len(seeds) % 2 else []
    half = len(seeds) // 2
    return [*zip(seeds[:half], seeds[half:], strict=True), *bye]


def _rounds_to_keep(tournament: Tournament, number: int) -> int:
    """Return how many rounds after round `number` the pairing must keep possible. A large field keeps none."""
    count = len(tournament.remaining)
    return min(rounds(tournament) - number, count) if count <= MOST_TO_LOOK_AHEAD else 0


def _can_finish(tournament: Tournament) -> bool:
    """Whether the rounds that the pairing should keep possible, or as many as anyone has opponents for, still are."""
    if not (ahead := _rounds_to_keep(tournament, tournament.round)):
        return True
    left = _open_opponents(tournament)
    return look_ahead.can_play(left, min(ahead, max(map(len, left.values()))))


def _open_opponents(tournament: Tournament, order: Sequence[int] = ()) -> Opponents:
    """Return whom each remaining entrant may still meet. In an odd field, those with the fewest byes may have one."""
    order, met, byes = order or tournament.remaining, _past_opponents(tournament), _bye_counts(tournament)
    found = {one: [each for each in order if each != one and each not in met[one]] for one in order}
    if len(order) % 2:
        fewest = min(byes[each] for each in order)
        found[look_ahead.BYE] = [each for each in order if byes[each] == fewest]
        for each in found[look_ahead.BYE]:
            found[each].append(look_ahead.BYE)
    return found


def _bye_counts(tournament: Tournament) -> Counter[int]:
    return Counter(pairing.white for pairing in tournament.pairings.values() if pairing.orange is None)


def _field(tournament: Tournament, seed: bytes) -> Field:
    wins = wins_of(tournament)
    order = sorted(shuffled(tournament.remaining, b"%d %b" % (tournament.round, seed)), key=lambda each: -wins[each])
    byes = _bye_counts(tournament)
    least = min((byes[each], wins[each]) for each in order)
    due_a_bye = [each for each in order if (byes[each], wins[each]) == least] if len(order) % 2 else []
    return Field(order, wins, _past_opponents(tournament), due_a_bye)


def _past_opponents(tournament: Tournament) -> defaultdict[int, set[int]]:
    met: defaultdict[int, set[int]] = defaultdict(set)
    for pairing in tournament.pairings.values():
        if pairing.orange:
            met[pairing.white].add(pairing.orange)
            met[pairing.orange].add(pairing.white)
    return met

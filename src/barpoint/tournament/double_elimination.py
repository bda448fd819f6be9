"""Double elimination: a second loss puts a player out. See `pairing.FormatRules` for the functions.

`brackets` builds its losers' bracket and its two finals.
"""

from barpoint.tournament import elimination
from barpoint.tournament.brackets import FIRST_FINAL, SECOND_FINAL, by_spot
from barpoint.tournament.pairing import RankKey
from barpoint.tournament.state import Tournament

MOST_ENTRANTS = elimination.MOST_ENTRANTS
rounds = elimination.rounds
is_complete = elimination.is_complete
dependents = elimination.dependents
awaited = elimination.awaited
still_to_pair = elimination.still_to_pair
has_room = elimination.has_room
admit = elimination.admit
advance = elimination.advance


def rank_keys(tournament: Tournament) -> dict[int, RankKey]:
    """Rank by the round of the losers' bracket in which one went out, or would by losing every match from now on.

    The final counts as the round after its last, and the title as the round after that.
    """
    final = 2 * rounds(tournament) - 1
    reached, found = dict.fromkeys(tournament.entrants, 1), by_spot(tournament)
    for slot in found.values():
        number = {"main": 2 * slot.round - 2, "losers": slot.round, "final": final}[slot.bracket]
        for entrant in filter(None, slot.sides):
            reached[entrant] = max(reached[entrant], number)
    if found:
        last = found[FIRST_FINAL if found[SECOND_FINAL].sides == (None, None) else SECOND_FINAL]
        if last.winner:
            reached[last.winner] = final + 1
    return {entrant: RankKey(number) for entrant, number in reached.items()}

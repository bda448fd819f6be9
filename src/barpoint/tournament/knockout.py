"""The knockout format, with its optional consolation. See `pairing.FormatRules` for the functions."""

from barpoint.tournament import consolation, elimination
from barpoint.tournament.brackets import slots
from barpoint.tournament.commands import Facts
from barpoint.tournament.events import Event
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


def advance(tournament: Tournament, facts: Facts) -> Event | None:
    return (
        elimination.advance(tournament, facts)
        or consolation.update(tournament, facts.tables)
        or elimination.pair_those_ready(tournament, "consolation")
    )


def rank_keys(tournament: Tournament) -> dict[int, RankKey]:
    """Rank by the latest round won in the main bracket, in the better entry of someone who entered again."""
    won = dict.fromkeys(tournament.entrants, 0)
    for pairing in tournament.pairings.values():
        if pairing.bracket == "main" and pairing.winner:
            won[pairing.winner] = max(won[pairing.winner], pairing.round)
    return {entrant: RankKey(number) for entrant, number in won.items()}


def consolation_winner(tournament: Tournament) -> int | None:
    """Return who won the consolation, if it is over and they had more than byes in it."""
    if "consolation" not in tournament.draws or not (winner := slots(tournament)[-1].winner):
        return None
    outcomes = (each.outcome for each in tournament.pairings.values() if each.bracket == "consolation")
    return winner if any(each and each.winner == winner and each.how != "bye" for each in outcomes) else None

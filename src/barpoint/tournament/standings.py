"""Ranks and prizes."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from barpoint.tournament.formats import rules_of
from barpoint.tournament.pairing import wins_of
from barpoint.tournament.state import Tournament, cached_on_state


class Standing(NamedTuple):
    rank: int
    entrant: int
    wins: int
    losses: int
    tie_break: int | None
    placed: bool
    """Whether they can have a prize, a trophy or a place on the podium."""


@cached_on_state
def standings(tournament: Tournament) -> list[Standing]:
    """Return the standings by rank, and within a rank in the order of entry. The unplaced come last."""
    rank_keys, wins = rules_of(tournament).rank_keys(tournament), wins_of(tournament)
    losses = Counter(
        entrant
        for pairing in tournament.pairings.values()
        if pairing.outcome
        for entrant in pairing.entrants
        if entrant != pairing.outcome.winner
    )
    if tournament.status != "finished":
        last = without_place = unplaced(tournament)
    elif tournament.unplaced is not None:
        last = without_place = set(tournament.unplaced)
    else:  # 0.2.0 finished it: the withdrawn kept their ranks, and won nothing
        last, without_place = set(), set(tournament.entrants).difference(tournament.remaining)
    keys = {entrant: (entrant not in last, rank_key) for entrant, rank_key in rank_keys.items()}
    rows: list[Standing] = []
    for (_, rank_key), level in groupby(sorted(keys, key=keys.__getitem__, reverse=True), keys.__getitem__):
        rank = len(rows) + 1
        rows += [Standing(rank, n, wins[n], losses[n], rank_key.tie_break, n not in without_place) for n in level]
    return rows


def unplaced(tournament: Tournament) -> set[int]:
    """Return those who withdrew with a match for the ranks still due, and those who never came to one."""
    found = never_came(tournament)
    if withdrawn := set(tournament.entrants).difference(tournament.remaining):
        found |= withdrawn & rules_of(tournament).still_to_pair(tournament)
        for pairing in tournament.pairings.values():
            if pairing.bracket != "consolation":
                left = withdrawn.intersection(pairing.entrants)
                found.update(each for each in left if tournament.entrants[each].forfeited(pairing))
    return found


def never_came(tournament: Tournament) -> set[int]:
    """Return those who were waited for in vain, came to no match, and have none open."""
    missed, came = set[int](), set[int]()
    for pairing in tournament.pairings.values():
        if pairing.outcome is None or pairing.contested:
            came.update(pairing.entrants)
        elif not pairing.outcome.automatic:
            for entrant in pairing.entrants:
                (came if entrant == pairing.winner else missed).add(entrant)
    return missed - came


def prizes(tournament: Tournament) -> dict[int, int]:
    """Share out the whole pot as tokens by entrant. Tied entrants split their prizes, and the unplaced get none."""
    eligible = [row for row in standings(tournament) if row.placed]
    if not (eligible and tournament.pot):
        return {}
    percentages = tournament.terms.prizes[: len(eligible)]
    paid: dict[int, int] = {}
    for _, level in groupby(eligible, lambda row: row.rank):
        sharing = [row.entrant for row in level]
        theirs = sum(percentages[len(paid) : len(paid) + len(sharing)])
        paid |= dict.fromkeys(sharing, tournament.pot * theirs // (sum(percentages) * len(sharing)))
    paid[eligible[0].entrant] += tournament.pot - sum(paid.values())
    return {entrant: tokens for entrant, tokens in paid.items() if tokens}

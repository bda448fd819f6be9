"""Ranks and prizes."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from barpoint.tournament.formats import rules_of
from barpoint.tournament.pairing import wins_of
from barpoint.tournament.state import Tournament


class Standing(NamedTuple):
    rank: int
    entrant: int
    wins: int
    losses: int
    tie_break: int | None


def standings(tournament: Tournament) -> list[Standing]:
    """Return the standings by rank, and within a rank in the order of entry."""
    merits, wins = rules_of(tournament).merits(tournament), wins_of(tournament)
    decided = Counter(each for pairing in tournament.pairings.values() if pairing.outcome for each in pairing.entrants)
    rows: list[Standing] = []
    for merit, level in groupby(sorted(merits, key=merits.__getitem__, reverse=True), merits.__getitem__):
        rank = len(rows) + 1
        rows += [Standing(rank, each, wins[each], decided[each] - wins[each], merit.tie_break) for each in level]
    return rows


def prizes(tournament: Tournament) -> dict[int, int]:
    """Share out the whole pot as tokens by entrant. Tied entrants split their prizes; those who withdrew get none."""
    eligible = [row for row in standings(tournament) if not tournament.entrants[row.entrant].withdrawn]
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

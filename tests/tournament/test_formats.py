"""Whole tournaments with random results, no-shows, withdrawals, rulings and corrections."""

import random
from collections import Counter
from contextlib import suppress
from itertools import combinations

import pytest

from barpoint.errors import NotNow
from barpoint.tournament import swiss
from barpoint.tournament.commands import SetResult, Withdraw
from barpoint.tournament.events import Finished, Paired, apply
from barpoint.tournament.pairing import wins_of
from barpoint.tournament.standings import standings
from tests.tournament.field import Field

PACES = [{}, {"turn_days": 2, "turn_seconds": None}]
PRIZES = [(100,), (70, 30), (50, 30, 20), (40, 25, 15, 10, 5, 5)]


def play_at_random(field, rng, trouble=0.3):
    for _ in range(2000):
        if field.now.status != "running":
            return field.now
        pairing = rng.choice(field.now.undecided)
        match rng.choice(["begin", "no-show", "withdraw", "rule", "correct"]) if rng.random() < trouble else "play":
            case "play":
                field.play(pairing, rng.choice(pairing.entrants))
            case "begin":
                field.show(pairing)
            case "no-show" if field.tables[pairing.id].status == "waiting":
                field.show(pairing, rng.choice([(), ("white",), ("orange",)]))
                field.run_out(pairing)
            case "withdraw":
                field.do(Withdraw(rng.choice(field.now.remaining)))
            case "rule":
                field.do(SetResult(pairing.id, rng.choice(pairing.entrants)))
            case "correct":
                earlier = rng.choice(list(field.now.pairings.values()))
                with suppress(NotNow):
                    field.do(SetResult(earlier.id, rng.choice(earlier.entrants)))
    raise AssertionError("it does not end")


def finished(counts, **terms):
    """Checks what holds of every format."""
    for count in counts:
        for number, pace in enumerate(PACES):
            rng = random.Random(f"{terms} {count} {number}")
            field = Field(count, count, fee=rng.randint(1, 99), prizes=rng.choice(PRIZES), **terms, **pace)
            tournament = play_at_random(field, rng)
            assert tournament.status == "finished"
            assert not tournament.undecided
            assert sum(tournament.prizes.values()) == (tournament.pot if tournament.remaining else 0)
            assert tournament.prizes.keys() <= set(tournament.remaining)
            paid = [
                tournament.prizes.get(row.entrant, 0)
                for row in standings(tournament)
                if row.entrant in tournament.remaining
            ]
            assert paid == sorted(paid, reverse=True)
            for pairings in tournament.by_round.values():
                assert set(Counter(e for each in pairings.values() for e in each.entrants).values()) == {1}
            yield tournament


def check_ranks(tournament, merit):
    merits = {entrant: merit(entrant) for entrant in tournament.entrants}
    assert {row.entrant: row.rank for row in standings(tournament)} == {
        entrant: 1 + sum(other > own for other in merits.values()) for entrant, own in merits.items()
    }


def played_by(tournament, entrant, bracket="main"):
    found = (each for each in tournament.pairings.values() if entrant in each.entrants and each.bracket == bracket)
    return sorted(found, key=lambda each: each.round)


@pytest.mark.parametrize("consolation", [False, True])
def test_a_knockout(consolation):
    for t in finished(range(2, 41), format="knockout", consolation=consolation):
        for bracket, draw in t.draws.items():
            drawn = [entrant for entrant in draw if entrant]
            assert len(draw) // 2 < len(drawn) <= len(draw) == 2 ** (len(draw) - 1).bit_length()
            byes = [each for each in t.pairings.values() if each.bracket == bracket and each.outcome.how == "bye"]
            assert [each.round for each in byes] == [1] * (len(draw) - len(drawn))
            for entrant in drawn:
                *won, last = run = played_by(t, entrant, bracket)
                assert [each.round for each in run] == list(range(1, len(run) + 1))
                assert all(each.winner == entrant for each in won)
                assert last.winner != entrant or 2**last.round == len(draw)
        check_ranks(t, lambda entrant, t=t: sum(each.winner == entrant for each in played_by(t, entrant)))
        first = {e: next((each for each in played_by(t, e) if each.contested), None) for e in t.entrants}
        losers = {entrant for entrant, each in first.items() if each and each.winner != entrant}
        consoled, staying = set(t.draws.get("consolation", ())) - {None}, losers & set(t.remaining)
        assert consoled <= losers
        assert staying <= consoled if consolation and len(staying) > 1 else consolation or not consoled


def test_a_round_robin():
    for t in finished([*range(2, 14), 21, 32], format="round_robin"):
        assert sorted(tuple(sorted(each.entrants)) for each in t.pairings.values()) == list(combinations(t.entrants, 2))
        wins = Counter(each.winner for each in t.pairings.values())

        def merit(entrant, t=t, wins=wins):
            beaten = [each.opponent_of(entrant) for each in played_by(t, entrant) if each.winner == entrant]
            return len(beaten), sum(wins[other] == len(beaten) for other in beaten)

        check_ranks(t, merit)


def test_a_swiss():
    for t in finished(range(2, 41), format="swiss"):
        meetings = [frozenset(each.entrants) for each in t.pairings.values() if each.orange]
        assert len(meetings) == len(set(meetings))
        assert t.round == (len(t.entrants) - 1).bit_length() or cheapest_round(t) is None
        wins = Counter(each.winner for each in t.pairings.values())
        check_ranks(
            t,
            lambda e, t=t, wins=wins: (
                wins[e],
                sum(wins[each.opponent_of(e)] for each in played_by(t, e) if each.orange),
            ),
        )


def may_have_the_bye(t):
    wins, had = wins_of(t), Counter(each.white for each in t.pairings.values() if each.orange is None)
    due = [entrant for entrant in t.remaining if had[entrant] == min(had[each] for each in t.remaining)]
    return [entrant for entrant in due if wins[entrant] == min(wins[each] for each in due)]


def cheapest_round(t):
    """By brute force. None if there is no round."""
    wins, met = wins_of(t), {frozenset(each.entrants) for each in t.pairings.values()}

    def costs(left):
        if not left:
            yield 0
        for other in left[1:]:
            if {left[0], other} not in met:
                rest = [entrant for entrant in left[1:] if entrant != other]
                yield from ((wins[left[0]] - wins[other]) ** 2 + cost for cost in costs(rest))

    if len(t.remaining) < 2:
        return None
    byes = may_have_the_bye(t) if len(t.remaining) % 2 else [None]
    return min((cost for bye in byes for cost in costs([e for e in t.remaining if e != bye])), default=None)


@pytest.mark.parametrize("count", range(2, 11))
def test_swiss_rounds_are_as_good_as_brute_force_finds(count):
    compared = []

    def compare(t, pairs):
        wins = wins_of(t)
        assert sorted(entrant for pair in pairs for entrant in pair if entrant) == t.remaining
        assert all(white in may_have_the_bye(t) for white, orange in pairs if orange is None)
        assert sum((wins[white] - wins[orange]) ** 2 for white, orange in pairs if orange) == cheapest_round(t)
        compared.append(t.round)

    def watch(t, events):
        for event in events:
            if isinstance(event, Paired):
                compare(t, [(each.white, each.orange) for each in event.pairings])
                compare(t, swiss.search(t, b"another draw"))
            if isinstance(event, Finished):
                assert cheapest_round(t) is None
            t = apply(t, event)

    for seed in range(8):
        play_at_random(Field(count, seed, watch, format="swiss", rounds=32), random.Random(seed), trouble=seed / 40)
    assert max(compared) >= count - 3


@pytest.mark.parametrize("count", [40, 41, 43])
def test_searching_only_the_ends_of_a_field_is_as_good_as_searching_it_all(count, monkeypatch):
    monkeypatch.setattr(swiss, "_END_SIZES", (2, 4, 8))
    rng, field, by_ends = random.Random(count), Field(count, format="swiss", rounds=16), []

    def cost(t, pairs):
        wins, met = wins_of(t), {frozenset(each.entrants) for each in t.pairings.values()}
        assert sorted(entrant for pair in pairs for entrant in pair if entrant) == t.remaining
        assert all(frozenset(pair) not in met if pair[1] else pair[0] in may_have_the_bye(t) for pair in pairs)
        return sum((wins[white] - wins[orange]) ** 2 for white, orange in pairs if orange)

    while not (t := field.now).over:
        pairing = t.undecided[0]
        if len(t.undecided) == count // 2:
            drawn = swiss._field(t, b"")
            least = cost(t, swiss._matching(drawn, drawn.order, drawn.order))
            assert cost(t, swiss.search(t, b"")) == least
            by_ends.append(swiss._from_the_ends(drawn, 8) and not swiss._in_order(drawn))
        field.play(pairing, rng.choice(pairing.entrants))
    assert any(by_ends)


@pytest.mark.parametrize(
    ("count", "prizes", "withdrawn", "paid"),
    [
        (4, (50, 30, 20), False, [16, 8, 2, 2]),
        (2, (50, 30, 20), False, [9, 5]),
        (4, (70, 30), True, [20, 4, 4, 0]),
        (4, (100,), False, [28, 0, 0, 0]),
    ],
)
def test_prizes_are_shared_scaled_and_pass_over_the_withdrawn(count, prizes, withdrawn, paid):
    field = Field(count, format="knockout", fee=7, prizes=prizes)
    while len(field.now.undecided) > 1 or field.now.round < count // 2:
        field.play(pairing := field.now.undecided[0], pairing.white)
    (final,) = field.now.undecided
    field.do(Withdraw(final.white)) if withdrawn else field.play(final, final.white)
    assert sorted((field.now.prizes.get(entrant, 0) for entrant in field.now.entrants), reverse=True) == sorted(
        paid, reverse=True
    )

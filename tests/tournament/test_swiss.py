"""Swiss rounds: how good they are, how many there are, and what comings, goings and corrections do to them."""

import random
import sys
from collections import Counter

import pytest

from barpoint.tournament import swiss, swiss_matching
from barpoint.tournament.commands import ClearResult, Enter, Facts, MarkStarted, Reinstate, SetResult, Swap, Withdraw
from barpoint.tournament.decide import decide
from barpoint.tournament.events import Paired, apply, next_state
from barpoint.tournament.pairing import wins_of
from barpoint.tournament.standings import standings
from tests.tournament.evening import play_at_random
from tests.tournament.field import Field, refused


def seeded(count, **terms):
    return Field.seeded(count, "swiss", **terms)


def byes(field):
    return [each.white for each in field.now.by_round["main", field.now.round].values() if each.orange is None]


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
def test_rounds_are_as_good_as_brute_force_finds_when_no_later_one_is_at_risk(count):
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
            t = apply(t, event)

    for seed in range(8):
        field = Field(count, seed, watch, format="swiss", venue="board", rounds=count // 2)
        play_at_random(field, random.Random(seed), trouble=0)
    assert max(compared) == count // 2 - 1


@pytest.mark.parametrize("count", [40, 41, 43])
def test_searching_only_the_ends_of_a_field_is_as_good_as_searching_it_all(count, monkeypatch):
    monkeypatch.setattr(swiss_matching, "_END_SIZES", (2, 4, 8))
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
            least = cost(t, swiss_matching._matching(drawn, drawn.order, drawn.order))
            assert cost(t, swiss.search(t, b"")) == least
            by_ends.append(swiss_matching._from_the_ends(drawn, 8) and not swiss_matching.in_order(drawn))
        field.play(pairing, rng.choice(pairing.entrants))
    assert any(by_ends)


@pytest.mark.parametrize("count", range(2, 15))
def test_every_promised_round_is_played(count):
    most = swiss.sure_rounds(count)
    assert most == (count // 2 if count > 12 else count - 1 + count % 2)
    for seed in range(12 if count < 9 else 2):
        rounds = max(1, most - seed % 3)
        field = Field(count, seed, format="swiss", venue="board", rounds=rounds)
        t = play_at_random(field, random.Random(seed), trouble=0.1, kinds=["swap"])
        assert (t.round, swiss.ended_early(t)) == (rounds, None)


def test_it_says_why_it_ended_early():
    assert swiss.ended_early(seeded(4, rounds=5).play_out()) == "all_have_met"
    field = seeded(2, rounds=2)
    field.do(Withdraw(2))
    assert swiss.ended_early(field.now) == "too_few_left"
    field = seeded(4, rounds=5)
    while field.now.round < 3:
        field.win(min(field.now.undecided[0].entrants))
    field.do(Enter((5,)))
    field.do(Withdraw(4))
    assert swiss.ended_early(field.play_out()) == "no_fresh_round"


def test_a_seeded_first_round_pairs_the_top_half_with_the_bottom():
    field = seeded(7)
    assert (field.ready(), byes(field)) == ([{2, 5}, {3, 6}, {4, 7}], [1])


def test_a_leavers_opponent_meets_whoever_has_the_bye():
    field = seeded(5)
    field.do(Withdraw(4))
    assert (field.ready(), byes(field)) == ([{3, 5}, {1, 2}], [])


def test_a_leavers_opponent_gets_the_bye_until_the_leaver_is_back():
    field = seeded(4)
    field.do(Withdraw(3))
    assert (field.ready(), byes(field)) == ([{2, 4}], [1])
    field.do(Reinstate(3))
    assert (field.ready(), byes(field)) == ([{2, 4}, {1, 3}], [])


def test_leaving_a_match_that_has_begun_loses_it():
    field = seeded(5)
    field.do(MarkStarted(match := field.match_of(4).id))
    field.do(Withdraw(4))
    assert (field.now.pairings[match].winner, byes(field)) == (2, [1])


def test_a_latecomer_takes_on_the_bye_or_else_joins_the_next_round():
    field = seeded(3)
    field.do(Enter((4, 5)))
    assert field.ready() == [{2, 3}, {1, 4}]
    field.win(1, 2)
    assert any(5 in each.entrants for each in field.now.by_round["main", 2].values())
    assert swiss.rounds(field.now) == 2
    field.do(Enter((6,)))
    refused(field, Enter((7,)), "no_room")


def test_the_tie_break_counts_only_decided_matches():
    field = seeded(4)
    field.win(1, 2)
    assert {1, 2} in field.ready()
    assert {row.entrant: row.tie_break for row in standings(field.now)} == {1: 0, 2: 0, 3: 1, 4: 1}


def test_a_correction_leaves_the_round_in_play_unless_asked():
    field = seeded(4)
    first = field.win(2, 1)
    in_play = field.now.undecided
    field.do(SetResult(first, 3))
    assert field.now.undecided == in_play
    field.do(SetResult(first, 3, pair_again=True))
    assert field.ready() == [{2, 3}, {1, 4}]
    field.win(2)
    refused(field, SetResult(first, 1, pair_again=True), "too_late")
    field.do(SetResult(first, 1))
    assert field.ready() == [{1, 4}]


def test_clearing_a_rounds_last_result_takes_back_the_next_round_until_it_begins():
    field = seeded(4)
    field.do(ClearResult(field.win(1, 2)))
    assert (field.now.round, field.ready()) == (1, [{2, 4}])
    last = field.win(4)
    field.win(1)
    refused(field, ClearResult(last), "too_late")


def test_a_swap_cannot_repeat_a_match():
    field = seeded(4)
    field.do(Swap(2, 3))
    assert field.ready() == [{3, 4}, {1, 2}]
    field.win(1, 3)
    refused(field, Swap(2, 3), "already_met")


def test_a_result_runs_the_same_code_in_a_field_of_256_as_in_one_of_26():
    def lines_run(count):
        field, lines = Field(count, format="swiss", venue="board"), []
        field.win(field.now.undecided[0].white)
        pairing = field.now.undecided[0]

        def trace(frame, event, arg):
            lines.append(event)
            return trace

        previous = sys.gettrace()
        sys.settrace(trace)
        try:
            next_state(field.now, decide(field.now, SetResult(pairing.id, pairing.white), Facts(1, b"", {})))
        finally:
            sys.settrace(previous)
        return len(lines)

    assert lines_run(256) <= lines_run(26)

"""Whole tournaments of every format, with everything going wrong at random, against their rules stated afresh."""

import random
from collections import Counter
from functools import reduce
from itertools import combinations

from msgspec import json

from barpoint.tournament import events as e
from barpoint.tournament.progress import situation
from barpoint.tournament.standings import standings
from barpoint.tournament.state import Tournament
from tests.tournament.evening import play_at_random
from tests.tournament.field import Field

SLOW = {"turn_days": 2, "turn_seconds": None}
PACES = [{"venue": "board"}, {}, {"venue": "board"}, SLOW]
PRIZES = [(100,), (70, 30), (50, 30, 20), (40, 25, 15, 10, 5, 5)]


def finished(counts, kinds=None, **terms):
    """Yield finished tournaments, having checked what holds of every format."""
    for count in counts:
        for pace in PACES if count <= 5 else [PACES[count % len(PACES)]]:
            rng, log = random.Random(f"{terms} {count} {pace}"), []
            options = {
                "fee": rng.randint(1, 99),
                "prizes": rng.choice(PRIZES),
                "draw": rng.choice(["random", "rating"]),
            }
            if terms["format"] in ("knockout", "double_elimination") and rng.random() < 0.3:
                options["bracket_size"] = 256
            field = Field(count, count, lambda t, events, log=log: log.append((t, events)), **options, **terms, **pace)
            t = play_at_random(field, rng, kinds=kinds, after_each=lambda f, rng=rng: check_while_running(f.now, rng))
            check_history(log, t)
            check_pay(t)
            yield t


def check_while_running(t, rng):
    if t.terms.format != "round_robin" or t.terms.live:
        assert set(Counter(each for pairing in t.undecided for each in pairing.entrants).values()) <= {1}
        boards = [pairing.board for pairing in t.undecided if not t.terms.online]
        assert None not in boards
        assert len(set(boards)) == len(boards)
    assert not any(t.entrants[each].withdrawn for pairing in t.undecided for each in pairing.entrants)
    step, pairings, why = situation(t, rng.choice(list(t.entrants)))
    assert bool(pairings) == (step != "done")
    assert why or step != "done"


def check_history(log, t):
    """No match that was played or started is ever undone, and the stored events give the stored state."""
    for before, events in log:
        for event in events:
            for id_ in event.pairings if isinstance(event, e.Unpaired) else ():
                gone = before.pairings.get(id_)
                assert not (gone and t.terms.format != "round_robin" and (gone.contested or gone.started))
    stored = json.decode(json.encode([events for _, events in log]), type=list[list[e.Event]])
    assert reduce(e.next_state, stored, log[0][0]) == json.decode(json.encode(t), type=Tournament) == t


def check_pay(t):
    assert t.status == "finished"
    assert not t.undecided
    rows = standings(t)
    placed = [row.entrant for row in rows if row.placed]
    assert t.pot == t.terms.fee * sum(each.entries for each in t.entrants.values())
    assert sum(t.prizes.values()) == (t.pot if placed else 0)
    assert t.prizes.keys() <= set(placed)
    assert [row.placed for row in rows] == sorted((row.placed for row in rows), reverse=True)
    paid = [t.prizes.get(row.entrant, 0) for row in rows]
    assert paid == sorted(paid, reverse=True)
    for row in rows:
        entrant, own = t.entrants[row.entrant], played_by(t, row.entrant)
        forfeits = [each for each in own if each.winner != row.entrant and not each.contested]
        if not entrant.withdrawn and not forfeits:
            assert row.placed
        if not any(each.contested or each.winner == row.entrant for each in own) and entrant.withdrawn:
            assert not row.placed


def check_ranks(t, rank_key):
    placed = {row.entrant: row.placed for row in standings(t)}
    rank_keys = {entrant: (placed[entrant], rank_key(entrant)) for entrant in t.entrants}
    assert {row.entrant: row.rank for row in standings(t)} == {
        entrant: 1 + sum(other > own for other in rank_keys.values()) for entrant, own in rank_keys.items()
    }


def played_by(t, entrant, *brackets):
    found = (each for each in t.pairings.values() if entrant in each.entrants)
    return [each for each in found if not brackets or each.bracket in brackets]


def runs_of(t, entrant, *brackets):
    """The entrant's pairings, in one list for each time that they started in the first round."""
    runs = []
    for each in played_by(t, entrant, *brackets):
        runs.append([each]) if (each.bracket, each.round) == ("main", 1) else runs[-1].append(each)
    return runs


def check_knocked_out(run, entrant, last_round):
    """They won every match but perhaps the last, in rounds that follow each other."""
    *won, last = run
    assert [each.round for each in run] == list(range(run[0].round, last.round + 1))
    assert all(each.winner == entrant for each in won)
    assert last.winner != entrant or last.round == last_round


def check_main_bracket(t):
    size = len(t.draws["main"])
    assert size.bit_count() == 1
    assert size <= 2 * len(t.entrants)
    for entrant in t.entrants.values():
        runs = runs_of(t, entrant.id, "main")
        assert 1 <= len(runs) <= entrant.entries
        for run in runs:
            check_knocked_out(run, entrant.id, size.bit_length() - 1)
    assert all(each.round == 1 for each in t.pairings.values() if each.bracket == "main" and each.outcome.how == "bye")


def check_knockout(t):
    check_main_bracket(t)
    check_ranks(t, lambda n: max(sum(each.winner == n for each in run) for run in runs_of(t, n, "main")))
    consoled = [entrant for entrant in t.draws.get("consolation", ()) if entrant is not None]
    assert len(consoled) == len(set(consoled)) != 1
    final = max((each.round for each in t.pairings.values() if each.bracket == "consolation"), default=0)
    for entrant in consoled:
        check_knocked_out(played_by(t, entrant, "consolation"), entrant, final)
    return set(consoled)


def first_losers(t):
    firsts = ((n, next((p for p in run if p.contested), None)) for n in t.entrants for run in runs_of(t, n, "main"))
    return {entrant for entrant, first in firsts if first and first.winner != entrant}


def losers_before_the_final(t):
    final = len(t.draws["main"]).bit_length() - 1
    main = (each for each in t.pairings.values() if each.bracket == "main")
    return {each.loser: each.round for each in main if each.contested and each.round < final}


WITHOUT_RETURNS = ["withdraw", "swap", "late", "begin"]


def test_a_knockout():
    for t in finished(range(2, 41), format="knockout"):
        assert not check_knockout(t)


def test_a_consolation_takes_only_those_who_lose_their_first_match():
    for t in finished(range(2, 41), format="knockout", consolation=True):
        assert check_knockout(t) <= first_losers(t)


def test_a_consolation_takes_all_who_lose_their_first_match_and_stay():
    for t in finished(range(2, 41, 3), WITHOUT_RETURNS, format="knockout", consolation=True):
        staying = first_losers(t) & set(t.remaining)
        assert len(staying) < 2 or staying <= check_knockout(t)


def test_a_progressive_consolation_takes_only_losers_before_the_final():
    for t in finished(range(2, 41), format="knockout", consolation="progressive"):
        assert check_knockout(t) <= losers_before_the_final(t).keys()


def test_a_progressive_consolation_takes_each_rounds_losers_later_than_the_lasts():
    for t in finished(range(2, 41, 3), WITHOUT_RETURNS, format="knockout", consolation="progressive"):
        lost_in, consoled = losers_before_the_final(t), check_knockout(t)
        staying = lost_in.keys() & set(t.remaining)
        # Each latecomer adds a match, for whose loser the consolation may have gone too far.
        assert len(staying) < 2 or len(staying - consoled) <= sum(each.late for each in t.entrants.values())
        entered = {n: played_by(t, n, "consolation")[0].round for n in consoled}
        assert all(entered[a] < entered[b] for a in consoled for b in consoled if lost_in[a] < lost_in[b])


def test_a_double_elimination():
    for t in finished(range(2, 41), format="double_elimination"):
        check_main_bracket(t)
        finals = [each for each in t.pairings.values() if each.bracket == "final"]
        champion, went_out = finals[-1].winner if finals else None, {}
        for entrant in t.entrants:
            for run in runs_of(t, entrant):
                lost = [each for each in run if each.winner != entrant]
                if run[-1].winner == entrant:
                    assert entrant == champion
                    assert len(lost) < 2
                    stage = 1000
                else:
                    assert len(lost) == 2 or (len(lost) == 1 and lost[0].winner is None)
                    last = run[-1]
                    stage = {"main": max(1, 2 * last.round - 2), "losers": last.round, "final": 999}[last.bracket]
                    stage = 999 if len(t.draws["main"]) == 2 else stage
                went_out[entrant] = max(went_out.get(entrant, 0), stage)
        check_ranks(t, went_out.__getitem__)


def test_a_round_robin():
    for t in finished([*range(2, 11), 13, 20, 31], format="round_robin"):
        assert sorted(tuple(sorted(each.entrants)) for each in t.pairings.values()) == list(combinations(t.entrants, 2))
        check_one_match_a_round(t)
        wins = Counter(each.winner for each in t.pairings.values())

        def rank_key(entrant, t=t, wins=wins):
            beaten = [each.opponent_of(entrant) for each in played_by(t, entrant) if each.winner == entrant]
            return len(beaten), sum(wins[other] == len(beaten) for other in beaten)

        check_ranks(t, rank_key)


def test_a_swiss():
    for t in finished(range(2, 41), format="swiss"):
        meetings = [frozenset(each.entrants) for each in t.pairings.values() if each.orange]
        assert len(meetings) == len(set(meetings))
        check_one_match_a_round(t)
        on_time = [each for each in t.entrants.values() if not each.late]
        assert t.round == (len(on_time) - 1).bit_length() or len(t.remaining) <= 2 * t.round + 1
        wins = Counter(each.winner for each in t.pairings.values())

        def rank_key(entrant, t=t, wins=wins):
            return wins[entrant], sum(wins[each.opponent_of(entrant)] for each in played_by(t, entrant) if each.orange)

        check_ranks(t, rank_key)


def check_one_match_a_round(t):
    seats = Counter((each.round, entrant) for each in t.pairings.values() for entrant in each.entrants)
    places = Counter((each.round, each.position) for each in t.pairings.values())
    assert set(seats.values()) == set(places.values()) == {1}

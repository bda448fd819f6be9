"""Arranged matches: their dates, and the times that their players agree on."""

from contextlib import suppress
from random import Random

import pytest
from msgspec import json

from barpoint.errors import Refusal
from barpoint.table.timers import DAY_MS
from barpoint.tournament import commands as c
from barpoint.tournament import events as e
from barpoint.tournament.appointments import PROPOSALS_A_DAY
from barpoint.tournament.life_cycle import due_at
from barpoint.tournament.standings import standings
from barpoint.tournament.state import Tournament
from tests.tournament.field import Field, refused


def league(count=4, **terms):
    return Field(count, **{"format": "round_robin", "play_by_days": 30} | terms)


def wait(field, ms):
    field.time += ms
    return field.do(c.CatchUp())


def test_a_latecomer_has_the_common_date_but_at_least_a_week():
    field = league()
    for days, date in ((10, 30), (18, 35)):
        wait(field, days * DAY_MS)
        field.do(c.Enter((late := field.now.last_entrant + 1,)))
        assert field.match_of(late).arrangement.play_by == 1 + date * DAY_MS


def test_both_lose_a_missed_match_even_if_one_is_there_at_the_end_and_keep_their_places():
    field = league()
    field.show(missed := field.match_of(1), ["white"])
    field.run_out(missed)
    assert field.now.pairings[missed.id].winner is None
    assert field.play_out().remaining == [1, 2, 3, 4]
    assert all(row.placed for row in standings(field.now))


def test_an_agreed_time_stands_while_another_is_proposed():
    field = league(2)
    for command in (c.ProposeTime(1, 1, DAY_MS), c.AcceptTime(1, 2, DAY_MS), c.ProposeTime(1, 2, 2 * DAY_MS)):
        field.do(command)
    field.do(c.DropProposal(1, 1))
    assert field.now.pairings[1].arrangement.agreed_at == DAY_MS


def test_other_tournaments_have_no_times_to_arrange_and_nothing_due():
    field = league(play_by_days=None)
    refused(field, c.ProposeTime(1, field.now.pairings[1].white, DAY_MS), "not_arranged")
    assert due_at(field.now) is None


def _something(field, rng):
    pairing = rng.choice(list(field.now.pairings.values()))
    by, proposal = rng.choice(pairing.entrants), pairing.arrangement and pairing.arrangement.proposal
    later = field.time + rng.choice([-1, 60_000, 3_600_000, DAY_MS, 20 * DAY_MS]) + rng.randrange(9)
    return rng.choice(
        [
            *[c.ProposeTime(pairing.id, by, later)] * 8,
            *[c.AcceptTime(pairing.id, by, proposal.at if proposal else later)] * 4,
            c.DropProposal(pairing.id, by),
            c.CallOffTime(pairing.id, by),
            c.Postpone(rng.choice([None, pairing.id]), rng.choice([1000, 5 * DAY_MS])),
            c.Reinstate(by),
            rng.choice([c.Withdraw(by), c.ClearResult(pairing.id), c.SetResult(pairing.id, by), c.Enter((99,))]),
        ]
    )


@pytest.mark.parametrize("venue", ["online", "board"])
@pytest.mark.parametrize("seed", range(15))
def test_whatever_is_arranged_time_is_kept_and_nobody_loses_early(venue, seed):
    rng, history = Random(seed), []
    field = league(rng.randint(2, 5), venue=venue, play_by_days=rng.choice([1, 10, 30]))
    start, field.on_change = field.now, lambda before, events: history.append((field.time, before, events))
    for _ in range(150):
        due, step = due_at(field.now), rng.choice([0, 0, 0, 1000, 1_800_000, DAY_MS])
        assert bool(wait(field, step)) == bool(due and due <= field.time), "it changes exactly when it is due"
        assert (due_at(field.now) or field.time + 1) > field.time
        with suppress(Refusal):
            field.do(_something(field, rng))
        if venue == "online" and field.now.undecided and rng.random() < 0.02:
            field.show(rng.choice(field.now.undecided))
        assert all(each.arrangement for each in field.now.undecided)
    while due := due_at(field.now):
        wait(field, due - field.time)
    assert field.now.over or venue == "online"  # there, the tables' deadlines end it
    _check_history(history)
    for _, _, events in history:
        start = e.next_state(start, json.decode(json.encode(events), type=list[e.Event]))
    assert start == json.decode(json.encode(field.now), type=Tournament)


def _check_history(history):
    proposals = []
    for now, before, events in history:
        for event in events:
            old = before.pairings.get(getattr(event, "pairing", 0))
            if isinstance(event, e.Decided) and not event.outcome.winner and not event.outcome.automatic:
                assert now >= old.arrangement.play_by + 7 * DAY_MS
            elif isinstance(event, e.Cleared):
                proposals = [each for each in proposals if each[0] != event.pairing]
            elif isinstance(event, e.Arranged):
                new, was = event.arrangement, old.arrangement
                assert new.play_by >= was.play_by
                if new.agreed_at and new.agreed_at != was.agreed_at:
                    assert (was.proposal.at, was.proposal.by) == (new.agreed_at, old.opponent_of(event.by))
                if new.proposal and new.proposal != was.proposal:
                    proposals.append((old.id, event.by, now))
                    same = [at for *who, at in proposals if who == [old.id, event.by] and at > now - DAY_MS]
                    assert len(same) <= PROPOSALS_A_DAY

"""Tournaments as release 0.2.0 stored them. Its own code made the fixture, which is never edited."""

from functools import reduce
from pathlib import Path

import pytest
from msgspec import Struct, json

from barpoint.tournament.events import Event, first_state, next_state
from barpoint.tournament.knockout import consolation_winner
from barpoint.tournament.standings import standings
from barpoint.tournament.state import Tournament
from tests.tournament.field import Field


class Stored(Struct):
    state: Tournament
    changes: list[list[Event]]
    ranks: dict[int, int]
    consolation_winner: int | None


STORED = json.decode(Path(__file__).with_name("stored-0.2.0.json").read_bytes(), type=dict[str, Stored])


@pytest.mark.parametrize("name", STORED)
def test_its_events_give_its_state_and_it_finishes_and_pays_its_pot(name):
    opening, *later = STORED[name].changes
    before = STORED[name].state
    assert reduce(next_state, later, first_state("id", opening)) == before
    after = Field.resumed(before).play_out()
    assert (after.status, sum(after.prizes.values())) == ("finished", 7 * len(before.entrants))
    for id_, pairing in before.pairings.items():
        assert after.pairings[id_].entrants == pairing.entrants
        assert pairing.outcome in (None, after.pairings[id_].outcome)
    assert bool(consolation_winner(after)) == before.terms.consolation


@pytest.mark.parametrize("name", [name for name, stored in STORED.items() if stored.state.over])
def test_a_finished_one_keeps_its_ranks_and_trophies(name):
    stored = STORED[name]
    assert {row.entrant: row.rank for row in standings(stored.state)} == stored.ranks
    assert sorted(row.entrant for row in standings(stored.state) if row.placed) == stored.state.remaining
    assert consolation_winner(stored.state) == stored.consolation_winner


def test_a_consolation_that_was_drawn_stands_and_one_that_was_not_starts():
    drawn = STORED["consolation drawn"].state
    assert Field.resumed(drawn).play_out().draws == drawn.draws
    assert len(Field.resumed(STORED["consolation to come"].state).ready("consolation")) == 1

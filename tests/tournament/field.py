"""A tournament with real tables' states, and no database."""

import pytest
from msgspec.structs import replace

from barpoint.errors import Refusal
from barpoint.rules.seats import SEATS, Pair
from barpoint.table import apply as table_apply
from barpoint.table.commands import Ready, ResignMatch, Timeout
from barpoint.table.decide import decide as decide_table
from barpoint.table.directing import open_pairing
from barpoint.tournament import swiss
from barpoint.tournament.commands import CatchUp, Enter, Facts, PairRound, SetResult, Start
from barpoint.tournament.decide import decide
from barpoint.tournament.events import Created, first_state, next_state
from barpoint.tournament.standings import standings
from barpoint.tournament.state import TournamentTerms


def refused(field, command, code):
    with pytest.raises(Refusal) as raised:
        field.do(command)
    assert raised.value.code == code
    return raised.value


class Field:
    """Entrant n is player n. `on_change` is given the tournament before each change, and its events."""

    def __init__(self, count, seed=0, on_change=lambda before, events: None, start=True, **terms):
        self.now = first_state("id", [Created("Open", 1000, TournamentTerms(**terms), 0, None)])
        self.seed, self.tables, self.on_change = b"%d" % seed, {}, on_change
        self.gone, self.time = frozenset(), 1
        self.do(Enter(tuple(range(1, count + 1))))
        if start:
            self.do(Start())

    @classmethod
    def seeded(cls, count, format="knockout", **terms):  # noqa: A002
        """At the board, with entrant 1 rated highest, 2 next and so on."""
        return cls(count, format=format, **{"venue": "board", "draw": "rating"} | terms)

    @classmethod
    def resumed(cls, tournament):
        field = cls(0, start=False, format=tournament.terms.format)
        field.now = tournament
        field.do(CatchUp())
        return field

    def do(self, command):
        ratings = {entrant: 2000.0 - entrant for entrant in self.now.entrants}
        events = decide(self.now, command, Facts(self.time, self.seed, self.tables, self.gone, ratings=ratings))
        self.on_change(self.now, events)
        self.now = next_state(self.now, events)
        if self.now.terms.online:
            self.tables = {each.id: self.tables.get(each.id) or self._open(each) for each in self.now.undecided}
        if swiss.is_due(self.now):
            self.do(PairRound(self.now.seq, swiss.search(self.now, self.seed)))
        return events

    def match_of(self, entrant):
        """The entrant's first undecided pairing."""
        return next(each for each in self.now.undecided if entrant in each.entrants)

    def win(self, *winners):
        """Let each win their match in turn, and return the last one's id."""
        for winner in winners:
            self.play(pairing := self.match_of(winner), winner)
        return pairing.id

    def play_out(self, bracket=None):
        """Let the lower number win every match, or every match of one bracket."""
        while due := [each for each in self.now.undecided if bracket in (None, each.bracket)]:
            self.play(due[0], min(due[0].entrants))
        return self.now

    def ready(self, bracket="main"):
        return [set(each.entrants) for each in self.now.undecided if each.bracket == bracket]

    def ranks(self):
        return {row.entrant: row.rank for row in standings(self.now)}

    def show(self, pairing, seats=SEATS):
        for seat in seats:
            if not self.tables[pairing.id].occupant(seat).seed:
                self._at_table(pairing, getattr(pairing, seat), Ready(seed=seat))

    def play(self, pairing, winner):
        if not self.now.terms.online:
            return self.do(SetResult(pairing.id, winner))
        self.show(pairing)
        self._at_table(pairing, pairing.opponent_of(winner), ResignMatch())
        self.do(CatchUp())

    def run_out(self, pairing):
        self._at_table(pairing, None, Timeout(), now=1)
        self.do(CatchUp())

    def _open(self, pairing):
        terms = replace(self.now.terms.of_table, turn_seconds=60)
        return table_apply.first_state("id", b"", open_pairing(Pair(*pairing.entrants), terms, None, 1))

    def _at_table(self, pairing, player, command, now=0):
        table = self.tables[pairing.id]
        self.tables[pairing.id] = decide_table(table, player, command, now)[1]

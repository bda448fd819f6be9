"""A table driven by hand: the test says who does what, and when."""

import itertools
from contextlib import contextmanager

import pytest
from pydantic import TypeAdapter

from barpoint.errors import Refusal
from barpoint.rules.dice import roll
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import Position
from barpoint.rules.seats import Pair, other
from barpoint.table.apply import first_state, next_state
from barpoint.table.commands import Join, PlayerCommand, Timeout
from barpoint.table.decide import decide
from barpoint.table.seating import open_table
from barpoint.table.state import Terms
from tests.support.tables import arranged

PLAYERS = {"white": 1, "orange": 2, "stranger": 3}
CLOSED_HOME = dict.fromkeys(range(1, 7), 2)
_COMMANDS = TypeAdapter(PlayerCommand)


@contextmanager
def refusal(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code


def secret_throwing(*rolls):
    """A secret whose first rolls are these."""
    secrets = (b"%32d" % n for n in itertools.count())
    return next(s for s in secrets if all(roll(s, "w", "o", n) == wanted for n, wanted in enumerate(rolls)))


class Sitting:
    def __init__(self, *, wager=0, balance=1000, secret=b"s" * 32, **terms):
        self.now = 0
        self.changes = [open_table(PLAYERS["white"], wager, balance, Terms(**terms), self.now)]
        self.table = first_state("table", secret, self.changes[0])

    @classmethod
    def playing(cls, *, balances=(1000, 1000), **options):
        sitting = cls(**options)
        if not options.get("computer"):
            sitting.join(balances=balances).do("orange", "ready", seed="o")
        return sitting.do("white", "ready", seed="w")

    def submit(self, player, command):
        events, after = decide(self.table, player, command, self.now)
        if events:
            assert after == next_state(self.table, events), "a replay would give another table"
            self.changes.append(events)
        self.table = after
        return self

    def join(self, who="orange", wager=None, balances=(1000, 1000)):
        return self.submit(PLAYERS[who], Join(wager, Pair(*balances)))

    def do(self, who, name, **fields):
        player = self.table.players.orange if who == "orange" and self.table.terms.computer else PLAYERS[who]
        return self.submit(player, _COMMANDS.validate_python({"type": name, "seq": self.table.seq, **fields}))

    def arrange(self, **changes):
        self.table = arranged(self.table, **changes)
        return self

    def plays(self):
        phase = self.table.phase
        return legal_plays(Position.of(self.table.game.board, phase.seat), phase.dice, self.table.rules)

    def play(self):
        """Whoever is on turn rolls, if they must, and moves."""
        seat, action = self.awaiting
        if action == "double_or_roll":
            self.do(seat, "roll")
        return self.do(seat, "move", steps=self.plays()[0].steps) if self.awaiting == (seat, "move") else self

    def concede(self, loser, kind="normal"):
        return self.do(loser, "give_up", kind=kind).do(other(loser), "accept")

    def wait(self, ms):
        """Time passes, and then the server looks at its deadlines."""
        self.now += ms
        return self.submit(None, Timeout())

    def run_out(self):
        return self.wait(self.ms_left)

    @property
    def ms_left(self):
        return self.table.deadline - self.now

    @property
    def awaiting(self):
        return self.table.phase.seat, self.table.phase.__struct_config__.tag

    @property
    def events(self):
        """Those of the last change, without the bookkeeping."""
        return [event for event in self.changes[-1] if event.__struct_config__.tag not in ("timer", "reserve")]

    @property
    def result(self):
        result = self.table.phase.result
        return result.winner, result.kind, result.how, result.points, result.tokens

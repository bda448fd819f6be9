"""The flow of play. A referee makes one change to a table, carrying on until someone must decide again."""

from msgspec.structs import replace

from barpoint.rules import dice
from barpoint.rules.heuristic import plain_play
from barpoint.rules.plays import can_move, only_play
from barpoint.rules.position import Position, Step
from barpoint.rules.scoring import Ending, Kind
from barpoint.rules.seats import Seat, other
from barpoint.rules.situation import Situation
from barpoint.table import events as e
from barpoint.table import timers
from barpoint.table.apply import apply
from barpoint.table.cube import situation_at
from barpoint.table.stakes import payout
from barpoint.table.state import (
    AcceptOrDeny,
    Decision,
    DoubleOrRoll,
    How,
    Moving,
    OpeningDue,
    Result,
    Table,
    TakeOrPass,
)


class Referee:
    """Carries out one command at a table, and collects the events that result.

    Its methods assume that what they are asked is allowed; `decide` checks that.
    """

    def __init__(self, table: Table, now: int) -> None:
        self.table = table
        self.now = now
        self.events: list[e.Event] = []

    def record(self, *events: e.Event) -> None:
        for event in events:
            self.events.append(event)
            self.table = apply(self.table, event)

    def start_game(self, *, crawford: bool = False, last_winner: Seat | None = None) -> None:
        number = self.table.game.number + 1
        rules = self.table.terms.rules.in_game(number)
        starter = last_winner if rules.winner_starts else None
        self.record(e.GameStarted(number, crawford, board=rules.start, variant=rules.name, starter=starter))
        if starter:
            return self.roll(starter)
        if self.table.terms.own_dice:
            return self._start_timer("white")
        while True:
            white, orange = self._throw()
            if white != orange:
                return self.open_with(white, orange)
            self.record(e.OpeningThrown((white, orange), rules.throws_afresh))

    def open_with(self, white: int, orange: int) -> None:
        """Begin play with an opening throw that is no tie."""
        afresh = self.table.rules.throws_afresh
        self.record(e.OpeningThrown((white, orange), afresh))
        seat: Seat = "white" if white > orange else "orange"
        if afresh:
            return self.roll(seat)
        return self._start_timer(seat) if self._has_choice(seat, (white, orange)) else self._end_turn(seat)

    def start_from(self, start: Situation) -> None:
        """Start the first game from a given position, with no opening throw."""
        self.record(e.GameStarted(1, start.crawford, start, variant=self.table.rules.name))
        seat = start.turn
        if start.doubled:
            self.double(seat)
        elif not (start.dice or start.may_double()):
            self.roll(seat)
        elif not start.dice or self._has_choice(seat, start.dice):
            self._start_timer(seat)
        else:
            self._end_turn(seat)

    def roll(self, seat: Seat) -> None:
        """Roll for `seat` or, if the players have their own dice, wait for them."""
        if self.table.terms.own_dice:
            self._start_timer(seat)
        else:
            self.go_on_with(seat, self._throw())

    def go_on_with(self, seat: Seat, thrown: dice.Dice) -> None:
        self.record(e.Rolled(seat, thrown))
        if self._has_choice(seat, thrown):
            self._start_timer(seat)
        else:
            self._end_turn(seat)

    def move(self, seat: Seat, steps: tuple[Step, ...]) -> None:
        self.record(e.Moved(seat, steps))
        self._end_turn(seat)

    def double(self, seat: Seat) -> None:
        self.record(e.Doubled(seat, self.table.game.cube * 2))
        self._start_timer(other(seat))

    def take(self, seat: Seat) -> None:
        self.record(e.Took(seat, self.table.game.cube * 2))
        self.roll(other(seat))

    def beaver(self, seat: Seat) -> None:
        self.record(e.Beavered(seat, self.table.game.cube * 4))
        self.roll(other(seat))

    def pass_double(self, seat: Seat, *, timed_out: bool = False) -> None:
        self.record(e.Passed(seat, timed_out))
        self._end_game(other(seat), "normal", "pass")

    def accept(self, offer: AcceptOrDeny, *, timed_out: bool = False) -> None:
        self.charge_clock(self._interrupted(offer))
        self.record(e.Accepted(offer.seat, timed_out))
        self._end_game(offer.seat, offer.kind, "give_up")

    def deny(self, offer: AcceptOrDeny, *, timed_out: bool = False) -> None:
        """Turn down an offer to give up, and resume the decision that it interrupted."""
        self.record(e.Denied(offer.seat, timed_out))
        if not timers.runs_on(self.table.terms, offer):
            self.record(e.TimerSet(self._interrupted(offer).deadline))
        elif offer.resumes.deadline <= self.now:
            self.time_out(offer.resumes)

    def forfeit(self, seat: Seat, why: e.ForfeitCause) -> None:
        self.record(e.Forfeited(seat, why))
        board = self.table.game.board
        self._end_game(other(seat), self.table.rules.kind_of_forfeit(board[other(seat)], board[seat]), "forfeit")

    def charge_clock(self, phase: Decision) -> None:
        """Take from the reserve whatever this decision used beyond its free delay."""
        if isinstance(phase, AcceptOrDeny):
            return
        left = max(0, phase.deadline - self.now)
        if self.table.terms.clock and left < self.table.reserve[phase.seat]:
            self.record(e.ReserveUsed(phase.seat, left))

    def time_out(self, phase: Decision) -> None:
        """Act for the player whose time has run out: answer an offer, pass a double, play the roll or forfeit."""
        seat = phase.seat
        if isinstance(phase, AcceptOrDeny) and self.table.deadline != phase.deadline:
            self.time_out(phase.resumes)  # the offerer's reserve ran out first
        elif isinstance(phase, AcceptOrDeny):
            highest = self.table.rules.possible_losses(self._position(other(seat)))[-1]
            (self.accept if phase.kind == highest else self.deny)(phase, timed_out=True)
        elif not timers.is_timed(self.table, seat):
            self.forfeit(seat, "idle")
        elif self.table.terms.clock:
            self.charge_clock(phase)
            self.forfeit(seat, "clock")
        elif isinstance(phase, TakeOrPass):
            self.pass_double(seat, timed_out=True)
        else:
            assert not isinstance(phase, OpeningDue)  # a table with its own dice has no timer
            self._miss(phase)

    def _interrupted(self, offer: AcceptOrDeny) -> DoubleOrRoll | Moving:
        """Return the decision that an offer interrupted, its deadline moved by however long its timer was paused."""
        stood_still = 0 if timers.runs_on(self.table.terms, offer) else max(0, self.now - offer.since)
        return replace(offer.resumes, deadline=offer.resumes.deadline + stood_still)

    def _miss(self, phase: DoubleOrRoll | Moving) -> None:
        """Count a missed turn, and play it for the player, or forfeit if they have missed too many."""
        seat = phase.seat
        misses = self.table.game.misses[seat] + 1
        self.record(e.Missed(seat, misses))
        if misses >= timers.MISSES_TO_FORFEIT:
            self.forfeit(seat, "misses")
        elif thrown := phase.dice if isinstance(phase, Moving) else self._roll_to_choose(seat):
            self.move(seat, plain_play(self._position(seat), thrown, self.table.rules).steps)
        else:
            self._end_turn(seat)

    def _end_turn(self, seat: Seat) -> None:
        """Play on after `seat` has moved, until the game is over or someone has a choice."""
        while not (ending := self.table.rules.ending(self._position(seat))):
            seat = other(seat)
            if self.table.terms.own_dice or situation_at(self.table).may_double() or self._roll_to_choose(seat):
                return self._start_timer(seat)
        return self._end_on_the_board(seat, ending)

    def _end_on_the_board(self, mover: Seat, ending: Ending) -> None:
        if ending.winner and ending.how != "deadlock":
            self._end_game(mover if ending.winner == "mover" else other(mover), ending.kind, ending.how)
        else:
            self.record(e.GameDrawn("deadlock" if ending.how == "deadlock" else "mothers"))
            self.start_game()

    def _roll_to_choose(self, seat: Seat) -> dice.Dice | None:
        """Roll for `seat`, and return the dice if they leave a choice. Otherwise play the roll and return None."""
        thrown = self._throw()
        self.record(e.Rolled(seat, thrown))
        return thrown if self._has_choice(seat, thrown) else None

    def _has_choice(self, seat: Seat, thrown: dice.Dice) -> bool:
        """Return whether the player must choose a play, and if not, record the move for them.

        There is no choice when the roll cannot be played or, at a slow table, has only one result.
        """
        position, rules = self._position(seat), self.table.rules
        if not can_move(position, thrown, rules):
            self.record(e.Moved(seat, ()))
        elif self.table.terms.slow and (play := only_play(position, thrown, rules)):
            self.record(e.Moved(seat, play.steps, forced=True))
        else:
            return True
        return False

    def _end_game(self, winner: Seat, kind: Kind, how: How) -> None:
        length, before = self.table.terms.length, self.table.score
        points = situation_at(self.table).points_for(kind)
        self.record(e.GameEnded(winner, kind, how, points))
        score = self.table.score[winner]
        if how == "forfeit" or score >= length:
            self.record(e.Finished(Result(winner, kind, how, points, payout(self.table, points))))
        else:
            first_at_match_point = score == length - 1 and before[other(winner)] < length - 1
            self.start_game(crawford=self.table.terms.cube and first_at_match_point, last_winner=winner)

    def _start_timer(self, seat: Seat) -> None:
        """Start the timer for `seat`'s decision, with extra time for the page to animate what has just happened."""
        showing = 0 if self.table.terms.slow else timers.time_to_show(self.events)
        self.record(e.TimerSet(self.now + showing + timers.time_allowed(self.table, seat)))

    def _throw(self) -> dice.Dice:
        white, orange = self.table.occupant("white").seed, self.table.occupant("orange").seed
        assert white is not None
        assert orange is not None
        return dice.roll(self.table.secret, white, orange, self.table.rolls)

    def _position(self, seat: Seat) -> Position:
        return Position.of(self.table.game.board, seat)

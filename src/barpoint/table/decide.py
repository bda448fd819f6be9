"""Whether a command is allowed, and if so what follows from it."""

from msgspec.structs import replace

from barpoint.errors import Forbidden, Invalid, NotNow, Refusal
from barpoint.messages import tr
from barpoint.rules.heuristic import plain_play
from barpoint.rules.plays import IllegalPlay, check_play
from barpoint.rules.position import Position
from barpoint.rules.scoring import Kind
from barpoint.rules.seats import Seat
from barpoint.table import directing, seating
from barpoint.table import events as e
from barpoint.table.commands import (
    Answer,
    Command,
    Direction,
    EnterDice,
    GiveUp,
    Join,
    Leave,
    Move,
    MoveInRace,
    PlayerCommand,
    Presence,
    Ready,
    ResignMatch,
    Timeout,
)
from barpoint.table.cube import may_beaver, situation_at
from barpoint.table.referee import Referee
from barpoint.table.state import (
    AcceptOrDeny,
    Decision,
    DoubleOrRoll,
    Moving,
    OpeningDue,
    Table,
    TakeOrPass,
    Waiting,
    acting_seat,
    seat_of,
)
from barpoint.table.timers import time_to_answer_offer

_NOT_PLAYING = {
    "waiting": tr("The game has not started yet."),
    "finished": tr("The game is over."),
    "cancelled": tr("This table was cancelled."),
}
_NOT_YOUR_TURN = {
    Moving: tr("Your opponent must move first."),
    DoubleOrRoll: tr("Your opponent must double or roll first."),
    TakeOrPass: tr("Your opponent must take or pass first."),
    AcceptOrDeny: tr("Your opponent must accept or deny the offer first."),
}
_DICE_FIRST = tr("You cannot do that now: you must enter the dice.")
_NOT_NOW = {
    Moving: tr("You cannot do that now: you must move."),
    DoubleOrRoll: tr("You cannot do that now: you must double or roll."),
    TakeOrPass: tr("You cannot do that now: you must take or pass."),
    AcceptOrDeny: tr("You cannot do that now: you must accept or deny the offer."),
}


def decide(table: Table, player: int | None, command: Command, now: int) -> tuple[list[e.Event], Table]:
    """Return the events that a command causes and the table after them, or raise a Refusal.

    A timeout that is not yet due causes none.
    """
    referee = Referee(table, now)
    if isinstance(command, Timeout):
        _time_out(referee)
    elif isinstance(command, Presence):
        referee.record(*seating.note_presence(table, command.players, now))
    elif isinstance(command, Direction):
        referee.record(*directing.direct(table, command, now))
    else:
        assert player is not None
        _carry_out(referee, player, command)
    return referee.events, replace(referee.table, seq=table.seq + 1) if referee.events else table


def _carry_out(referee: Referee, player: int, command: PlayerCommand | Join) -> None:
    """Carry out a player's command."""
    table = referee.table
    if isinstance(command, Join):
        return referee.record(*seating.join(table, player, command, referee.now))
    seat = seat_of(table.players, player)
    if seat is None:
        if isinstance(command, Leave) and player == table.terms.invited and table.status == "waiting":
            return referee.record(e.Cancelled("declined"))
        raise no_seat()
    check_seq(table, command.seq)
    named = command.seat if isinstance(command, GiveUp | ResignMatch) else None
    phase, seat = table.phase, acting_seat(table, seat, named)
    if isinstance(phase, Waiting) and isinstance(command, Ready):
        seating.ready(referee, seat, command)
    elif isinstance(phase, Waiting) and isinstance(command, Leave):
        referee.record(seating.leave(table, seat))
    elif not isinstance(phase, Decision):
        raise NotNow("not_playing", _NOT_PLAYING[table.status])
    elif isinstance(command, Move | MoveInRace | Answer | EnterDice):
        _answer(referee, seat, phase, command)
    else:
        _interrupt(referee, seat, command)


def no_seat() -> Forbidden:
    """Return the refusal for a caller who is not seated at the table."""
    return Forbidden("not_your_seat", tr("You have no seat at this table."))


def check_seq(table: Table, seen: int | None) -> None:
    """Refuse a command that was sent for an earlier state of the table."""
    if seen is not None and seen != table.seq:
        raise NotNow("stale_seq", tr("The table has changed since you last saw it."))


def give_up_refusal(table: Table, seat: Seat, kind: Kind) -> Refusal | None:
    """Why this give-up cannot be offered now, if it cannot."""
    position = Position.of(table.game.board, seat)
    if isinstance(table.phase, OpeningDue):
        return NotNow("not_now", _DICE_FIRST)
    if not isinstance(table.phase, Moving | DoubleOrRoll):
        return NotNow("offer_pending", tr("A double or another offer must be answered first."))
    if kind not in table.rules.possible_losses(position):
        if kind not in table.rules.kinds:
            detail = tr("In {game} a game is worth 2 points at most.", game=table.rules.title)
        elif not position.mover[0]:
            detail = tr("You can no longer lose a backgammon: your checkers have escaped.")
        elif kind == "gammon":
            detail = tr("You can no longer lose a gammon: you have a checker off.")
        else:
            detail = tr("You can no longer lose a backgammon: you have a checker off.")
        return NotNow("impossible_result", detail)
    if (seat, kind) in table.game.offered:
        return NotNow("already_offered", tr("You have already offered that in this turn."))
    return None


def _time_out(referee: Referee) -> None:
    table = referee.table
    if table.deadline is None or referee.now < table.deadline:
        return
    if isinstance(table.phase, Waiting):
        referee.record(*seating.time_out(table, table.phase, referee.now))
    else:
        assert isinstance(table.phase, Decision)
        referee.time_out(table.phase)


def _interrupt(referee: Referee, seat: Seat, command: Ready | Leave | GiveUp | ResignMatch) -> None:
    """Handle a command that need not wait for the player's turn: giving up, or resigning the match."""
    if isinstance(command, GiveUp):
        if refusal := give_up_refusal(referee.table, seat, command.kind):
            raise refusal
        deadline = referee.now + time_to_answer_offer(referee.table.terms)
        referee.record(e.GiveUpOffered(seat, command.kind, referee.now, deadline))
    elif not isinstance(command, ResignMatch):
        raise NotNow("already_started", tr("The game has already started."))
    elif referee.table.terms.length:
        referee.forfeit(seat, "resigned")
    else:
        raise NotNow("not_a_match", tr("This is a single game: give up instead."))


def _check_beaver(table: Table) -> None:
    if not table.terms.beavers:
        raise NotNow("no_beaver", tr("Beavers are not played at this table: you must take or pass."))
    if not may_beaver(table):
        raise NotNow("no_beaver", tr("This double has reached the limit: you must take or pass."))


def _move_in_race(referee: Referee, phase: Moving) -> None:
    position, rules = Position.of(referee.table.game.board, phase.seat), referee.table.rules
    if not rules.has_contact(position):
        return referee.move(phase.seat, plain_play(position, phase.dice, rules).steps)
    if rules.has_bar:
        raise NotNow("not_a_race", tr("A checker can still be hit, so you must choose this play yourself."))
    raise NotNow("not_a_race", tr("A checker can still be blocked, so you must choose this play yourself."))


def _double_or_enter_dice(referee: Referee, phase: Decision, command: Move | MoveInRace | Answer | EnterDice) -> None:
    """Handle the start of a turn with the players' own dice, which waits even when nobody may double."""
    match phase, command:
        case OpeningDue(), EnterDice(dice=(white, orange)):
            if white == orange:
                raise Invalid("malformed", tr("That is a tie, so enter the next throw."), field="dice")
            referee.open_with(white, orange)
        case DoubleOrRoll(seat), EnterDice():
            referee.go_on_with(seat, command.dice)
        case DoubleOrRoll(seat), Answer(type="double") if situation_at(referee.table).may_double():
            referee.double(seat)
        case _:
            raise NotNow("not_now", _DICE_FIRST)


def _answer(referee: Referee, seat: Seat, phase: Decision, command: Move | MoveInRace | Answer | EnterDice) -> None:
    """Handle the move or choice that the table is waiting for."""
    if seat != phase.seat:
        raise NotNow("not_your_turn", _NOT_YOUR_TURN[type(phase)])
    referee.charge_clock(phase)
    match phase, command:
        case Moving(), Move():
            try:
                check_play(Position.of(referee.table.game.board, seat), phase.dice, command.steps, referee.table.rules)
            except IllegalPlay as illegal:
                raise Invalid("illegal_play", illegal.detail) from None
            referee.move(seat, command.steps)
        case Moving(), MoveInRace():
            _move_in_race(referee, phase)
        case ((OpeningDue() | DoubleOrRoll()), _) if referee.table.terms.own_dice:
            _double_or_enter_dice(referee, phase, command)
        case DoubleOrRoll(), Answer(type="roll"):
            referee.roll(seat)
        case DoubleOrRoll(), Answer(type="double"):
            referee.double(seat)
        case TakeOrPass(), Answer(type="take"):
            referee.take(seat)
        case TakeOrPass(), Answer(type="beaver"):
            _check_beaver(referee.table)
            referee.beaver(seat)
        case TakeOrPass(), Answer(type="pass"):
            referee.pass_double(seat)
        case AcceptOrDeny() as offer, Answer(type="accept"):
            referee.accept(offer)
        case AcceptOrDeny() as offer, Answer(type="deny"):
            referee.deny(offer)
        case _:
            raise NotNow("not_now", _NOT_NOW[type(phase)])

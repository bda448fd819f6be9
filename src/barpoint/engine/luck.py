"""What a roll gave its player, against the average roll: exactly in a short race, and otherwise at 1 ply."""

from msgspec.structs import replace

from barpoint.engine import bearoff, sage
from barpoint.engine.bearoff import average_roll
from barpoint.engine.search import PASS, estimate_take
from barpoint.rules.dice import ALL_ROLLS, Dice
from barpoint.rules.scoring import has_won
from barpoint.rules.seats import other
from barpoint.rules.situation import Situation
from barpoint.rules.variants import variant_starting

_ROUNDING = 0.002


def luck_of(situation: Situation, dice: Dice, first: bool) -> float:
    """Return a roll's equity less that of the average roll. `first` says that the roll opens its game."""
    if race := bearoff.solve(situation):
        equities = race.roll_equities(situation)
        return equities[max(dice), min(dice)] - average_roll(equities)
    opening = first and variant_starting(situation.board) is not None and dice[0] != dice[1]
    return _equity_of(situation, dice) - (_before_opening(situation) if opening else _before_roll(situation))


def _before_opening(situation: Situation) -> float:
    """Return the average equity over the opening throws, which are never doubles and also decide who starts."""
    theirs = replace(situation, turn=other(situation.turn))
    return sum(_equity_of(situation, dice) - _equity_of(theirs, dice) for dice in ALL_ROLLS if dice[0] != dice[1]) / 30


def _before_roll(situation: Situation) -> float:
    # A search of two plies is this same average, in a tenth of the time, unless it chooses to double. But it does
    # not know that the next double may be the last.
    if 2 * situation.cube != situation.max_cube:
        searched = sage.before_roll(situation, 2).equity
        if not situation.may_double() or searched > min(estimate_take(situation, 2), PASS) + _ROUNDING:
            return searched
    return average_roll({dice: _equity_of(situation, dice) for dice in ALL_ROLLS})


def _equity_of(situation: Situation, dice: Dice) -> float:
    """Return a roll's equity after its best play, and after the opponent's double if that is right."""
    after = sage.best_play(situation, dice)
    reply = situation.after_play(after)
    equity = sage.before_roll(reply, 1).equity
    if reply.may_double() and not has_won(after.mover):
        equity = max(equity, min(estimate_take(reply, 1), PASS))
    return -equity

"""What a roll gave its player, against the average roll: exactly in a short race, and otherwise at 1 ply."""

from collections.abc import Sequence

from msgspec.structs import replace

from barpoint.engine import bearoff
from barpoint.engine.evaluator import evaluator_for
from barpoint.engine.search import estimate_take
from barpoint.engine.value import PASS, average_roll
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
    rolled, rules = _equities(situation, [dice])[dice], situation.rules
    is_start = variant_starting(situation.board, rules.game) is not None
    if first and is_start and dice[0] != dice[1] and not rules.throws_afresh:
        return rolled - _before_opening(situation)
    return rolled - _before_roll(situation)


def _before_opening(situation: Situation) -> float:
    """Return the average equity over the opening throws, which are never doubles and also decide who starts."""
    throws = [dice for dice in ALL_ROLLS if dice[0] != dice[1]]
    mine, theirs = (
        _equities(replace(situation, turn=seat), throws) for seat in (situation.turn, other(situation.turn))
    )
    return (sum(mine.values()) - sum(theirs.values())) / 30


def _before_roll(situation: Situation) -> float:
    # A search of two plies is this same average, and bgsage's takes a tenth of the time, unless it chooses to double.
    # But it does not know that the next double may be the last.
    if 2 * situation.cube != situation.max_cube:
        searched = evaluator_for(situation).before_roll(situation, 2).equity
        if not situation.may_double() or searched > min(estimate_take(situation, 2), PASS) + _ROUNDING:
            return searched
    return average_roll(_equities(situation, ALL_ROLLS))


def _equities(situation: Situation, rolls: Sequence[Dice]) -> dict[Dice, float]:
    """Return each roll's equity after its best play, and after the opponent's double if that is right."""
    evaluator, equities = evaluator_for(situation), {}
    for dice, (after, _) in zip(rolls, evaluator.best_plays(situation, rolls), strict=True):
        reply = situation.after_play(after)
        equity = evaluator.before_roll(reply, 1).equity
        if reply.may_double() and not has_won(after.mover):
            equity = max(equity, min(estimate_take(reply, 1), PASS))
        equities[dice] = -equity
    return equities

"""Playing a position out at 1 ply, with the cube and with the luck taken out, until an exact table takes over."""

from functools import lru_cache
from random import Random
from statistics import fmean, pvariance

from msgspec.structs import replace

from barpoint.engine import bearoff
from barpoint.engine.evaluator import evaluator_for
from barpoint.engine.search import estimate_take
from barpoint.engine.stakes import after_take, equity_of_take, final_value, without_far_limit
from barpoint.engine.value import PASS, Trials, Value
from barpoint.rules.dice import ALL_ROLLS, Dice
from barpoint.rules.position import OFF, Position, Side
from barpoint.rules.seats import SEATS, Pair
from barpoint.rules.situation import Situation

_THROWS = [dice for dice in ALL_ROLLS for _ in set(dice)]
"""The 36 equally likely throws."""
_MOST_POSITIONS = 4000
_FIRST_OUTSIDE = 7


def has_stragglers(side: Side) -> bool:
    """Whether a side has checkers off and others outside its home. The neural nets have seen few such races."""
    return side[OFF] > 0 and any(side[_FIRST_OUTSIDE:])


def play_out(situation: Situation, trials: int, seed: int) -> Trials:
    """Play a position out `trials` times, each once without a double and once with a take."""
    if quicker := evaluator_for(situation).play_out(situation, trials, seed):
        return quicker
    situation = without_far_limit(replace(situation, doubled=False))
    games, seeds = _Games(situation), [f"{seed}:{trial}" for trial in range(trials)]
    values = [games.after_roll(situation, Random(each)) for each in seeds]
    equities = [value.equity for value in values]
    takes = [games.after_take(situation, Random(each)).equity for each in seeds] if situation.may_double() else [0]
    return Trials(_mean(values), fmean(takes), pvariance(equities), pvariance(takes))


class _Games:
    """Plays trials of one position.

    Each public method plays one game to its end, and returns the outcome for the player on roll, with the dice's luck
    taken out.
    """

    def __init__(self, start: Situation) -> None:
        self._ending = bearoff.solve_ending(start)
        is_race = not start.rules.has_contact(start.position)
        self._quickest = Pair(*(_quickest_plays(start.board[seat]) if is_race else {} for seat in SEATS))
        self._evaluator = evaluator_for(start)
        self._seen: dict[Situation, dict[Dice, tuple[Situation, Value]]] = {}

    def before_roll(self, situation: Situation, dice: Random) -> Value:
        if known := self._known(situation):
            return known
        if situation.may_double():
            rolling, take = self._average_roll(situation), estimate_take(situation, 2)
            if min(take, PASS) > rolling.equity:
                return rolling._replace(equity=PASS) if take > PASS else self.after_take(situation, dice)
        return self.after_roll(situation, dice)

    def after_take(self, situation: Situation, dice: Random) -> Value:
        value = self.after_roll(after_take(situation), dice)
        return value._replace(equity=equity_of_take(situation, value.equity))

    def after_roll(self, situation: Situation, dice: Random) -> Value:
        reply, expected = self._rolls(situation)[dice.choice(_THROWS)]
        outcome = self.before_roll(reply, dice).flipped()
        # Luck averages zero however poor the estimates are, so taking it out adds no bias.
        parts = zip(outcome, expected, self._average_roll(situation), strict=True)
        return Value(*(found - (rolled - average) for found, rolled, average in parts))

    def _average_roll(self, situation: Situation) -> Value:
        rolls = self._rolls(situation)
        return _mean([rolls[dice][1] for dice in _THROWS])

    def _rolls(self, situation: Situation) -> dict[Dice, tuple[Situation, Value]]:
        """What each roll's play leaves, and its estimate for the player who made it."""
        if situation not in self._seen:
            plays = zip(ALL_ROLLS, self._evaluator.best_plays(situation, ALL_ROLLS), strict=True)
            self._seen[situation] = {dice: self._play(situation, dice, *best) for dice, best in plays}
        return self._seen[situation]

    def _play(self, situation: Situation, dice: Dice, after: Position, value: Value) -> tuple[Situation, Value]:
        """Return the evaluator's best play and its value, or better ones where a table has them."""
        mover, opponent = situation.position
        if has_stragglers(mover) and (plays := self._quickest[situation.turn].get(mover)):
            after = Position(plays[dice], opponent)
            value = self._evaluator.after_plays(situation, [after], 1)[0]
        reply = situation.after_play(after)
        known = self._known(reply)
        return reply, known.flipped() if known else value

    def _known(self, situation: Situation) -> Value | None:
        if final := final_value(situation):
            return final
        return self._ending.before_roll(situation) if self._ending.reaches(situation) else None


@lru_cache(8)
def _quickest_plays(side: Side) -> dict[Side, dict[Dice, Side]]:
    from barpoint.engine.race_table import quickest_plays  # it needs numpy

    return quickest_plays(side) if has_stragglers(side) and bearoff.count_positions([side]) <= _MOST_POSITIONS else {}


def _mean(values: list[Value]) -> Value:
    return Value(*map(fmean, zip(*values, strict=True)))

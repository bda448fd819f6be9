"""Playing a race out until its exact table takes over.

bgsage's own trials are biased in a race: it misjudges the cube in the last few rolls, and misplays stragglers.
"""

from functools import lru_cache
from random import Random
from statistics import fmean, pvariance

from msgspec.structs import replace

from barpoint.engine import bearoff, sage
from barpoint.engine.sage import Trials, Value
from barpoint.engine.search import PASS, estimate_take
from barpoint.rules.dice import ALL_ROLLS, Dice
from barpoint.rules.position import OFF, Position, Side
from barpoint.rules.scoring import has_won
from barpoint.rules.seats import SEATS, Pair
from barpoint.rules.situation import Situation

_THROWS = [dice for dice in ALL_ROLLS for _ in set(dice)]
"""The 36 equally likely throws."""
_MOST_POSITIONS = 4000
_FIRST_OUTSIDE = 7


def has_stragglers(side: Side) -> bool:
    """Whether a side has checkers off and others outside its home. The neural nets have seen few such races."""
    return side[OFF] > 0 and any(side[_FIRST_OUTSIDE:])


def play_out_race(situation: Situation, trials: int, seed: int) -> Trials:
    """Play a position without contact out `trials` times. It takes the place of `sage.play_out` in a race."""
    situation = bearoff.without_far_limit(replace(situation, doubled=False))
    race, seeds = _Race(situation), [f"{seed}:{trial}" for trial in range(trials)]
    values = [race.after_roll(situation, Random(each)) for each in seeds]
    equities = [value.equity for value in values]
    takes = [race.after_take(situation, Random(each)).equity for each in seeds] if situation.may_double() else [0]
    return Trials(_mean(values), fmean(takes), pvariance(equities), pvariance(takes))


class _Race:
    """Plays trials of one race.

    Each public method plays one game to its end, and returns the outcome for the player on roll, with the dice's luck
    taken out.
    """

    def __init__(self, start: Situation) -> None:
        self._ending = bearoff.solve_ending(start)
        self._quickest = Pair(*(_quickest_plays(start.board[seat]) for seat in SEATS))
        self._seen: dict[Situation, dict[Dice, tuple[Situation, Value]]] = {}

    def before_roll(self, situation: Situation, dice: Random) -> Value:
        if self._is_known(situation):
            return self._estimate(situation)
        if situation.may_double():
            rolling, take = self._average_roll(situation), estimate_take(situation, 2)
            if min(take, PASS) > rolling.equity:
                return rolling._replace(equity=PASS) if take > PASS else self.after_take(situation, dice)
        return self.after_roll(situation, dice)

    def after_take(self, situation: Situation, dice: Random) -> Value:
        value = self.after_roll(sage.after_take(situation), dice)
        return value._replace(equity=sage.equity_of_take(situation, value.equity))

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
            replies = {dice: situation.after_play(self._play(situation, dice)) for dice in ALL_ROLLS}
            self._seen[situation] = {dice: (reply, self._estimate(reply).flipped()) for dice, reply in replies.items()}
        return self._seen[situation]

    def _play(self, situation: Situation, dice: Dice) -> Position:
        mover, opponent = situation.position
        if has_stragglers(mover) and (plays := self._quickest[situation.turn].get(mover)):
            return Position(plays[dice], opponent)
        return sage.best_play(situation, dice)

    def _is_known(self, situation: Situation) -> bool:
        return has_won(situation.position.opponent) or self._ending.reaches(situation)

    def _estimate(self, situation: Situation) -> Value:
        if has_won(situation.position.opponent):
            return sage.lost(situation)
        return (
            self._ending.before_roll(situation) if self._ending.reaches(situation) else sage.before_roll(situation, 1)
        )


@lru_cache(8)
def _quickest_plays(side: Side) -> dict[Side, dict[Dice, Side]]:
    from barpoint.engine.race_table import quickest_plays  # it needs numpy

    return quickest_plays(side) if has_stragglers(side) and bearoff.count_positions([side]) <= _MOST_POSITIONS else {}


def _mean(values: list[Value]) -> Value:
    return Value(*map(fmean, zip(*values, strict=True)))

"""What an evaluator says of a position.

Equities are per unit of the cube; in a match they are scaled so that a plain win is 1 and a plain loss −1. Plies count
as eXtreme Gammon's do: 1 is the bare neural net.
"""

from typing import Literal, NamedTuple

from barpoint.rules.dice import Dice

PositionType = Literal["purerace", "racing", "attacking", "priming", "anchoring"]
EngineName = Literal["bgsage", "own"]
EngineChoice = Literal["auto", "own"]
"""What plays backgammon: bgsage where it runs, or always Barpoint's own net."""
PASS = 1.0
"""The doubler's equity when a double is passed."""


class Value(NamedTuple):
    """What a position is worth to one side. The chances are cubeless, and each includes the higher results.

    A drawn game counts as half a win.
    """

    equity: float
    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float

    @property
    def cubeless(self) -> float:
        """The equity for money, if the game is played out and gammons count."""
        return 2 * self.win - 1 + self.win_gammon + self.win_backgammon - self.lose_gammon - self.lose_backgammon

    def flipped(self) -> "Value":
        return Value(-self.equity, 1 - self.win, *self[4:], *self[2:4])


class Trials(NamedTuple):
    """The means of some games that were played out, for the player on roll, and the variances of the two equities."""

    no_double: Value
    take: float
    no_double_variance: float = 0
    take_variance: float = 0
    exact: bool = False


class MoveFilter(NamedTuple):
    """Which plays are searched one ply deeper: the best `least`, and up to `most` that are `within` the best."""

    least: int
    most: int
    within: float


def average_roll(equities: dict[Dice, float]) -> float:
    return sum(equity * len(set(dice)) for dice, equity in equities.items()) / 36

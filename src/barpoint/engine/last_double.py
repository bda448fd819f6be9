"""Equities where a table's limit cuts a payment, from the cubeless chances. bgsage knows no such limit.

They are the player on roll's, per unit of the cube. `chances` are those of a `Value`.
"""

from collections.abc import Sequence
from itertools import pairwise
from operator import mul

from barpoint.rules.scoring import KINDS
from barpoint.rules.situation import Situation

_CUBE_EFFICIENCY = 0.68
"""Janowski's cube efficiency: how near a real cube's worth comes to that of one turned at the ideal moment."""


def paid_equity(situation: Situation, chances: Sequence[float]) -> float:
    """Return the equity, within the table's limit, if the game is played out with the cube where it is."""
    won, lost = _paid(situation, chances)
    return won - lost


def equity_with_last_double(situation: Situation, chances: Sequence[float], *, owns_cube: bool) -> float:
    """Return the equity before the roll when the next double reaches the limit, after which gammons do not count."""
    won, lost = _paid(situation, chances)
    win, stakes = chances[0], situation.paid_for("normal", 2 * situation.cube) / situation.cube
    if owns_cube:
        return max(_owners_equity(win, won, lost, stakes), min(stakes * (2 * win - 1), 1))
    return -_owners_equity(1 - win, lost, won, stakes)


def _paid(situation: Situation, chances: Sequence[float]) -> tuple[float, float]:
    """Return what the player can expect to win, and to lose, within the limit."""
    paid = [0, *(situation.paid_for(kind, situation.cube) / situation.cube for kind in KINDS)]
    extras = [higher - lower for lower, higher in pairwise(paid)]
    wins, losses = chances[:3], (1 - chances[0], *chances[3:])
    won, lost = (sum(map(mul, extras, side)) for side in (wins, losses))
    return won, lost


def _owners_equity(win: float, won: float, lost: float, stakes: float) -> float:
    """Return the cube owner's equity by Janowski's formula.

    The opponent passes once a take for `stakes` would cost more than 1.
    """
    dead, cash_point = won - lost, (1 + 1 / stakes) / 2
    if win >= cash_point:
        live = 1 + (won / win - 1) * (win - cash_point) / (1 - cash_point)
    else:
        mean_loss = lost / (1 - win)
        live = (1 + mean_loss) * win / cash_point - mean_loss
    return dead + _CUBE_EFFICIENCY * max(0, live - dead)

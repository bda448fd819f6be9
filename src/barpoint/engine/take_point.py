"""The winning chances that a player needs in order to take a double. Equities are the doubler's, as in `search`."""

from barpoint.engine.search import CubeEquities
from barpoint.engine.stakes import after_take, equity_of_take, equity_of_win
from barpoint.engine.value import PASS
from barpoint.rules.scoring import KINDS
from barpoint.rules.seats import Seat, other
from barpoint.rules.situation import Situation

_TOO_FEW_WINS = 0.02
"""Below this chance, the engine's figures are too coarse to tell what each of the taker's wins is worth."""


def plain_take_point(situation: Situation) -> float:
    """Return the take point with no gammons and no redoubles."""
    return _break_even(_result(situation, situation.turn), _result(situation, other(situation.turn)))


def take_point(situation: Situation, cube: CubeEquities) -> float:
    """Return the take point with the position's gammons, and with what the engine finds the cube worth to the taker.

    As in Janowski's model, the equity of a take is a straight line in the taker's wins. It is drawn through the
    engine's own figure, so a take is right exactly when the taker wins more often than this.
    """
    value = cube.no_double
    takers_wins = 1 - value.win
    doubler_wins = _result(situation, situation.turn, *_shares(value.win, value.win_gammon, value.win_backgammon))
    if takers_wins < _TOO_FEW_WINS or cube.take >= doubler_wins:
        shares = _shares(takers_wins, value.lose_gammon, value.lose_backgammon)
        return _break_even(doubler_wins, _result(situation, other(situation.turn), *shares))
    return _break_even(doubler_wins, doubler_wins + (cube.take - doubler_wins) / takers_wins)


def _break_even(doubler_wins: float, taker_wins: float) -> float:
    return (doubler_wins - PASS) / (doubler_wins - taker_wins)


def _shares(wins: float, gammons: float, backgammons: float) -> tuple[float, float]:
    """Return the shares of a side's wins that are gammons or better, and backgammons."""
    return (min(1, gammons / wins), min(1, backgammons / wins)) if wins > 0 else (0, 0)


def _result(situation: Situation, winner: Seat, gammons: float = 0, backgammons: float = 0) -> float:
    """Return the equity when the double is taken and `winner` wins, with these shares of gammons and backgammons."""
    taken = after_take(situation)
    shares = zip(KINDS, (1 - gammons, gammons - backgammons, backgammons), strict=True)
    equity = sum(share * equity_of_win(taken, winner, kind) for kind, share in shares)
    return equity_of_take(situation, equity if winner == situation.turn else -equity)

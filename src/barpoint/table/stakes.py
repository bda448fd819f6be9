"""Tokens: what may be wagered, and what a result pays."""

from barpoint.errors import NotNow
from barpoint.messages import tr, trn
from barpoint.rules.scoring import POINTS
from barpoint.rules.seats import Pair
from barpoint.table.state import Table, Terms

WELCOME_TOKENS = 1000
DAILY_FLOOR = 100
_BALANCE_PER_WAGER = 3
_LIMIT_IN_WAGERS = 16


def can_cover(wager: int, balance: int) -> bool:
    return balance >= _BALANCE_PER_WAGER * wager


def host_cannot_cover(wager: int) -> NotNow:
    return NotNow("cannot_cover", tr("The host can no longer cover a wager of {wager}.", wager=wager), field="wager")


def check_cover(wager: int, balance: int) -> None:
    if not can_cover(wager, balance):
        raise NotNow(
            "cannot_cover",
            trn(
                "A wager of {wager} needs {count} free token, and you have {balance}. "
                "The most you can wager is {most}.",
                "A wager of {wager} needs {count} free tokens, and you have {balance}. "
                "The most you can wager is {most}.",
                _BALANCE_PER_WAGER * wager,
                wager=wager,
                balance=balance,
                most=balance // _BALANCE_PER_WAGER,
            ),
            field="wager",
        )


def limit_for(terms: Terms, wager: int, balances: Pair[int]) -> int:
    """Return the most tokens that either player can lose. That many are held from both while they play."""
    if terms.length:
        return wager
    wagers = _LIMIT_IN_WAGERS if terms.cube or terms.rules.cube == "on" else POINTS[terms.rules.kinds[-1]]
    return min(wagers * wager, balances.white, balances.orange)


def payout(table: Table, points: int) -> int:
    """What the table's winner gets when its last game was worth `points`."""
    return table.wager if table.terms.length else min(table.wager * points, table.limit)

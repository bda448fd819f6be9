"""What can be asked of a tournament. `club.permissions` decides who may ask it."""

from collections.abc import Mapping
from typing import NamedTuple

from barpoint.rules.seats import Pair
from barpoint.table.state import Table
from barpoint.tournament.pairing import Pairs

Score = Pair[int] | tuple[int, int]
"""A match's score: by colour, or as two numbers of which the greater is the winner's."""


class Facts(NamedTuple):
    """What a tournament needs from outside itself to decide a command."""

    now: int
    """The time on the wall clock."""
    seed: bytes
    """The randomness for any draw."""
    tables: Mapping[int, Table]
    """The tables of the undecided pairings, by pairing id."""
    gone: frozenset[int] = frozenset()
    """Entrants whose account has been deleted, or has become a bot's."""
    director_gone: bool = False


class Enter(NamedTuple):
    players: tuple[int | None, ...]
    """The player id of each new entrant; None for someone with no account."""


class Withdraw(NamedTuple):
    entrant: int


class Start(NamedTuple):
    pass


class Cancel(NamedTuple):
    pass


class SetResult(NamedTuple):
    pairing: int
    winner: int
    reason: str | None = None
    score: Score | None = None


class CatchUp(NamedTuple):
    """Take in finished tables, deleted accounts and a start time that has come. Only the server sends it."""


class PairRound(NamedTuple):
    """Start the Swiss round that `swiss.search` found.

    Only the server sends it, and it is ignored if the tournament has changed since `seq`.
    """

    seq: int
    pairs: Pairs | None


Command = Enter | Withdraw | Start | Cancel | SetResult | CatchUp | PairRound

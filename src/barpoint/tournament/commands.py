"""What can be asked of a tournament. `club.permissions` decides who may ask it."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal, NamedTuple

from barpoint.rules.seats import Pair
from barpoint.table.state import Table
from barpoint.tournament.state import EnteredBy, TournamentTerms

Score = Pair[int] | tuple[int, int]
"""A match's score: by colour, or as two numbers of which the greater is the winner's."""
Pairs = Sequence[tuple[int, int | None]]
"""A round's matches, each as its white and orange entrant. Orange is None when white has no opponent."""
Tables = Mapping[int, Table]
"""The tables of the undecided pairings, by pairing id."""
Was = int | Literal["unseen"] | None
"""The winner that the caller saw: None if there was none, and `UNSEEN` if they do not say."""
UNSEEN: Final = "unseen"


class Facts(NamedTuple):
    """What a tournament needs from outside itself to decide a command."""

    now: int
    """The time on the wall clock."""
    seed: bytes
    """The randomness for any draw."""
    tables: Tables
    gone: frozenset[int] = frozenset()
    """Entrants whose account has been deleted, or has become a bot's."""
    director_gone: bool = False
    ratings: Mapping[int, float] = {}
    """The ratings by entrant, for a seeded draw."""


class Enter(NamedTuple):
    players: tuple[int | None, ...]
    """The player id of each new entrant; None for someone with no account. One who is out enters again."""
    again: tuple[int, ...] = ()
    """Entrants who are out, and enter again."""
    by: EnteredBy = "player"
    caller: int | None = None
    """The player who asks. If they are among those entered, that entry is their own."""

    def entered_by(self, player: int | None) -> EnteredBy:
        return "player" if player == self.caller else self.by


class Invite(NamedTuple):
    """Let these players enter by themselves, even after the start or where only the director enters people."""

    players: tuple[int, ...]


class Edit(NamedTuple):
    name: str
    terms: TournamentTerms
    starts_at: int | None


class Rename(NamedTuple):
    """Note that an entrant has a new name. Names are kept outside the tournament's state."""

    entrant: int


class Reinstate(NamedTuple):
    """Take back a withdrawal, and the walkovers that it gave."""

    entrant: int


class Swap(NamedTuple):
    one: int
    another: int


class SetBoard(NamedTuple):
    pairing: int
    board: int | None


class MarkStarted(NamedTuple):
    pairing: int
    started: bool = True


class Withdraw(NamedTuple):
    entrant: int
    by_themselves: bool = False


class Start(NamedTuple):
    pass


class Cancel(NamedTuple):
    by_moderator: bool = False


class SetResult(NamedTuple):
    """Enter or correct a result. If the winner stays the same, so do a reason and a score that are None."""

    pairing: int
    winner: int
    reason: str | None = None
    score: Score | None = None
    was: Was = UNSEEN
    pair_again: bool = False
    """Whether a Swiss round in play is paired again."""
    by_moderator: bool = False
    erase_score: bool = False
    """Whether a score that is None erases the one that was saved."""


class ReportResult(NamedTuple):
    """Give a result at the board as one of its players. It stands when the other gives the same."""

    pairing: int
    by: int
    winner: int
    score: Score | None = None
    was: Was = UNSEEN
    picked_name: bool = False
    """Whether either of its players has no account, and so is spoken for by whoever picked their name."""
    erase_score: bool = False
    """Whether a score that is None erases the one that this player reported before."""


class ClearResult(NamedTuple):
    """Take back a result at the board, or dismiss the reports of a match that has none."""

    pairing: int
    was: Was = UNSEEN


class ProposeTime(NamedTuple):
    pairing: int
    by: int
    at: int


class AcceptTime(NamedTuple):
    pairing: int
    by: int
    at: int
    """The time that they saw proposed."""


class DropProposal(NamedTuple):
    """Decline the opponent's proposal, or take back one's own."""

    pairing: int
    by: int


class CallOffTime(NamedTuple):
    """Take back an agreed time."""

    pairing: int
    by: int


class Postpone(NamedTuple):
    """Put off the date of an arranged match, or with None of all that have not begun."""

    pairing: int | None
    ms: int


class CatchUp(NamedTuple):
    """Take in finished tables, deleted accounts and a start time that has come. Only the server sends it."""


class PairRound(NamedTuple):
    """Start the Swiss round that `swiss.search` found.

    Only the server sends it, and it is ignored if the tournament has changed since `seq`.
    """

    seq: int
    pairs: Pairs | None


EntryCommand = Enter | Invite | Withdraw | Reinstate | Rename
ArrangingCommand = Edit | Swap | SetBoard | MarkStarted
ResultCommand = SetResult | ReportResult | ClearResult
AppointmentCommand = ProposeTime | AcceptTime | DropProposal | CallOffTime | Postpone
Command = EntryCommand | ArrangingCommand | ResultCommand | AppointmentCommand | Start | Cancel | CatchUp | PairRound

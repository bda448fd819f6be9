"""What happened at a refereed table. Events are facts: a later rule change cannot rewrite them.

They are stored and published as JSON: add fields only with defaults, and rename none.
"""

from typing import Literal

from msgspec import Struct

from barpoint.rules.dice import Dice
from barpoint.rules.position import OPENING_BOARD, Board, Step
from barpoint.rules.scoring import Kind
from barpoint.rules.seats import Seat
from barpoint.rules.situation import Situation
from barpoint.table.state import How, Result, Terms, TournamentMatch


class Opened(Struct, frozen=True, tag="opened", omit_defaults=True):
    player: int
    wager: int
    terms: Terms
    deadline: int
    pairing: TournamentMatch | None = None
    start: Situation | None = None


class Joined(Struct, frozen=True, tag="joined", omit_defaults=True):
    player: int
    named_wager: int
    wager: int
    limit: int
    confirm_by: int | None = None


class Left(Struct, frozen=True, tag="left", omit_defaults=True):
    """Orange left the seat."""

    timed_out: bool = False


class Cancelled(Struct, frozen=True, tag="cancelled", omit_defaults=True):
    why: Literal["withdrawn", "declined", "expired", "called_off"]
    moved_to: str | None = None
    """The table at which "Play now" has seated this one's host."""


class Readied(Struct, frozen=True, tag="ready"):
    seat: Seat
    seed: str
    lapses: bool = False


class WentAway(Struct, frozen=True, tag="away"):
    """This seat's confirmation lapses at the deadline, unless its player is back by then."""

    seat: Seat
    deadline: int


class CameBack(Struct, frozen=True, tag="back"):
    seat: Seat


class Lapsed(Struct, frozen=True, tag="lapsed"):
    seat: Seat


class GameStarted(Struct, frozen=True, tag="game_started", omit_defaults=True):
    number: int
    crawford: bool
    start: Situation | None = None
    """In place of the opening throw. Its dice are given, so they are none of the table's rolls."""
    board: Board = OPENING_BOARD
    """A variant's starting position. `start` comes before it."""


class OpeningThrown(Struct, frozen=True, tag="opening"):
    dice: Dice
    """White's die, then orange's."""


class Rolled(Struct, frozen=True, tag="rolled"):
    seat: Seat
    dice: Dice


class Moved(Struct, frozen=True, tag="moved", omit_defaults=True):
    seat: Seat
    steps: tuple[Step, ...]
    """Empty when the roll could not be played."""
    forced: bool = False
    """The server made it, at a slow table, because every legal play had the same result."""


class Doubled(Struct, frozen=True, tag="doubled"):
    seat: Seat
    value: int


class Took(Struct, frozen=True, tag="took"):
    seat: Seat
    value: int


class Beavered(Struct, frozen=True, tag="beavered"):
    """Took, turned the cube again to `value`, and kept it."""

    seat: Seat
    value: int


class Passed(Struct, frozen=True, tag="passed"):
    seat: Seat
    timed_out: bool = False


class GiveUpOffered(Struct, frozen=True, tag="give_up"):
    seat: Seat
    kind: Kind
    since: int
    deadline: int


class Accepted(Struct, frozen=True, tag="accepted"):
    seat: Seat
    timed_out: bool = False


class Denied(Struct, frozen=True, tag="denied"):
    seat: Seat
    timed_out: bool = False


class Missed(Struct, frozen=True, tag="missed"):
    seat: Seat
    misses: int


ForfeitCause = Literal["misses", "clock", "idle", "resigned", "ruling"]


class Forfeited(Struct, frozen=True, tag="forfeited"):
    seat: Seat
    why: ForfeitCause


class TimerSet(Struct, frozen=True, tag="timer"):
    deadline: int


class ReserveUsed(Struct, frozen=True, tag="reserve"):
    seat: Seat
    ms_left: int


class GameEnded(Struct, frozen=True, tag="game_ended"):
    winner: Seat
    kind: Kind
    how: How
    points: int


class Finished(Struct, frozen=True, tag="finished"):
    result: Result


Seating = Opened | Joined | Left | Cancelled | Readied | WentAway | CameBack | Lapsed
GameEvent = GameStarted | OpeningThrown | Rolled | Moved | Doubled | Took | Beavered | Passed | GameEnded | Finished
Interruption = GiveUpOffered | Accepted | Denied | Missed | Forfeited | TimerSet | ReserveUsed
Event = Seating | GameEvent | Interruption

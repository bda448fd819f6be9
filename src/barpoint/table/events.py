"""What happened at a refereed table. Events are facts: a later rule change cannot rewrite them.

They are stored and published as JSON: add fields only with defaults, and rename none.
"""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from barpoint.rules.dice import Dice
from barpoint.rules.position import OPENING_BOARD, Board, Step
from barpoint.rules.scoring import Kind
from barpoint.rules.seats import Seat
from barpoint.rules.situation import Situation
from barpoint.rules.variants import VariantName
from barpoint.table.state import How, Result, Terms, TournamentMatch


class Opened(Struct, frozen=True, tag="opened", omit_defaults=True):
    """The host opened the table. It waits until `deadline` for play to start."""

    player: int
    wager: int
    terms: Terms
    deadline: int
    pairing: TournamentMatch | None = None
    start: Situation | None = None


class Joined(Struct, frozen=True, tag="joined", omit_defaults=True):
    """A second player sat down. `wager` is the lower of the host's and the one that they named."""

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
    """The other table at which "Play now" has seated the host, if that is why this one was cancelled."""


class Readied(Struct, frozen=True, tag="ready"):
    """A player confirmed that they are ready, and gave their seed for the dice."""

    seat: Seat
    seed: str
    lapses: bool = False
    until: int | UnsetType = UNSET
    """When it lapses at the latest. Only an arranged match has it."""


class WentAway(Struct, frozen=True, tag="away"):
    """A player who had confirmed left the page. The confirmation lapses at the deadline unless they are back."""

    seat: Seat
    deadline: int


class CameBack(Struct, frozen=True, tag="back"):
    """A player returned before their confirmation lapsed."""

    seat: Seat


class Lapsed(Struct, frozen=True, tag="lapsed"):
    """A player stayed away too long, and must confirm again."""

    seat: Seat


class GameStarted(Struct, frozen=True, tag="game_started", omit_defaults=True):
    number: int
    crawford: bool
    start: Situation | None = None
    """The position that play goes on from, in place of an opening throw.

    Its dice, if any, are not counted among the table's rolls.
    """
    board: Board = OPENING_BOARD
    """The variant's starting position. It is ignored when there is a `start`."""
    variant: VariantName = "standard"
    """The game that is played, which changes in Tavli."""
    starter: Seat | None = None
    """The last game's winner, if they throw first and there is no opening throw."""


class OpeningThrown(Struct, frozen=True, tag="opening", omit_defaults=True):
    dice: Dice
    """White's die, then orange's."""
    afresh: bool = False
    """Whether the dice only say who starts, and that player then throws both."""


class Rolled(Struct, frozen=True, tag="rolled"):
    seat: Seat
    dice: Dice


class Moved(Struct, frozen=True, tag="moved", omit_defaults=True):
    seat: Seat
    steps: tuple[Step, ...]
    """The steps played; empty when the roll could not be played."""
    forced: bool = False
    """Whether the server made the play, as it does at a slow table when there is only one legal result."""


class Doubled(Struct, frozen=True, tag="doubled"):
    seat: Seat
    value: int


class Took(Struct, frozen=True, tag="took"):
    seat: Seat
    value: int


class Beavered(Struct, frozen=True, tag="beavered"):
    """A player took a double, turned the cube again to `value`, and kept it."""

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
    """A player let the turn timer run out. `misses` counts how often in this game."""

    seat: Seat
    misses: int


ForfeitCause = Literal["misses", "clock", "idle", "resigned", "ruling"]


class Forfeited(Struct, frozen=True, tag="forfeited"):
    seat: Seat
    why: ForfeitCause


class TimerSet(Struct, frozen=True, tag="timer"):
    deadline: int


class ReserveUsed(Struct, frozen=True, tag="reserve"):
    """A player's clock ran into their reserve time, of which `ms_left` remains."""

    seat: Seat
    ms_left: int


class GameEnded(Struct, frozen=True, tag="game_ended"):
    winner: Seat
    kind: Kind
    how: How
    points: int


class GameDrawn(Struct, frozen=True, tag="game_drawn"):
    """The game scores nothing, and another follows: both mothers are pinned, or neither side can ever move."""

    why: Literal["mothers", "deadlock"]


class Finished(Struct, frozen=True, tag="finished"):
    result: Result


Seating = Opened | Joined | Left | Cancelled | Readied | WentAway | CameBack | Lapsed
GameEvent = (
    GameStarted | OpeningThrown | Rolled | Moved | Doubled | Took | Beavered | Passed | GameEnded | GameDrawn | Finished
)
Interruption = GiveUpOffered | Accepted | Denied | Missed | Forfeited | TimerSet | ReserveUsed
Event = Seating | GameEvent | Interruption

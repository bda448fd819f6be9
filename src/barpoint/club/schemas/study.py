"""Positions and reviews. The engine's own results are in `engine.analysis` and `engine.report`."""

from msgspec import Struct

from barpoint.club.schemas.tables import BoardView, CubeView, Rules
from barpoint.engine.analysis import Analysis, CubeDecision
from barpoint.engine.reasons.reason import Reason
from barpoint.engine.report import Review
from barpoint.formats.record import MatchRecord
from barpoint.rules.dice import Dice
from barpoint.rules.graph import Node
from barpoint.rules.position import Step
from barpoint.rules.seats import Pair, Seat
from barpoint.rules.situation import WhyNoDouble
from barpoint.store.reviews import ReviewStatus


class LegalPlay(Struct, frozen=True):
    steps: tuple[Step, ...]
    notation: str
    after: str
    """The GNU Backgammon Position ID after the play, with the opponent on roll."""


class LegalPlays(Struct, frozen=True):
    plays: list[LegalPlay]


class PositionView(Rules, frozen=True, kw_only=True):
    board: BoardView
    cube: CubeView | None
    xgid: str
    gnubg_id: str
    score: Pair[int]
    crawford: bool
    turn: Seat
    dice: Dice | None
    graph: list[Node] | None


class ScoreCell(Struct, frozen=True):
    away: tuple[int, int]
    """The points that the player on roll still needs, and then the opponent."""
    cube: CubeDecision | None
    """The cube decision at that score; None if the player may not double, for the reason in `no_choice`."""
    no_choice: WhyNoDouble | None


class ScoreGrid(Struct, frozen=True):
    cells: list[ScoreCell]


class TutorWarning(Struct, frozen=True):
    loss: float
    analysis: Analysis
    reason: Reason


class TutorReply(Struct, frozen=True):
    warning: TutorWarning | None
    remark: Reason | None = None
    """Why the choice is an error, if it is less than a blunder and `remarks` were asked for."""


class ReviewView(Struct, frozen=True, kw_only=True):
    id: str
    table: str | None
    status: ReviewStatus
    done: int
    total: int
    failure: str | None
    result: Review | None
    """The report, with `players` keyed by seat. While it is made again, or if that fails, the earlier one."""
    notes: list[str]
    """What was assumed or left out in reading the file."""
    outdated: bool = False
    """The result is of an older method, and the review can be made again."""
    hinted: bool = False
    """The table's player had the engine's help, so it counts for no average."""


class Upload(Struct, frozen=True):
    """An uploaded match, in a player's download of their data."""

    id: str
    at: int
    status: ReviewStatus
    players: Pair[str]
    match: MatchRecord

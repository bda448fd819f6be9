"""Drills: positions that come back until they are known."""

from typing import Literal

from msgspec import Struct

from barpoint.club.schemas.study import PositionView
from barpoint.engine.analysis import CubeChoice, CubeDecision, RatedPlay
from barpoint.engine.value import PositionType
from barpoint.rules.seats import Seat
from barpoint.store.drills import Deck as Deck
from barpoint.store.drills import Origin
from barpoint.store.library.mistakes import MistakeKind

DrillType = Literal[MistakeKind, "cube", "unknown", PositionType]


class Drill(Struct, frozen=True, kw_only=True):
    position: PositionView
    """Its `xgid` names the drill."""
    seat: Seat
    """Who is to decide."""
    choices: list[CubeChoice]
    """Empty when there is a roll to play."""
    answers: int
    """How many answers have counted. The next one must quote this number."""
    origin: Origin | None
    """Where the player made this mistake, if they did."""
    title: str = ""
    question: str = ""
    """With `title`, the position's words in the collection that is being drilled."""


class DrillQueue(Struct, frozen=True, kw_only=True):
    drills: list[Drill]
    """The next few: those that are due, then new mistakes from the worst down."""
    due: int
    new: int
    later: int
    next_in_ms: int | None
    """Until the first of the later ones."""
    collection_name: str | None = None


class DrillResult(Struct, frozen=True, kw_only=True):
    right: bool
    loss: float | None
    """None for a player who asked to be shown."""
    repeated: bool
    """It is the play that was made in the game."""
    counted: bool
    due_in_ms: int
    plays: tuple[RatedPlay, ...]
    cube: CubeDecision | None

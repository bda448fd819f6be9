"""The daily puzzle."""

from msgspec import Struct

from barpoint.club.schemas.study import PositionView
from barpoint.engine.puzzle import Attempt


class DailyPuzzle(Struct, frozen=True):
    day: str
    position: PositionView | None
    """None where the engine cannot run."""
    plays: list[Attempt]
    """Every legal play, best first."""

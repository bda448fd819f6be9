"""A season's terms. Stored as JSON: add fields only with defaults, and rename none."""

from msgspec import Struct


class Points(Struct, frozen=True, kw_only=True):
    """The points that a finished event gives."""

    entry: int | float = 0
    win: int | float = 0
    places: tuple[int | float, ...] = ()
    """For the first place, the second and so on."""
    by_length: bool = False
    """Whether a win's points are multiplied by the match's length."""


class SeasonTerms(Struct, frozen=True, kw_only=True):
    """How a season is scored: by `points`, or as a league if it has `move`."""

    points: Points = Points()
    best: int | None = None
    """How many of a player's events count. With None, all do."""
    move: int | None = None
    """How many players go up, and how many down, between neighbouring divisions."""

    @property
    def league(self) -> bool:
        return self.move is not None

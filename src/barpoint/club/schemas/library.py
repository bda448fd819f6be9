"""The library, and the insights that are drawn from it."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from barpoint.rules.seats import Seat
from barpoint.rules.variant import Feature, VariantName
from barpoint.store.library.mistakes import Mistake
from barpoint.store.reviews import ReviewStatus

LibraryOrder = Literal["added", "newest", "oldest", "best", "worst", "opponent"]


class RefusedFile(Struct, frozen=True):
    name: str
    detail: str


class NotedFile(Struct, frozen=True):
    id: str
    name: str
    notes: list[str]
    """The first 10 notes. The file's review has them all."""


class PositionFile(Struct, frozen=True):
    name: str
    xgid: str


class DuplicateFile(Struct, frozen=True):
    name: str
    review: str | None
    table: str | None
    """The library's copy of the match is this table, or else the upload that has this `review`."""


class Added(Struct, frozen=True):
    added: list[str]
    """The ids of the new matches' reviews."""
    duplicates: int
    refused: list[RefusedFile]
    noted: list[NotedFile] | UnsetType = UNSET
    """The added files in which something was assumed or left out, if there are any."""
    duplicate_names: list[str] | UnsetType = UNSET
    """The files that `duplicates` counts, if there are any."""
    positions: list[PositionFile] | UnsetType = UNSET
    """The files that hold a position and no match, if there are any. A library does not keep them."""
    duplicate_files: list[DuplicateFile] | UnsetType = UNSET
    """The same files as `duplicate_names`, each with the match that it repeats."""


class OwnUpload(Struct, frozen=True):
    seat: Seat | None
    """The side that has one of the player's names. None if neither has, or both have."""


class LibraryMatch(Struct, frozen=True, kw_only=True):
    id: str
    """Its review's; a table that has none yet goes by its own."""
    at: int
    played_at: int
    table: str | None
    players: list[str]
    me: int | None
    length: int
    variant: VariantName
    """Nackgammon counts as standard."""
    features: list[Feature]
    """What its game has. Without "match_file" it downloads only as text."""
    status: ReviewStatus
    pr: float | None


class LibraryPage(Struct, frozen=True):
    matches: list[LibraryMatch]
    next: int | None


class LibrarySummary(Struct, frozen=True, kw_only=True):
    total: int
    waiting: int
    engine_away: str | None
    """Why those that wait are not being reviewed."""
    names: list[str]
    suggested_names: list[str]


class Aliases(Struct, frozen=True):
    names: list[str]
    """The names that the player has in files from elsewhere."""


class Figure(Struct, frozen=True, kw_only=True):
    pr: float | None
    margin: float | None
    """The true PR lies within this of `pr`, 19 times in 20."""
    decisions: int
    mistakes: int
    loss: float


class Period(Struct, frozen=True, kw_only=True):
    since: int
    until: int
    matches: int
    pr: float
    margin: float | None


class Insights(Struct, frozen=True, kw_only=True):
    name: str
    shared: bool
    variant: VariantName
    """The one variant that the figures are of. Nackgammon counts as standard."""
    variants: list[VariantName]
    """Every variant in which the player has figures."""
    matches: int
    overall: Figure
    checker: Figure
    cube: Figure
    by_type: dict[str, Figure]
    by_cube_error: dict[str, Figure]
    periods: list[Period]


class Mistakes(Struct, frozen=True):
    mistakes: list[Mistake]
    next: int | None

"""A table as it stands, and what ending it would cost."""

from typing import Literal

from msgspec import Struct

from barpoint.freeboard.layout import Faces
from barpoint.rules.dice import Dice
from barpoint.rules.scoring import Kind
from barpoint.rules.seats import Pair, Seat
from barpoint.store.players import Named, Person
from barpoint.store.reviews import ReviewSummary
from barpoint.table.state import Result, Status, Terms, TournamentMatch

Action = Literal["move", "double_or_roll", "take_or_pass", "accept_or_deny"]
TableKind = Literal["game", "match", "free"]
BoardView = Pair[tuple[int, ...]]
"""25 counts a side: points 1 to 24, then the bar."""


class SeatView(Named, frozen=True, kw_only=True):
    guest: bool
    bot: bool
    rating: float | None
    rating_after: float | None
    rating_change: float | None
    wager: int
    ready: bool
    lapsed: bool


class TermsView(Terms, frozen=True, kw_only=True):
    invited: Person | None = None  # type: ignore[assignment]  # the one term that is shown with more than is stored


class CubeView(Struct, frozen=True):
    value: int
    owner: Seat | None


class AwaitingView(Struct, frozen=True):
    seat: Seat
    action: Action
    ms_left: int | None


class OfferView(Struct, frozen=True, kw_only=True):
    seat: Seat
    kind: Kind
    points: int
    turn: Seat
    dice: Dice | None
    ms_left: int | None


class MatchView(Struct, frozen=True, kw_only=True):
    length: int
    score: Pair[int]
    crawford: bool
    game: int
    reserve_ms: Pair[int] | None


class RematchView(Struct, frozen=True):
    id: str | None
    """Of a private table, it is only for the players."""
    player: int
    status: Status
    wager: int


class WinView(Struct, frozen=True):
    colour: Seat
    kind: Kind


class Rules(Struct, frozen=True, kw_only=True):
    length: int
    max_cube: int
    jacoby: bool
    beavers: bool
    max_points: float | None = None
    """The most that a game paid, in wagers, at a table for tokens."""


class FreeView(Rules, frozen=True, kw_only=True):
    faces: Faces
    linked: bool
    permitted: list[Person]
    can_undo: bool
    turn: Seat
    score: Pair[int]
    crawford: bool
    win: WinView | None
    xgid: str
    gnubg_id: str


class TableHeading(Struct, frozen=True, kw_only=True):
    id: str
    kind: TableKind
    status: Status
    seats: Pair[SeatView | None]
    terms: TermsView
    wager: int


class TableView(TableHeading, frozen=True, kw_only=True):
    seq: int
    limit: int = 0
    commitment: str | None = None
    restored_at: int | None = None
    """When a restore from a backup gave the table this commitment."""
    board: BoardView
    xgid: str | None
    position: str | None = None
    """The XGID that play went on from, at a table against the computer."""
    dice: Dice | None
    cube: CubeView | None
    awaiting: AwaitingView | None = None
    may_beaver: bool = False
    """Whether the double that awaits an answer may be beavered."""
    race: bool = False
    """Whether the two sides have passed each other, so that `move_in_race` is allowed."""
    offer: OfferView | None = None
    confirm_ms_left: int | None = None
    """How long whoever has joined a slow table may still take to confirm."""
    misses: Pair[int] = Pair(0, 0)
    match: MatchView | None = None
    result: Result | None = None
    rematch: RematchView | None = None
    review: ReviewSummary | None = None
    free: FreeView | None = None
    tournament: str | None = None
    pairing: TournamentMatch | None = None
    show_ms_left: int | None = None
    """How long the players of a tournament's table may still take to confirm."""
    ruling: str | None = None


class Turns(Struct, frozen=True):
    tables: list[TableView]


class RatingAtStake(Struct, frozen=True):
    win: dict[Kind, float]
    lose: dict[Kind, float]


class GiveUpCost(Struct, frozen=True, kw_only=True):
    kind: Kind
    points: int
    tokens: int
    rating: float | None
    ends_table: bool
    refusal: str | None


class Hindrance(Struct, frozen=True):
    code: str
    detail: str


class Stakes(Struct, frozen=True):
    rating: RatingAtStake | None
    give_up: list[GiveUpCost]
    hindrance: Hindrance | None
    """The refusal that taking the free seat would meet, or, at a finished table, a rematch."""

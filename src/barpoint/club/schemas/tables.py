"""A table as it stands, and what ending it would cost."""

from typing import Literal

from msgspec import Struct

from barpoint.freeboard.layout import Faces
from barpoint.rules.dice import Dice
from barpoint.rules.scoring import Kind
from barpoint.rules.seats import Pair, Seat
from barpoint.rules.variant import Feature, LoneChecker, VariantName
from barpoint.store.players import Named, Person
from barpoint.store.reviews import ReviewSummary
from barpoint.table.state import Result, Status, TableKind, Terms, TournamentMatch

Action = Literal["move", "double_or_roll", "take_or_pass", "accept_or_deny", "opening_dice", "dice", "double_or_dice"]
BoardView = Pair[tuple[int, ...]]
"""25 counts a side: points 1 to 24, then the bar."""
Pinned = Pair[tuple[int, ...]]
"""The points, in each side's own numbers, on which its checker is pinned."""


class GameView(Struct, frozen=True, kw_only=True):
    """What a page needs to draw a game, and to know what to offer for it."""

    same_way: bool
    """Whether both go the same way round. A side's point p is then the other's (p + 11) mod 24 + 1, not 25 − p."""
    checkers: int
    bar: bool
    lone_checker: LoneChecker
    """What becomes of a lone checker: it is `hit` or `pinned`, or it `closes` its point."""
    kinds: tuple[Kind, ...]
    """The kinds of win."""
    features: tuple[Feature, ...]
    """Whether the game has an XGID, and .mat and .sgf files."""


class SeatView(Named, frozen=True, kw_only=True):
    guest: bool
    bot: bool
    rating: float | None
    """The player's rating today, in the pool of this table's game."""
    rating_after: float | None
    """The rating that this table left them with, once a rated table has finished."""
    rating_change: float | None
    wager: int
    ready: bool
    lapsed: bool
    """Whether their `ready` was taken back because they had no socket at the table."""


class TermsView(Terms, frozen=True, kw_only=True):
    invited: Person | None = None  # type: ignore[assignment]  # the one term that is shown with more than is stored


class CubeView(Struct, frozen=True):
    value: int
    owner: Seat | None
    """Null while the cube is in the middle."""


class AwaitingView(Struct, frozen=True):
    seat: Seat
    action: Action
    ms_left: int | None
    """Null when the decision is untimed. With a clock, it is the delay plus the reserve."""


class OfferView(Struct, frozen=True, kw_only=True):
    seat: Seat
    kind: Kind
    points: int
    turn: Seat
    """With `dice`, where play goes on if the offer is denied."""
    dice: Dice | None
    ms_left: int | None
    """What is left of the offerer's own timer, if it is running."""


class MatchView(Struct, frozen=True, kw_only=True):
    length: int
    score: Pair[int]
    crawford: bool
    game: int
    reserve_ms: Pair[int] | None
    """Each seat's reserve before the present decision, or null without a clock."""
    rotation: dict[VariantName, GameView]
    """The games that are played in turn, as in Tavli. Empty in a match of one game."""


class VerdictView(Struct, frozen=True):
    winner: Seat
    reason: str | None
    by_moderator: bool
    reversed: bool
    """Whether it differs from how the table itself ended."""


class RematchView(Struct, frozen=True):
    id: str | None
    """At a private table, this is null for all but the players."""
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
    """What each die shows, or null."""
    linked: bool
    permitted: list[Person]
    """The spectators who may move the checkers."""
    can_undo: bool
    turn: Seat
    score: Pair[int]
    crawford: bool
    win: WinView | None
    """Set while one side has borne off every checker."""
    xgid: str | None
    """Null in a game that has none, as `gnubg_id` is."""
    gnubg_id: str | None
    position_id: str
    """The XGID or, in a game that has none, the position as text."""


class TableHeading(Struct, frozen=True, kw_only=True):
    id: str
    kind: TableKind
    status: Status
    """A table is `cancelled` if it never started, or if its tournament was cancelled."""
    seats: Pair[SeatView | None]
    """An empty seat is null. The computer's `id` is negative."""
    terms: TermsView
    wager: int


class TableView(TableHeading, frozen=True, kw_only=True):
    seq: int
    """Grows with every change of play. Chat and presence leave it alone."""
    limit: int = 0
    commitment: str | None = None
    restored_at: int | None = None
    """When a restore from a backup gave the table this commitment. `seq` may have gone back then."""
    board: BoardView
    """25 counts a side, in that side's own numbers: points 1 to 24, then the bar. The rest are off."""
    pinned: Pinned
    """A pinned checker is counted in `board` too."""
    variant: VariantName
    """The game being played now, which changes in Tavli."""
    game: GameView
    xgid: str | None
    """The position, with white as the bottom player. Null in a game that has no XGID, or when play is not under way."""
    position_id: str | None
    """The XGID or, in a game that has none, the position as text. Null when play is not under way."""
    position: str | None = None
    """The XGID that play went on from, at a table against the computer."""
    dice: Dice | None
    """Null unless a move is due."""
    cube: CubeView | None
    """Null when no cube is in use."""
    awaiting: AwaitingView | None = None
    """Who must decide what. Null unless play is under way."""
    may_beaver: bool = False
    """Whether the double that awaits an answer may be beavered."""
    race: bool = False
    """Whether the two sides have passed each other, so that `move_in_race` is allowed."""
    offer: OfferView | None = None
    """An offer to give up that awaits its answer."""
    confirm_ms_left: int | None = None
    """How long whoever has joined a slow table may still take to confirm."""
    misses: Pair[int] = Pair(0, 0)
    match: MatchView | None = None
    result: Result | None = None
    """Its `points` are the last game's result times the cube, or 1 under the Jacoby rule."""
    rematch: RematchView | None = None
    """Set once a player has asked for one."""
    review: ReviewSummary | None = None
    """Null until the table has one. Once it is done, each seat has a `pr`, which is null with no decisions."""
    free: FreeView | None = None
    tournament: str | None = None
    """The id of the tournament that the table belongs to."""
    pairing: TournamentMatch | None = None
    show_ms_left: int | None = None
    """How long the players of a tournament's table may still take to confirm."""
    ruling: str | None = None
    """The director's reason, if a ruling ended the table."""
    verdict: VerdictView | None = None
    """The tournament's ruling on this match as it stands now, which counts in place of `result`."""


class Turns(Struct, frozen=True):
    tables: list[TableView]


class RatingAtStake(Struct, frozen=True):
    win: dict[Kind, float]
    """The change to the caller's rating for each kind of win. `lose` has the same for a loss."""
    lose: dict[Kind, float]


class GiveUpCost(Struct, frozen=True, kw_only=True):
    kind: Kind
    points: int
    tokens: int
    rating: float | None
    ends_table: bool
    refusal: str | None
    """Why this cannot be offered now, or null."""


class Hindrance(Struct, frozen=True):
    code: str
    detail: str


class Stakes(Struct, frozen=True):
    rating: RatingAtStake | None
    """Null at an unrated table."""
    give_up: list[GiveUpCost]
    hindrance: Hindrance | None
    """The refusal that taking the free seat would meet, or, at a finished table, a rematch."""

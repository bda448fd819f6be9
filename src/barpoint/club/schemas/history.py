"""A table's past: its dice, its events and its replay."""

from typing import Literal

from msgspec import Struct

from barpoint.club.schemas.tables import BoardView, CubeView, GameView, Pinned, Rules, TableView
from barpoint.formats.record import Forfeit
from barpoint.rules.dice import Dice
from barpoint.rules.position import Step
from barpoint.rules.seats import Pair, Seat
from barpoint.rules.variant import GameName, VariantName
from barpoint.store.db.codec import Event
from barpoint.store.players import Person

MoveType = Literal["turn", "double", "take", "drop"]
OfferName = Literal["double", "beaver", "raccoon"]


class EarlierSecret(Struct, frozen=True, kw_only=True):
    """A secret that was replaced when the club was restored from a backup."""

    commitment: str
    secret: str | None
    restored_at: int
    seq: int
    """The table's, in the backup."""
    rolls: int
    """How many rolls the table had in the backup. The next secret gives those that follow."""


class DiceProof(Struct, frozen=True, kw_only=True):
    commitment: str
    seeds: Pair[str | None]
    rolls: list[Dice]
    secret: str | None
    """Null until the table has finished, and always with `own_dice`."""
    earlier: list[EarlierSecret]
    """The secrets that restores from a backup have replaced, oldest first."""
    own_dice: bool
    """Whether the players entered the `rolls`. They then follow from no secret, and nothing can be checked."""


class Change(Struct, frozen=True):
    seq: int
    at: int
    events: list[Event]


class History(Struct, frozen=True):
    changes: list[Change]
    names: dict[int, str]
    """The players' names, by id."""
    bots: list[Person]


class Visit(Struct, frozen=True, kw_only=True):
    """How far a player has followed a table, and what has happened since."""

    seq: int
    """The latest change that the player has seen."""
    chat: int
    """The id of the latest message that the player has read."""
    before: TableView | None
    """The table before `changes`; None when there are none."""
    changes: list[Change]
    """The changes since `seq`, the last 12 at most."""


class Scene(Struct, frozen=True):
    """What a board needs to show a situation."""

    board: BoardView
    pinned: Pinned
    cube: CubeView | None
    xgid: str | None
    """Null in a game that has none."""
    position_id: str
    """The XGID or, in a game that has none, the position as text."""


class CubeOffer(Struct, frozen=True):
    name: OfferName
    value: int


class ReplayedMove(Scene, frozen=True, kw_only=True):
    type: MoveType
    seat: Seat
    dice: Dice | None
    steps: tuple[Step, ...] | None
    notation: str | None
    illegal: bool
    offer: CubeOffer | None
    """The double, beaver or raccoon that this move makes or answers."""


class ReplayedGame(Struct, frozen=True, kw_only=True):
    variant: GameName
    game: GameView
    score: Pair[int]
    crawford: bool
    drawn: bool
    winner: Seat | None
    points: int | None
    resigned: bool
    moves: list[ReplayedMove]
    """Each has the board, the cube and the XGID as its player faced them."""
    end: Scene
    """The position after the last move."""


class Replay(Rules, frozen=True, kw_only=True):
    variant: VariantName
    """Nackgammon counts as standard. Each game has its own too, which differs in Tavli."""
    players: Pair[str]
    winner: Seat | None
    forfeit: Forfeit | None
    games: list[ReplayedGame]
    notes: list[str]
    """What was assumed or left out in reading an uploaded file."""

"""The lobby, chat, and the frames that sockets get."""

from collections.abc import Sequence

from msgspec import UNSET, Struct, UnsetType

from barpoint.club.schemas.history import Change
from barpoint.club.schemas.notices import NoticeFrame, UnreadFrame
from barpoint.club.schemas.people import Card
from barpoint.club.schemas.tables import BoardView, CubeView, TableHeading, TableView
from barpoint.club.schemas.tournaments import TournamentFrame
from barpoint.rules.dice import Dice
from barpoint.rules.graph import Node
from barpoint.rules.seats import Pair, Seat
from barpoint.store.chat import Message
from barpoint.store.db.codec import Event
from barpoint.store.players import Person
from barpoint.table.state import Result


class Listed(TableHeading, frozen=True, kw_only=True):
    score: Pair[int] | None
    turn: Seat | None


class OwnTable(Listed, frozen=True, kw_only=True):
    board: BoardView
    dice: Dice | None
    cube: CubeView | None
    hours_left: int | None
    """For a slow table's present decision, rounded up. A finer figure would change the lobby every second."""
    hindrance: str | None
    """The code of the refusal that accepting this challenge would meet."""


class RecentTable(Listed, frozen=True, kw_only=True):
    result: Result
    at: int


class RecentTables(Struct, frozen=True):
    tables: list[RecentTable]


class Lobby(Struct, frozen=True, kw_only=True):
    open: list[Listed]
    """The newest 50 tables with a free seat, live ones first and at most 3 from one host."""
    playing: list[Listed]
    """The newest 50 tables in play, live ones first and at most 3 from one host."""
    mine: list[OwnTable]
    """The caller's unfinished tables, and the challenges to them."""
    recent: list[RecentTable]
    """The last 6 to finish among the 50 newest finished public tables."""
    online: list[Card]
    online_count: int
    kept_apart: list[int]
    """Those of `online` whom a block keeps from playing the caller."""


class Messages(Struct, frozen=True):
    messages: list[Message]


class TableFrame(Struct, frozen=True, tag="table"):
    table: TableView
    events: Sequence[Event]
    you: Seat | UnsetType = UNSET
    """The caller's seat. On one device, it is the seat whose decision is awaited."""
    graph: list[Node] | UnsetType = UNSET
    """The legal steps. Only the player who must move gets them."""
    missed: Sequence[Change] | UnsetType = UNSET
    """Only in the first frame of a socket that was opened with `after`: the changes since that `seq`."""


class PresenceFrame(Struct, frozen=True, tag="presence"):
    connected: Pair[bool]
    watchers: int
    spectators: list[Person]


class ChatFrame(Messages, frozen=True, tag="chat"):
    pass


class DragFrame(Struct, frozen=True, tag="drag"):
    player: int
    colour: Seat
    source: int
    at: tuple[float, float] | None


class LobbyFrame(Lobby, frozen=True, tag="lobby"):
    pass


class ErrorFrame(Struct, frozen=True, tag="error"):
    code: str
    detail: str
    field: str | None
    command_id: str | UnsetType = UNSET


class AckFrame(Struct, frozen=True, tag="ack"):
    """The command with this id has been carried out, now or when it was first sent."""

    command_id: str


class PongFrame(Struct, frozen=True, tag="pong"):
    pass


Frame = (
    TableFrame
    | PresenceFrame
    | ChatFrame
    | DragFrame
    | LobbyFrame
    | AckFrame
    | ErrorFrame
    | PongFrame
    | NoticeFrame
    | UnreadFrame
    | TournamentFrame
)

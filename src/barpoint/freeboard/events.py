"""What happened on a free board, and how each event changes it. Stored as JSON: add fields only with defaults."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from barpoint.freeboard.layout import Faces, Layout, Win
from barpoint.freeboard.state import UNDO_DEPTH, FreeBoard
from barpoint.freeboard.undo import Reversal
from barpoint.rules.position import Position
from barpoint.rules.scoring import Kind
from barpoint.rules.seats import Pair, Seat


class BoardEvent(Struct, frozen=True):
    """The base of every free board event: it names the player who caused it."""

    player: int


class BoardOpened(BoardEvent, frozen=True, tag="board_opened"):
    public: bool
    layout: Layout


class Sat(BoardEvent, frozen=True, tag="sat"):
    """A player took the second seat."""


class Stood(BoardEvent, frozen=True, tag="stood"):
    """The player in the second seat left it."""


class Closed(BoardEvent, frozen=True, tag="closed"):
    pass


class Permitted(BoardEvent, frozen=True, tag="permitted"):
    spectator: int
    allowed: bool


class Placed(BoardEvent, frozen=True, tag="placed"):
    colour: Seat
    source: int
    target: int
    hit: bool
    earlier_win: Win | None = None
    """The win that the board showed before this move, if any."""
    pin: bool = False


class Won(BoardEvent, frozen=True, tag="won"):
    colour: Seat
    kind: Kind


class Threw(BoardEvent, frozen=True, tag="threw"):
    faces: Faces
    """What each die came up; None for a die that was not thrown."""


class Linked(BoardEvent, frozen=True, tag="linked"):
    linked: bool


class LaidOut(BoardEvent, frozen=True, tag="laid_out"):
    """The whole layout was replaced: by the opening position, by an adjustment, or by a loaded position."""

    how: Literal["setup", "adjust", "load"]
    layout: Layout


class Undone(BoardEvent, frozen=True, tag="undone"):
    pass


Event = BoardOpened | Sat | Stood | Closed | Permitted | Placed | Won | Threw | Linked | LaidOut | Undone


def first_state(board_id: str, secret: bytes, events: Sequence[Event]) -> FreeBoard:
    (opened,) = events
    assert isinstance(opened, BoardOpened)
    players: Pair[int | None] = Pair(opened.player, None)
    return FreeBoard(id=board_id, secret=secret, public=opened.public, players=players, layout=opened.layout)


def next_state(board: FreeBoard, events: Iterable[Event]) -> FreeBoard:
    for event in events:
        board = apply(board, event)
    return replace(board, seq=board.seq + 1)


def apply(board: FreeBoard, event: Event) -> FreeBoard:
    layout = board.layout
    match event:
        case Placed(_, colour, source, target):
            before = Position.of(layout.situation.board, colour)
            checkers = layout.situation.rules.after(before, [(source, target)]).board(colour)
            situation = replace(layout.situation, board=checkers)
            return _with_layout(board, replace(layout, situation=situation, earlier_win=event.earlier_win))
        case Threw(_, (first, second)):
            faces = (first or layout.faces[0], second or layout.faces[1])
            return replace(_with_layout(board, replace(layout, faces=faces)), throws=board.throws + 1)
        case LaidOut():
            return _with_layout(board, event.layout)
        case Undone():
            return replace(board, layout=board.reversals[-1].applied_to(layout), reversals=board.reversals[:-1])
        case Linked(_, linked):
            return replace(board, linked=linked)
        case Sat(player):
            return replace(board, players=board.players.put("orange", player))
        case Stood():
            return replace(board, players=board.players.put("orange", None))
        case Permitted(_, spectator, allowed):
            others = tuple(player for player in board.permitted if player != spectator)
            return replace(board, permitted=(*others, spectator) if allowed else others)
        case Closed():
            return replace(board, closed=True)
    return board


def _with_layout(board: FreeBoard, layout: Layout) -> FreeBoard:
    """Return the board with a new layout, remembering how to undo the change."""
    reversals = (*board.reversals, Reversal.between(board.layout, layout))
    return replace(board, layout=layout, reversals=reversals[-UNDO_DEPTH:])

"""A free board at one moment. Stored as JSON: add fields only with defaults, and rename none."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from barpoint.errors import NotNow
from barpoint.freeboard.layout import Layout
from barpoint.freeboard.undo import Reversal, reversals_of
from barpoint.messages import tr
from barpoint.rules.seats import Pair
from barpoint.table.state import Status, Table, TableKind, Terms

UNDO_DEPTH = 100
_TERMS = {public: Terms(public=public, turn_seconds=None) for public in (False, True)}


class FreeBoard(Struct, frozen=True, kw_only=True, tag="free"):
    id: str
    seq: int = 0
    secret: bytes
    public: bool
    players: Pair[int | None]
    permitted: tuple[int, ...] = ()
    """Spectators whom the host lets move."""
    layout: Layout
    reversals: tuple[Reversal, ...] = ()
    """The changes that Undo can take back, the latest last."""
    history: tuple[Layout, ...] = ()
    """The undo history as release 0.1.0 stored it, in whole layouts. It is empty once `upgraded`."""
    linked: bool = False
    throws: int = 0
    closed: bool = False

    # Not fields: no free board is timed, in a tournament or played by the computer.
    kind: ClassVar[TableKind] = "free"
    deadline = pairing = None
    awaits_computer = False

    @property
    def terms(self) -> Terms:
        """Untimed and unrated, with no invitation. The rules of the position on the board are in `layout`."""
        return _TERMS[self.public]

    @property
    def status(self) -> Status:
        return "finished" if self.closed else "playing"

    @property
    def people(self) -> set[int]:
        """The players who are seated or permitted to move."""
        return {player for player in (self.players.white, self.players.orange, *self.permitted) if player is not None}

    def refereed(self) -> Table:
        raise NotNow("wrong_table", tr("A free board has no referee, and so no record of a game."))

    def restored(self, secret: bytes, at: int) -> "FreeBoard":
        """Return the board with a new secret. Its throws are never checked, so the old one is not kept."""
        return replace(self, secret=secret)

    def may_move(self, player: int) -> bool:
        return player in (self.players.white, self.players.orange, *self.permitted)

    def upgraded(self) -> "FreeBoard":
        """Return the board with any `history` converted to `reversals`."""
        return replace(self, reversals=reversals_of([*self.history, self.layout]), history=()) if self.history else self

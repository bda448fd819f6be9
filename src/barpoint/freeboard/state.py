"""A free board at one moment. Stored as JSON: add fields only with defaults, and rename none."""

from msgspec import Struct
from msgspec.structs import replace

from barpoint.freeboard.layout import Layout
from barpoint.freeboard.undo import Reversal, reversals_of
from barpoint.rules.seats import Pair
from barpoint.table.state import Status

UNDO_DEPTH = 100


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

    @property
    def status(self) -> Status:
        return "finished" if self.closed else "playing"

    def may_move(self, player: int) -> bool:
        return player in (self.players.white, self.players.orange, *self.permitted)

    def upgraded(self) -> "FreeBoard":
        """Return the board with any `history` converted to `reversals`."""
        return replace(self, reversals=reversals_of([*self.history, self.layout]), history=()) if self.history else self

"""Looking at a table without changing it."""

from functools import partial

from msgspec import UNSET

from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.readers import Read
from barpoint.club.runtime.timekeeper import Timekeeper
from barpoint.club.schemas.history import DiceProof, History, Replay
from barpoint.club.schemas.live import TableFrame
from barpoint.club.schemas.tables import Stakes, TableView
from barpoint.club.tables import history
from barpoint.club.tables.room import graph_for
from barpoint.club.tables.stakes_preview import stakes_preview
from barpoint.club.tables.views import table_view
from barpoint.formats.record import MatchRecord
from barpoint.formats.write import FileFormat, usual_format, write_match
from barpoint.rules.seats import Seat
from barpoint.store import sizes, tables
from barpoint.store.db.database import Database
from barpoint.table.state import acting_seat, seat_of


class TableReader:
    def __init__(self, database: Database, keeper: Timekeeper, caps: Limits) -> None:
        self._database = database
        self._keeper = keeper
        self._caps = caps

    async def view(self, table_id: str, viewer: int | None = None) -> TableView:
        return table_view(await self._database.read(tables.load, table_id), self._keeper.now(), viewer)

    async def first_frame(self, table_id: str, player: int | None) -> TableFrame:
        """Return the first frame that this player's socket at the table would get."""
        stored = await self._database.read(tables.load, table_id)
        if seat := seat_of(stored.state.players, player):
            seat = acting_seat(stored.state, seat)
        graph = graph_for(stored.state, seat)
        return TableFrame(table_view(stored, self._keeper.now(), player), [], seat or UNSET, graph or UNSET)

    async def stakes(self, table_id: str, player: int, seat: Seat | None) -> Stakes:
        return await self._database.read(stakes_preview, self._caps, table_id, player, seat)

    def dice(self, table_id: str) -> Read[DiceProof]:
        return Read.of(history.dice_of, table_id).sized_by(sizes.of_table, table_id)

    def history(self, table_id: str, last: int | None, after: int | None) -> Read[History]:
        return Read.of(history.changes_of, table_id, last, after).sized_by(sizes.of_table, table_id, last, after)

    def replay(self, table_id: str) -> Read[Replay]:
        return _match(table_id).then(history.replay_of)

    async def export(self, table_id: str, ending: FileFormat | None) -> tuple[Read[str], FileFormat]:
        """Prepare a table's file, and return it with its format, which is its game's usual one unless given."""
        ending = ending or usual_format((await self._database.read(tables.load, table_id)).state.terms.rules)
        return _match(table_id).then(partial(write_match, format=ending)), ending


def _match(table_id: str) -> Read[MatchRecord]:
    return Read.of(history.match_of, table_id).sized_by(sizes.of_table, table_id)

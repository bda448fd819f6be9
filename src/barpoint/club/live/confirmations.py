"""Telling waiting tables which players are connected, so that the confirmation of one who has left can lapse.

Two nodes may tell a table different things, one of them out of date. That needs no lock: whichever changes the table
looks again afterwards, and whatever a dead node left undone is done when its presence rows are cleared.
"""

from collections.abc import Container, Iterable

from barpoint.club.tables.dispatcher import Dispatcher
from barpoint.store import presence
from barpoint.store.db.database import Database
from barpoint.store.presence import Spot
from barpoint.table.commands import Presence
from barpoint.table.seating import must_stay
from barpoint.table.state import State


class Confirmations:
    def __init__(self, database: Database, dispatcher: Dispatcher) -> None:
        self._database = database
        self._dispatcher = dispatcher
        self._to_recheck: set[str] = set()
        self._recheck_everywhere = False

    def on_change(self, state: State) -> None:
        if state.status == "waiting" and must_stay(state.refereed()):
            self.recheck([state.id])

    def recheck(self, places: Iterable[str]) -> None:
        self._to_recheck.update(places)

    def recheck_all(self) -> None:
        self._recheck_everywhere = True

    async def check(self, here: Container[Spot]) -> None:
        """Tell each waiting table that needs a recheck which of its players are present.

        `here` holds this node's own sockets, which count as present even before their rows are written.
        """
        places, everywhere = self._to_recheck, self._recheck_everywhere
        if not places and not everywhere:
            return
        self._to_recheck, self._recheck_everywhere = set(), False
        try:
            found = await self._database.read(presence.at_full_waiting_tables, None if everywhere else places)
            for table, written in found.values():
                present = frozenset(
                    player for player in table.people if player in written or (table.id, player) in here
                )
                if must_stay(table):
                    await self._dispatcher.submit(table.id, None, Presence(present))
        except BaseException:
            self._to_recheck |= places
            self._recheck_everywhere |= everywhere
            raise

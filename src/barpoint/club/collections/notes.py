"""Writing a player's private notes, and finding them again."""

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.names import clean_text
from barpoint.club.paging import PAGE, paged
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.quotas import Quotas
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.collections import NoteList, PositionNote
from barpoint.formats.ids import id_of
from barpoint.rules.situation import Situation
from barpoint.store import collections, notes, players
from barpoint.store.db.database import Database

LONGEST_NOTE = 2000


class Notes:
    def __init__(self, database: Database, caps: Limits, quotas: Quotas) -> None:
        self._database = database
        self._caps = caps
        self._quotas = quotas

    async def page(self, player: int, search: str, before: int | None) -> NoteList:
        def work(connection: Connection) -> NoteList:
            permissions.check_analyse(connection, player)
            return NoteList(*paged(notes.latest(connection, player, search, before, PAGE + 1)))

        return await self._database.read(work)

    async def on(self, player: int, situation: Situation) -> PositionNote:
        def work(connection: Connection) -> PositionNote:
            permissions.check_analyse(connection, player)
            name = id_of(situation)
            note, holding = notes.on(connection, player, name), collections.holding(connection, player, name)
            return PositionNote(xgid=name, text=note.text if note else "", collections=sorted(holding))

        return await self._database.read(work)

    async def write(self, player: int, situation: Situation, typed: str, source: str | None) -> None:
        """Replace the player's note on a position, or with an empty text delete it. `source` may be left out."""
        name, text = id_of(situation), clean_text(typed, "text", LONGEST_NOTE, lines=True)

        def work(connection: Connection) -> None:
            permissions.check_analyse(connection, player)
            players.lock(connection, player)
            earlier = notes.on(connection, player, name)
            if text and not earlier:
                self._caps.check(limits.NOTES, notes.count(connection, player))
            notes.save(connection, player, name, text, source or (earlier.source if earlier else None), wall_ms())

        with self._quotas.using(limits.DAILY_STUDY_CHANGES, player):
            await self._database.write(work)

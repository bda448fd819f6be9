"""Reading one's notices, marking them, and pruning old ones."""

from sqlalchemy import Connection

from barpoint.club.notices.kinds import notice_view
from barpoint.club.paging import PAGE
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.notices import Notices
from barpoint.store import notices
from barpoint.store.db.database import Database


class Inbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(self, player: int, before: int | None) -> Notices:
        return await self._database.read_together(_page, player, before)

    async def mark_read(self, player: int, upto: int, *, only: bool) -> None:
        await self._database.write(notices.mark_read, player, upto if only else 0, upto)

    async def prune(self) -> None:
        while old := await self._database.read(notices.expired, wall_ms()):
            await self._database.write(notices.remove, old)


def _page(connection: Connection, player: int, before: int | None) -> Notices:
    rows = notices.latest(connection, player, before, PAGE + 1)
    following = rows[PAGE - 1].id if len(rows) > PAGE else None
    return Notices([notice_view(row) for row in rows[:PAGE]], len(notices.unread(connection, player)), following)

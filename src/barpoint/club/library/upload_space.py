"""Whether the club has space for an upload: within the day's quota, and with the disk left free for moves."""

import asyncio
import time
from pathlib import Path

from barpoint.club.library.storage import with_reviews
from barpoint.club.runtime import limits
from barpoint.club.runtime.disk import disk_of
from barpoint.club.runtime.quotas import Quotas
from barpoint.errors import Unavailable
from barpoint.messages import tr
from barpoint.store import reviews
from barpoint.store.db.database import Database

_RECOUNT_SECONDS = 10


class UploadSpace:
    """Checks uploads against the daily quota and the free disk, and charges them to the quota.

    Sizes are those of matches as they are stored. The reviews that they will get are counted from the start.
    """

    def __init__(self, database: Database, quotas: Quotas) -> None:
        self._database = database
        self._quotas = quotas
        self._unreviewed = 0
        self._recount_at = 0.0

    async def check(self, player: int, size: int) -> None:
        self._quotas.check(limits.DAILY_UPLOADS, player, with_reviews(size))
        # PostgreSQL's free disk is unknown
        if self._database.is_sqlite and await self._spare_bytes() < with_reviews(size):
            raise Unavailable("no_room", tr("The server has no room for this upload. Tell its host."))

    def charge(self, player: int, size: int) -> None:
        self._quotas.charge(limits.DAILY_UPLOADS, player, with_reviews(size))
        self._unreviewed += size

    async def _spare_bytes(self) -> float:
        if time.monotonic() >= self._recount_at:
            self._unreviewed = await self._database.read(reviews.unreviewed_bytes)
            self._recount_at = time.monotonic() + _RECOUNT_SECONDS
        disk = await asyncio.to_thread(disk_of, Path(self._database.location).parent)
        return disk.free - disk.reserve - with_reviews(self._unreviewed)

"""The announcement and the welcome text."""

from sqlalchemy import Connection

from barpoint.club.authority import Authority
from barpoint.club.names import clean_text
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.moderation import ClubTexts
from barpoint.store import outbox
from barpoint.store.db.database import Database
from barpoint.store.jobs import Notify
from barpoint.store.ledger import DAY_MS
from barpoint.store.moderation import members, texts

LONGEST_ANNOUNCEMENT = 300
LONGEST_WELCOME = 2000
# Each job is one transaction, which moves must not wait long for.
_NOTIFIED_AT_ONCE = 25


class Texts:
    def __init__(self, database: Database, caps: Limits) -> None:
        self._database = database
        self._caps = caps

    async def shown(self) -> ClubTexts:
        return await self._database.read(texts.shown, wall_ms())

    async def announce(self, by: Authority, typed: str, days: int) -> None:
        """Replace the club's announcement, and notify the members.

        An empty text takes it down, and the same text notifies nobody again.
        """
        if text := clean_text(typed, "text", LONGEST_ANNOUNCEMENT):
            await self._caps.spend(limits.CLUB_ANNOUNCEMENTS)
        await self._database.write(_announce, by, text, days)

    async def set_welcome(self, by: Authority, typed: str) -> None:
        text = clean_text(typed, "text", LONGEST_WELCOME, lines=True)

        def work(connection: Connection) -> None:
            texts.write(connection, "welcome", text)
            by.log(connection, "welcome", detail=text)

        await self._database.write(work)


def _announce(connection: Connection, by: Authority, text: str, days: int) -> None:
    now = wall_ms()
    is_news = text not in ("", texts.shown(connection, now).announcement)
    texts.write(connection, "announcement", text, now + days * DAY_MS)
    act = by.log(connection, "announcement", detail=text)
    audience = members.audience(connection, now) if is_news else []
    for start in range(0, len(audience), _NOTIFIED_AT_ONCE):
        outbox.add(
            connection, Notify(tuple(audience[start : start + _NOTIFIED_AT_ONCE]), "announcement", f"club {act}")
        )

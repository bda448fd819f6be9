"""Telling the moderators that someone has forgotten their password."""

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.people import PasswordRequest
from barpoint.errors import Invalid
from barpoint.messages import tr
from barpoint.store import outbox, players
from barpoint.store.db.database import Database
from barpoint.store.jobs import Notify
from barpoint.store.ledger import DAY_MS
from barpoint.store.moderation import members


class PasswordRequests:
    def __init__(self, database: Database, caps: Limits, *, passwords_on: bool) -> None:
        self._database = database
        self._caps = caps
        self._passwords_on = passwords_on

    async def make(self, name: str, address: str) -> PasswordRequest:
        """Tell the moderators, once a day for each member. Neither the reply nor a limit shows if the name exists."""
        permissions.check_passwords(passwords_on=self._passwords_on)
        if not name.strip():
            raise Invalid("bad_name", tr("Type your name first."), field="name")
        await self._caps.spend(limits.PASSWORD_REQUESTS_BY_ADDRESS, address)
        await self._caps.spend(limits.PASSWORD_REQUESTS)
        return PasswordRequest(await self._database.write(_tell_moderators, name))


def _tell_moderators(connection: Connection, name: str) -> bool:
    """Queue the notice, and return whether the club has a moderator."""
    moderators, member = members.moderators(connection), players.by_name(connection, name)
    # Any other name writes a job too, for nobody, so that its reply takes as long.
    notice = Notify((), "password_forgotten", "")
    if member and not (member.guest or member.banned):
        readers = tuple(each for each in moderators if each != member.id)
        notice = Notify(readers, notice.notice, f"{member.id} {wall_ms() // DAY_MS}", opponent=member.id)
    outbox.add(connection, notice)
    return bool(moderators)

"""Which pages other websites may embed. A moderator allows each by itself, and every change is logged."""

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.authority import Authority
from barpoint.club.caller import Caller
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.schemas.sharing import Shared
from barpoint.store import embeds, seasons, tournaments
from barpoint.store.db.database import Database


class Embeds:
    def __init__(self, database: Database, caps: Limits) -> None:
        self._database = database
        self._caps = caps

    async def is_allowed(self, shared: Shared) -> bool:
        return await self._database.read(embeds.is_allowed, shared.page)

    async def set_allowed(self, caller: Caller, shared: Shared, *, allowed: bool) -> None:
        permissions.check_moderate(caller.player, by_key=caller.by_key)
        await self._caps.spend(limits.TOURNAMENT_CHANGES, caller.player.id)
        by, change = Authority(caller.player.id, ""), embeds.allow if allowed else embeds.revoke

        def work(connection: Connection) -> None:
            named = _named_in_log(connection, shared)
            if not change(connection, shared.page):
                return
            if shared.kind == "ratings":
                by.log(connection, "ratings_embed_allow" if allowed else "ratings_embed_revoke")
            else:
                by.log(connection, "embed_allow" if allowed else "embed_revoke", None, **named)

        await self._database.write(work)


def _named_in_log(connection: Connection, shared: Shared) -> dict[str, str]:
    """Return the fields by which the log names a tournament or a season, or refuse one that does not exist."""
    if shared.kind == "tournament":
        tournaments.check_exists(connection, shared.id)
        return {"tournament": shared.id}
    return {"detail": seasons.load(connection, shared.id).name} if shared.kind == "season" else {}

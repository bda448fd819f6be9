"""Who takes an act of moderation and why, as the log records it."""

from typing import Any, NamedTuple

from sqlalchemy import Connection

from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.store.moderation import acts
from barpoint.store.moderation.acts import ActKind

LONGEST_REASON = 500


class Authority(NamedTuple):
    """The moderator or host who takes an action, and their reason for the log."""

    moderator: int | None
    """The moderator's id, or None for the host."""
    reason: str

    def log(self, connection: Connection, kind: ActKind, player: int | None = None, **details: Any) -> int:
        at = details.pop("at", None) or wall_ms()
        return acts.add(connection, at, by=self.moderator, kind=kind, reason=self.reason, player=player, **details)

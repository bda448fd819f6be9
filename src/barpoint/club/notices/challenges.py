"""Telling a player when their challenge can no longer be accepted, and clearing the invited player's notice."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Connection

from barpoint.club.notices import writing
from barpoint.club.runtime.limits import Limits
from barpoint.club.tables import opponent_checks
from barpoint.store import lobby, notices, outbox, tables
from barpoint.store.db.codec import Event
from barpoint.store.db.database import Database
from barpoint.store.jobs import CheckChallenges, Notify
from barpoint.table.state import State


def check_when_started(before: State | None, after: State) -> Iterator[CheckChallenges]:
    """Yield a job to recheck both players' challenges when a wagered or rated table starts.

    A start holds tokens and counts towards a pair's rated tables, and either can stop another table.
    """
    started = before and before.status == "waiting" and after.status == "playing"
    if started and ((table := after.refereed()).limit or table.terms.rated):
        yield CheckChallenges((table.occupant("white").player, table.occupant("orange").player))


def queue_if_any_open(connection: Connection, job: CheckChallenges, state: State, events: Sequence[Event]) -> None:
    """Queue the job only if one of its players has a challenge that is unanswered, as few have."""
    if any(lobby.has_open_challenge(connection, player) for player in job.players):
        outbox.add(connection, job)


class Challenges:
    def __init__(self, database: Database, caps: Limits) -> None:
        self._database = database
        self._caps = caps

    async def check(self, job: CheckChallenges | None = None) -> None:
        """Notify the job's players of their challenges that can no longer be accepted.

        With no job it checks everyone's, to catch rarer causes such as a ban.
        """
        for table_id in await self._database.read(self._newly_unplayable, job.players if job else None):
            await self._database.write(self._tell, table_id)

    def _newly_unplayable(self, connection: Connection, hosts: tuple[int, ...] | None) -> list[str]:
        return list(opponent_checks.of_challenges(connection, self._caps, lobby.challenges_not_told(connection, hosts)))

    def _tell(self, connection: Connection, table_id: str) -> None:
        table = tables.locked_state(connection, table_id).refereed()
        if not (refusal := opponent_checks.of_challenges(connection, self._caps, [table]).get(table_id)):
            return
        assert table.terms.invited
        host = table.occupant("white").player
        updates = notices.begin_updates(connection, [host, table.terms.invited])
        writing.notify(connection, Notify((host,), "unplayable", table_id, table=table_id))
        if refusal.code != "cannot_cover":  # a lower wager can still be named
            for notice, player, kind, _ in notices.unread_at(connection, table_id):
                if kind == "challenge" and player in updates:
                    notices.clear(connection, updates[player], notice)

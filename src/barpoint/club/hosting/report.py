"""The facts on the host's page. They are about the node that answers, and hold no secret."""

import asyncio
from pathlib import Path
from typing import NamedTuple

from barpoint.club.hosting import retention
from barpoint.club.hosting.backup_folder import Failure
from barpoint.club.hosting.backups import Backups
from barpoint.club.notices.pushing import Pushing, PushOutcome
from barpoint.club.runtime.disk import Disk, disk_of
from barpoint.club.runtime.tasks import Tasks
from barpoint.engine.pool import Engine
from barpoint.engine.value import EngineName
from barpoint.messages import Phrase
from barpoint.store import outbox
from barpoint.store.db.database import Database


class BackupFacts(NamedTuple):
    folder: str
    kept: int
    hours_ago: int | None
    """The age of the latest backup, or None if there is none."""
    due: bool
    failure: Failure | None


class HostFacts(NamedTuple):
    sqlite: bool
    backups: BackupFacts | None
    """None if this node makes no backups."""
    disk: Disk | None
    """The database's disk, which is unknown on PostgreSQL."""
    engine_away: Phrase | None
    backgammon_engine: EngineName
    last_push: PushOutcome | None
    failing_jobs: dict[str, int]
    """How many jobs of each kind have failed and are still to be done."""


class HostReport:
    def __init__(self, database: Database, backups: Backups, engine: Engine, pushing: Pushing, tasks: Tasks) -> None:
        self._database = database
        self._backups = backups
        self._engine = engine
        self._pushing = pushing
        self._tasks = tasks

    async def facts(self) -> HostFacts:
        database = self._database
        return HostFacts(
            sqlite=database.is_sqlite,
            backups=self._of_backups(),
            disk=await asyncio.to_thread(disk_of, Path(database.location).parent) if database.is_sqlite else None,
            engine_away=await self._engine.unavailable_reason(),
            backgammon_engine=self._engine.judge_of("standard"),
            last_push=self._pushing.last_outcome,
            failing_jobs=await database.read(outbox.failing) | dict.fromkeys(self._tasks.failing_chores(), 1),
        )

    def _of_backups(self) -> BackupFacts | None:
        backups = self._backups
        if not backups.path:
            return None
        now, latest = backups.now(), backups.latest
        hours = None if latest is None else max(0, now - latest) // retention.HOUR_MS
        failure = backups.failure
        if failure and failure.kind != "folder":
            failure = failure._replace(cause="")  # it may name the database or a player, so only the log has it
        return BackupFacts(str(backups.path), len(backups.times), hours, retention.is_due(backups.times, now), failure)

"""The daily backups. They are made and checked in a process of low priority, so that no move waits for them."""

import asyncio
import hashlib
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from barpoint.club.hosting import retention
from barpoint.club.hosting.backup_folder import BackupFolder, Failure
from barpoint.club.settings import Settings
from barpoint.processes.pool import Pool
from barpoint.store import outbox, push
from barpoint.store.admin.reading import cause_of
from barpoint.store.db.database import Database
from barpoint.store.jobs import Notify
from barpoint.store.moderation import members

log = logging.getLogger(__name__)

_HUNG_SECONDS = 4 * 3600
_LEAST_PAUSE_MS = 60_000
_PAUSE_TIMES = 20
"""The pause after a failure, as a multiple of the time that the attempt took, so that retries cost little."""
_REMEMBERED_FAILURES = 2 * retention.HOUR_MS // _LEAST_PAUSE_MS  # so that one of them is an hour old


class Backups:
    def __init__(self, database: Database, settings: Settings, now: Callable[[], int]) -> None:
        self._database = database
        self._url = settings.database
        self._pool = Pool(1, _HUNG_SECONDS, BackupFolder.__module__)
        self._folder: BackupFolder | None = None
        self._pause = range(0)
        self._failed_at: deque[int] = deque(maxlen=_REMEMBERED_FAILURES)
        self._told: Notify | None = None
        self.now = now
        self.path = _path_for(database, settings)
        """Where the backups go, or None if this node makes none."""
        self.times: list[int] = []
        self.failure: Failure | None = None
        """Why the last attempt failed, if it did."""

    @property
    def latest(self) -> int | None:
        return retention.latest(self.times, self.now())

    async def find_earlier(self) -> None:
        """List the backups that are there at a start. Any trouble with the folder is left for `keep_up` to report."""
        if self.path:
            with suppress(OSError):
                self.times = await asyncio.to_thread((await self._own_files(self.path)).backups)

    async def keep_up(self) -> None:
        """Make a backup if one is due, delete those that are no longer kept, and tell the moderators of a failure."""
        if not self.path:
            return
        if (began := self.now()) not in self._pause:
            before, self.failure = self.failure, await self._attempt(self.path)
            if self.failure:
                ended = self.now()
                self._failed_at.append(ended)
                least = retention.HOUR_MS if self.failure.kind == "faults" else _LEAST_PAUSE_MS
                self._pause = range(ended, ended + min(max(least, _PAUSE_TIMES * (ended - began)), retention.DAY_MS))
                if not before or before.kind != self.failure.kind:
                    log.error("the daily backup failed, and will be tried again: %s", self.failure.cause)
        if self.failure:
            await self._tell_moderators()

    async def close(self) -> None:
        await self._pool.close()
        if self._folder:
            with suppress(OSError):
                await asyncio.to_thread(self._folder.remove_unfinished)

    async def _attempt(self, path: Path) -> Failure | None:
        try:
            folder = await self._own_files(path)
            self.times = await asyncio.to_thread(folder.tidy, self.now(), self._failed_at)
            if not retention.is_due(self.times, self.now()):
                return None
            failure = await self._pool.ask(folder.add, self._url, self.now(), urgent=False)
            self.times = await asyncio.to_thread(folder.tidy, self.now())
        except OSError as error:
            return Failure("folder", f"{path}: {cause_of(error)}")
        except Exception as error:  # whatever it is, the moderators must hear that there is no backup
            return Failure("other", repr(error))
        finally:
            await self._pool.stop_idle_workers()
        return failure

    async def _own_files(self, path: Path) -> BackupFolder:
        self._folder = self._folder or BackupFolder(path, await self._prefix())
        return self._folder

    async def _prefix(self) -> str:
        """Return the start of this club's file names.

        It has a digest of the push key, which is made with the club and survives a restore. So a new club that takes
        a lost one's place never deletes its backups.
        """
        name = Path(self._database.location).stem if self._database.is_sqlite else "barpoint"
        return f"{name}-{hashlib.sha256(await self._database.read(push.private_key)).hexdigest()[:8]}"

    async def _tell_moderators(self) -> None:
        # A player gets one notice for each key, so a restart does not repeat it.
        key = f"after {self.latest}" if self.latest else f"week {retention.week_of(self.now())}"
        notice = Notify(tuple(await self._database.read(members.moderators)), "backup_failed", key)
        if notice.players and notice != self._told:
            await self._database.write(outbox.add, notice)
            self._told = notice


def _path_for(database: Database, settings: Settings) -> Path | None:
    if settings.no_backups:
        return None
    if settings.backups:
        return settings.backups.expanduser().absolute()
    return Path(database.location).absolute().parent / "backups" if database.is_sqlite else None

"""One club's files in the folder of backups. Other clubs and the host may keep files there too."""

import re
import shutil
import tempfile
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from barpoint.club.hosting import retention
from barpoint.club.runtime.disk import disk_of
from barpoint.store.admin.backup import back_up, bytes_needed, sync_folder
from barpoint.store.admin.check import each_fault
from barpoint.store.admin.reading import check_sound, damage_in, read_only, url_of
from barpoint.store.db.database import StoreError

_TIME = "%Y-%m-%d-%H%M%SZ"


class Failure(NamedTuple):
    """Why no good backup was made."""

    kind: Literal["no_room", "folder", "damaged", "faults", "other"]
    cause: str


class BackupFolder(NamedTuple):
    path: Path
    prefix: str
    """What the names of this club's files begin with. No file with another name is ever changed."""

    def file(self, at: int) -> Path:
        return self.path / f"{self.prefix}-{datetime.fromtimestamp(at // 1000, UTC):{_TIME}}.db"

    @property
    def faulty_copy(self) -> Path:
        """The latest copy that failed its audit. It is better than nothing, but takes no good backup's place."""
        return self.path / f"{self.prefix}.faulty"

    def backups(self) -> list[int]:
        """Return the times of the club's backups."""
        found = []
        for file in self._entries():
            if named := re.fullmatch(rf"{re.escape(self.prefix)}-(.+)\.db", file.name):
                with suppress(ValueError):
                    at = int(datetime.strptime(named[1], _TIME).replace(tzinfo=UTC).timestamp()) * 1000
                    found += [at] if file == self.file(at) and file.is_file() else []
        return found

    def tidy(self, now: int, failures: Collection[int] = ()) -> list[int]:
        """Delete the backups that are no longer kept and any unfinished copy, and return the times of the rest."""
        self.remove_unfinished()
        backups = self.backups()
        kept = retention.kept(backups, now, failures)
        for at in set(backups) - kept:
            self.file(at).unlink(missing_ok=True)
        return sorted(kept)

    def remove_unfinished(self) -> None:
        for entry in self._entries():
            if entry.name.startswith(self._unfinished):
                shutil.rmtree(entry, ignore_errors=True)

    @property
    def _unfinished(self) -> str:
        return f".{self.prefix}-unfinished-"

    def _entries(self) -> list[Path]:
        return list(self.path.iterdir()) if self.path.exists() else []

    def add(self, url: str, at: int) -> Failure | None:
        """Back up the club at `url`, as `barpoint backup` does. The copy gets its name once it has passed `check`."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with read_only(url) as club, tempfile.TemporaryDirectory(prefix=self._unfinished, dir=self.path) as scratch:
            disk, copy = disk_of(self.path), Path(scratch) / "copy"
            if (lacking := bytes_needed(club) + disk.reserve_after_backups - disk.free) > 0:
                return Failure("no_room", f"it needs {-(-lacking // 10**6):,} MB more free in {self.path}")
            try:
                back_up(club, copy, replace=False)
            except StoreError as error:
                return Failure("damaged" if damage_in(club) else "other", str(error))
            if fault := _first_fault(copy):
                copy.replace(self.faulty_copy)
                return Failure("faults", f"{fault}; run barpoint check")
            copy.replace(self.file(at))
        sync_folder(self.path)
        self.faulty_copy.unlink(missing_ok=True)
        return None


def _first_fault(file: Path) -> str | None:
    with read_only(url_of(file), backup_name=file) as saved:
        check_sound(saved)
        with saved.snapshot() as connection:
            faults = list(each_fault(connection, stuck_jobs=False))
    return faults[0] if faults else None

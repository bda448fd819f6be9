"""Reading a roster's file in a process of its own, under a cap on memory and time."""

import sys
from contextlib import suppress

from barpoint.errors import Invalid, TooLarge, Unavailable
from barpoint.formats.errors import OverLimit, UnreadableFile
from barpoint.formats.rosters.columns import Columns
from barpoint.formats.rosters.members import Roster, read_roster
from barpoint.messages import tr
from barpoint.processes.pool import Pool
from barpoint.processes.worker import NoAnswer, WorkerLost

MOST_MEMORY_BYTES = 512 * 1024**2
_READ_SECONDS = 30  # the worker yields to everything else, so on a busy machine it is slow


class RosterReader(Pool):
    """Reads one file at a time. Its process ends after each, which frees what the file took."""

    def __init__(self) -> None:
        super().__init__(1, _READ_SECONDS, preload=__name__)

    async def read(self, data: bytes, language: str, sheet: int | None, columns: Columns | None) -> Roster:
        try:
            return await self.ask(_read_within_memory, data, language, sheet, columns, urgent=False)
        except OverLimit as error:
            raise TooLarge("too_large", error.detail, field="file") from None
        except UnreadableFile as error:
            raise Invalid("bad_file", error.detail, field="file") from None
        except (WorkerLost, MemoryError):
            detail = tr("This file is too large to read, or is damaged. Copy the members into a file of their own.")
            raise TooLarge("too_large", detail, field="file") from None
        except NoAnswer:
            raise Unavailable("reader_away", tr("The server could not read this file.")) from None
        finally:
            await self.stop_idle_workers()

    async def _before_retry(self) -> None:
        self._check_open()
        raise WorkerLost  # the file would only run out of memory or time again


def _read_within_memory(data: bytes, language: str, sheet: int | None, columns: Columns | None) -> Roster:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # calamine aborts when memory runs out
        with suppress(ValueError, OSError):  # the host's own cap is lower, or the system has none
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY_BYTES, MOST_MEMORY_BYTES))
    return read_roster(data, language, sheet, columns)

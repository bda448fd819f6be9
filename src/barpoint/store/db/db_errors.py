"""What a database's errors mean to a player, and to the host."""

import logging
import sqlite3
import time
from collections.abc import Callable

from msgspec import DecodeError
from sqlalchemy import exc

from barpoint.errors import Unavailable
from barpoint.messages import tr

log = logging.getLogger(__name__)


class Locked(Exception):
    """A job was refused without being tried, because the jobs ahead of it timed out waiting for a lock."""


_OUTAGES = (
    exc.OperationalError,
    exc.InterfaceError,
    exc.InternalError,
    exc.TimeoutError,
    sqlite3.OperationalError,
    Locked,
)
DB_ERRORS = (*_OUTAGES, exc.DatabaseError, sqlite3.DatabaseError, DecodeError)
"""Every exception that using a database can raise. `is_trouble` tells which are no fault of the query."""

# SQLite says "full" only for ENOSPC. A quota, a file size limit or a late-allocating file system gives the others.
_CANNOT_WRITE = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC", "SQLITE_IOERR_SHMSIZE", "53100")
# PostgreSQL's are a corrupt table, a corrupt index and a missing file.
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002", "58P01")
# PostgreSQL's are lock_timeout and statement_timeout.
_LOCKED = ("SQLITE_BUSY", "55P03", "57014")
_POSTGRES_DEADLOCK = "40P01"
_QUIET_SECONDS = 10


def first_line(error: BaseException) -> str:
    return str(_cause(error)).strip().partition("\n")[0]


def code_of(error: BaseException) -> str:
    """SQLite's name for the error, or PostgreSQL's SQLSTATE."""
    cause = _cause(error)
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""


def is_trouble(error: BaseException) -> bool:
    """Whether an error is an outage or damage, and not a fault of the query."""
    return isinstance(error, _OUTAGES) or is_damage(error)


def is_damage(error: BaseException) -> bool:
    return isinstance(error, DecodeError) or code_of(error).startswith(_DAMAGED)


def is_locked(error: BaseException) -> bool:
    return isinstance(error, Locked) or code_of(error).startswith(_LOCKED)


def is_deadlock(error: BaseException) -> bool:
    return code_of(error) == _POSTGRES_DEADLOCK


class ErrorReporter:
    """Turns database errors into refusals, logs them, and reports damage.

    It logs sparingly: in an outage every request fails, and the log may be on the disk that is full.
    """

    def __init__(self) -> None:
        self.on_damage: list[Callable[[], None]] = []
        self._quiet_until = 0.0

    def refusal_for(self, error: BaseException) -> Unavailable:
        if code_of(error) in _CANNOT_WRITE:
            self._log("the disk is full or failing", error)
            return Unavailable(
                "disk_full", tr("The server's disk is full or failing, so nothing was saved. Tell the host.")
            )
        if is_damage(error):
            self._log("the database is damaged; run barpoint check", error)
            if code_of(error):  # with no code it is a garbled value, which a scan of pages would not find
                self.report_damage()
            return Unavailable("database_damaged", tr("The server's database is damaged. Tell the host."))
        self._log("database trouble", error)
        if is_locked(error):
            return Unavailable(
                "database_away", tr("Another program has locked the database, so nothing was done. Try again.")
            )
        return Unavailable("database_away", tr("The server cannot use its database just now. Try again."))

    def report_damage(self) -> None:
        for react in self.on_damage:
            react()

    def _log(self, trouble: str, error: BaseException) -> None:
        if (now := time.monotonic()) >= self._quiet_until:
            self._quiet_until = now + _QUIET_SECONDS
            log.warning("%s: %s", trouble, first_line(error))


def _cause(error: BaseException) -> BaseException:
    return getattr(error, "orig", None) or error

"""How long a server waits for a lock that another process holds."""

import time
from collections.abc import Callable
from typing import TypeVar

from barpoint.store.db.db_errors import DB_ERRORS, Locked, is_locked

T = TypeVar("T")

LOCK_WAIT_MS = 4500
"""How long a job waits for a lock: long enough for PostgreSQL to end a frozen node's transaction first."""
_USUAL_QUEUE_SECONDS = 0.1


class LockWaits:
    """Fails the jobs queued behind one that timed out on a lock, so that their waits do not add up."""

    def __init__(self) -> None:
        self._gave_up_at = float("-inf")

    def queued(self, job: Callable[[], T]) -> Callable[[], T]:
        queued_at = time.monotonic()

        def in_turn() -> T:
            if self._gave_up_at - queued_at > _USUAL_QUEUE_SECONDS:
                raise Locked("every connection was waiting for a lock")
            try:
                return job()
            except DB_ERRORS as error:
                if is_locked(error):
                    self._gave_up_at = time.monotonic()
                raise

        return in_turn

"""Aborting a read once it has fetched too much. Python's work on rows grows with their size."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, exc

_BYTES_A_ROW = 100
# SQLite also works in the reading thread. A million of its steps take about 20 ms.
_STEPS = 100_000
_BYTES_FOR_STEPS = 10_000


class TooHeavy(Exception):
    pass


@contextmanager
def allowance(connection: Connection, most_bytes: int) -> Iterator[None]:
    """Limit how much the block may fetch on this connection. The fetch that goes over raises TooHeavy."""
    left, cursors = most_bytes, set[sqlite3.Cursor]()

    def overspent(size: int) -> bool:
        nonlocal left
        left -= size
        return left < 0

    def weighed(row: Sequence[Any]) -> tuple[Any, ...]:
        if overspent(_BYTES_A_ROW + sum([len(value) for value in row if isinstance(value, (bytes, str))])):
            raise TooHeavy
        return tuple(row)

    def from_sqlite(cursor: sqlite3.Cursor, row: Sequence[Any]) -> tuple[Any, ...]:
        cursors.add(cursor)
        return weighed(row)

    driver: Any = connection.connection.driver_connection
    usual, is_sqlite = driver.row_factory, connection.dialect.name == "sqlite"
    driver.row_factory = from_sqlite if is_sqlite else lambda _: weighed
    if is_sqlite:
        driver.set_progress_handler(lambda: overspent(_BYTES_FOR_STEPS), _STEPS)
    try:
        yield
    except exc.OperationalError:
        if left < 0:  # the progress handler has interrupted it
            raise TooHeavy from None
        raise
    finally:
        driver.row_factory = usual
        if is_sqlite:
            driver.set_progress_handler(None, 0)
        while cursors:  # a half-read cursor would keep this connection on an old snapshot
            cursors.pop().close()

"""Committing moves, and reading other nodes' moves, in batches of many tables. `tables.is_move` says what a move is."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, text

from barpoint.store import tables
from barpoint.store.db import codec
from barpoint.store.db.batches import Batches
from barpoint.store.db.codec import Event
from barpoint.store.db.database import Database
from barpoint.store.db.prepared import Prepared
from barpoint.store.tables import Change, Conflict, Moment
from barpoint.table.state import State

# Too short for a player to notice. On a busy node it lets many moves share one disk sync and one thread switch.
_GATHER_SECONDS = 0.008

_Row = dict[str, Any]
_Later = tuple[int | None, list[Change]]
"""A table's stamp, and its changes after some state."""


class MoveCommits:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._commits = Batches[_Row, bool](self._commit_batch, _GATHER_SECONDS)
        self._reads = Batches[State, _Later](lambda states: database.read(_since, states))

    async def commit(self, after: State, events: Sequence[Event], now: Moment, command: str | None = None) -> None:
        """Commit a move in the next batch, and return once it is on disk. Raises Conflict if the table has changed."""
        if not await self._commits.ask(tables.advance_row(after, events, now, command)):
            await self._database.write(tables.advance, after, events, now, command)

    async def since(self, state: State, stamp: int) -> list[Change] | None:
        """Return the changes after this state, or None if the stamp has changed and the table must be loaded again."""
        stamp_now, changes = await self._reads.ask(state)
        return changes if stamp_now == stamp else None

    async def _commit_batch(self, rows: list[_Row]) -> list[bool]:
        """Write a batch, and return which rows were written. `commit` tries the others singly, to learn why not."""
        if not self._database.is_sqlite:
            return await self._database.write_statement(_commit_unlocked, rows)
        try:
            await self._database.write(_commit_all, rows)
        except Conflict:
            return [False] * len(rows)
        return [True] * len(rows)


# `tables.advance` for a batch, on SQLite. The writer waits for the GIL after each statement, so only two are used.
_ADVANCE_ALL = """
    UPDATE tables SET seq = column3, format = column4, snapshot = column5, deadline = column6, computer_due = column7
    FROM (VALUES {}) WHERE id = column1 AND seq = column2
"""
_ADVANCED = "table_id", "seen", "seq", "format", "snapshot", "deadline", "computer_due"
_APPEND_ALL = "INSERT INTO changes (table_id, seq, at, format, events, command) VALUES {}"
_APPENDED = "table_id", "seq", "at", "format", "events", "command"


def _commit_all(connection: Connection, rows: list[_Row]) -> None:
    """Write all the rows on SQLite. Raises Conflict if any is stale, or if two change one table."""
    driver: Any = connection.connection.driver_connection
    for statement, names in ((_ADVANCE_ALL, _ADVANCED), (_APPEND_ALL, _APPENDED)):
        places = ",".join([f"({','.join('?' * len(names))})"] * len(rows))
        values = [row[name] for row in rows for name in names]
        if driver.execute(statement.format(places), values).rowcount < len(rows):
            raise Conflict


# `tables.advance` for a batch, on PostgreSQL. It is one statement, so a frozen node holds no lock.
# Locked rows are skipped, so no table waits for another.
_COMMIT = Prepared(
    text("""
        WITH asked AS (
            SELECT * FROM json_to_recordset(CAST(:rows AS json)) AS (
                place integer, table_id text, seen integer, seq integer, format integer, snapshot text,
                deadline bigint, computer_due bigint, at bigint, events text, command text)
        ), advanced AS (
            UPDATE tables
            SET seq = asked.seq, format = asked.format, snapshot = decode(asked.snapshot, 'base64'),
                deadline = asked.deadline, computer_due = asked.computer_due
            FROM asked
            WHERE id = asked.table_id AND tables.seq = asked.seen AND id = ANY(ARRAY(
                SELECT id FROM tables WHERE id = ANY(ARRAY(SELECT table_id FROM asked)) FOR NO KEY UPDATE SKIP LOCKED))
            RETURNING asked.*
        ), appended AS (
            INSERT INTO changes (table_id, seq, at, format, events, command)
            SELECT table_id, seq, at, format, decode(events, 'base64'), command FROM advanced
        )
        SELECT place FROM advanced
    """)
)


def _commit_unlocked(connection: Connection, rows: list[_Row]) -> list[bool]:
    """Write the rows whose tables are not locked, on PostgreSQL, and return which were written.

    Of two changes to one table, at most one is.
    """
    numbered = codec.encode([row | {"place": place} for place, row in enumerate(rows)]).decode()
    written = {place for (place,) in _COMMIT.rows(connection, {"rows": numbered})}
    return [place in written for place in range(len(rows))]


_SINCE = "SELECT key, (SELECT stamp FROM tables WHERE tables.id = key), seq, at, events, format FROM {} ORDER BY seq"
_LATER = "table_id = key AND seq > CAST(value AS integer)"
_SINCE_ON = {
    "sqlite": Prepared(text(_SINCE.format(f"json_each(:known) LEFT JOIN changes ON {_LATER}"))),
    # OFFSET 0 forces the use of the index, which a plan made while the club was still small would not use.
    "postgresql": Prepared(
        text(
            _SINCE.format(
                "json_each_text(CAST(:known AS json)) "
                f"LEFT JOIN LATERAL (SELECT * FROM changes WHERE {_LATER} OFFSET 0) AS later ON true"
            )
        )
    ),
}


def _since(connection: Connection, states: list[State]) -> list[_Later]:
    oldest = {state.id: state.seq for state in sorted(states, key=lambda state: -state.seq)}
    stamps: dict[str, int | None] = {}
    later: dict[str, list[Change]] = {table_id: [] for table_id in oldest}
    rows = _SINCE_ON[connection.dialect.name].rows(connection, {"known": codec.encode(oldest).decode()})
    for table_id, stamp, seq, at, events, stored_format in rows:
        stamps[table_id] = stamp
        if seq is not None:
            later[table_id].append(Change(seq, at, codec.decode_events(events, stored_format)))
    return [(stamps[state.id], [change for change in later[state.id] if change.seq > state.seq]) for state in states]

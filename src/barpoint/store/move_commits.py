"""Committing moves, and reading other nodes' moves, in batches of many tables. `tables.is_move` says what a move is."""

from collections.abc import Sequence

from sqlalchemy import Connection, text

from barpoint.store import tables
from barpoint.store.advance import Conflict, Row, advance
from barpoint.store.db import codec
from barpoint.store.db.batches import Batches
from barpoint.store.db.codec import Event
from barpoint.store.db.database import Database
from barpoint.store.db.prepared import Prepared
from barpoint.store.tables import Change, Moment
from barpoint.table.state import State

# One frame of a screen. On a busy node it lets many moves share one disk sync and one thread switch.
_GATHER_SECONDS = 0.016

_Later = tuple[int | None, list[Change]]
"""A table's stamp, and its changes after some state."""


class MoveCommits:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._commits = Batches[Row, bool](self._commit_batch, _GATHER_SECONDS)
        self._reads = Batches[State, _Later](lambda states: database.read(_since, states))

    async def commit(self, after: State, events: Sequence[Event], now: Moment, command: str | None = None) -> None:
        """Commit a move in the next batch, and return once it is on disk. Raises Conflict if the table has changed."""
        if not await self._commits.ask(tables.row_of(after, events, now, command)):
            await self._database.write(tables.write_play, after, events, now, command)

    async def since(self, state: State, stamp: int) -> list[Change] | None:
        """Return the changes after this state, or None if the stamp has changed and the table must be loaded again."""
        stamp_now, changes = await self._reads.ask(state)
        return changes if stamp_now == stamp else None

    async def _commit_batch(self, rows: list[Row]) -> list[bool]:
        """Write a batch, and return which rows were written. `commit` tries the others singly, to learn why not.

        Locked tables are left out, so that no table waits for another.
        """
        first = {row.table_id: row for row in reversed(rows)}
        write = self._database.write if self._database.is_sqlite else self._database.write_statement
        try:
            advanced = await write(advance, [*first.values()], skip_locked=True)
        except Conflict:
            advanced = set()
        return [row.table_id in advanced and row is first[row.table_id] for row in rows]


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

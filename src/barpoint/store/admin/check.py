"""Auditing a club: whether the ledger, the totals, the snapshots, the events and the outbox agree."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import DecodeError, json
from sqlalchemy import ColumnElement, Connection, Row, and_, case, exists, func, select

from barpoint.errors import Unavailable
from barpoint.rules.seats import SEATS
from barpoint.store import jobs
from barpoint.store.admin.check_ratings import rating_faults
from barpoint.store.admin.check_seasons import season_faults
from barpoint.store.admin.check_study import study_faults
from barpoint.store.admin.check_tournaments import tournament_faults
from barpoint.store.db import codec
from barpoint.store.db.schema import changes, ledger, metadata, outbox, players, results, reviews, rollouts, tables
from barpoint.store.moderation.faults import moderation_faults
from barpoint.store.results import WON_AS_PLAYED
from barpoint.store.reviews import PENDING
from barpoint.store.tables import seating_columns
from barpoint.table.state import Over, State, Table

_STREAMED = {"yield_per": 500}
_STUCK_AFTER_FAILURES = 10  # about a quarter of an hour
_NEWER = "was written by a newer release of Barpoint; upgrade to read it"


def each_fault(connection: Connection, *, stuck_jobs: bool = True) -> Iterator[str]:
    """Audit the club, and yield one line for each fault. With a `Database.snapshot()`, games may go on meanwhile.

    `stuck_jobs` counts a job that keeps failing as a fault, although the data is sound.
    """
    if missing := list(_missing_parts(connection)):
        yield from missing
        return
    at_stake: Counter[int] = Counter()
    yield from _ledger_faults(connection)
    yield from _table_faults(connection, at_stake)
    yield from tournament_faults(connection, at_stake)
    yield from season_faults(connection)
    yield from _player_faults(connection, at_stake)
    yield from rating_faults(connection)
    yield from _outbox_faults(connection, stuck_jobs=stuck_jobs)
    yield from study_faults(connection)
    yield from moderation_faults(connection)
    yield from _lost_rows(connection)


def _missing_parts(connection: Connection) -> Iterator[str]:
    listed = "SELECT name FROM sqlite_master"
    if connection.dialect.name == "postgresql":
        listed = "SELECT relname FROM pg_class WHERE pg_table_is_visible(oid)"
    present = set(connection.exec_driver_sql(listed).scalars())
    for name, table in metadata.tables.items():
        if name not in present:
            yield f"table {name}: it is missing from the database"
        else:
            lost = {str(index.name) for index in table.indexes} - present
            yield from (f"index {index}: it is missing from the database" for index in sorted(lost))


def _lost_rows(connection: Connection) -> Iterator[str]:
    """Yield a fault for each foreign key that refers to missing rows.

    PostgreSQL takes a zeroed page for an empty one, so this is the only way to notice its loss.
    """
    for table in metadata.sorted_tables:
        for reference in sorted(table.foreign_keys, key=lambda each: each.parent.name):
            column, key = reference.parent, reference.column
            orphans = select(func.count(column.distinct())).where(~exists().where(key == column))
            if count := connection.scalar(orphans):
                yield f"table {key.table.name}: it lacks {count} of the rows that {table.name}.{column.name} refers to"


def _sum(amount: ColumnElement[Any], *conditions: ColumnElement[bool]) -> ColumnElement[int]:
    return func.sum(case((and_(*conditions), amount), else_=0))


def _ledger_faults(connection: Connection) -> Iterator[str]:
    total = func.sum(ledger.c.amount)
    unbalanced = select(ledger.c.table_id, ledger.c.reason, total).group_by(ledger.c.table_id, ledger.c.reason)
    for table_id, reason, amount in connection.execute(unbalanced.having(total != 0)):
        yield f"ledger: the {reason} entries{f' of table {table_id}' if table_id else ''} sum to {amount}, not to 0"
    for part in (ledger, changes):
        lost = select(part.c.table_id).where(
            part.c.table_id.is_not(None), ~exists().where(tables.c.id == part.c.table_id)
        )
        for table_id in connection.scalars(lost.distinct()):
            yield f"table {table_id}: it is missing, but has rows in {part.name}"


def _player_faults(connection: Connection, at_stake: Counter[int]) -> Iterator[str]:
    sums = (_sum(ledger.c.amount, ledger.c.pocket == pocket).label(pocket) for pocket in ("tokens", "held"))
    entries = select(ledger.c.player, *sums).group_by(ledger.c.player).subquery()
    query = select(players.c.id, players.c.tokens, players.c.held, entries.c.tokens, entries.c.held)
    query = query.outerjoin_from(players, entries, entries.c.player == players.c.id)
    for player, tokens, held, entered, entered_held in connection.execute(query, execution_options=_STREAMED):
        if tokens != (entered or 0):
            yield f"player {player}: has {tokens} free tokens, but the ledger says {entered or 0}"
        if held != (entered_held or 0):
            yield f"player {player}: has {held} tokens held, but the ledger says {entered_held or 0}"
        if held != at_stake[player]:
            yield f"player {player}: has {held} tokens held, but their tables' limits and fees are {at_stake[player]}"


def _outbox_faults(connection: Connection, *, stuck_jobs: bool) -> Iterator[str]:
    kinds = jobs.by_kind()
    unattended = set(connection.scalars(select(reviews.c.id).where(reviews.c.status.in_(PENDING))))
    rolling = select(rollouts.c.code, rollouts.c.done).where(rollouts.c.status.in_(PENDING))
    stalled = {(row.code, row.done) for row in connection.execute(rolling)}
    for row in connection.execute(select(outbox), execution_options=_STREAMED):
        name = f"{row.kind} job {row.id}"
        if row.kind not in kinds:
            yield f"{name}: it {_NEWER}"
            continue
        try:
            job = json.decode(row.payload, type=kinds[row.kind])
        except DecodeError as error:
            yield f"{name}: it cannot be read ({error})"
            continue
        if stuck_jobs and row.failures >= _STUCK_AFTER_FAILURES:
            yield f"{name}: it has failed {row.failures} times; the server's log says why"
        if isinstance(job, jobs.RunReview | jobs.RunAutoReview | jobs.RunBacklogReview):
            unattended.discard(job.review)
        elif isinstance(job, jobs.ContinueRollout):
            stalled.discard((job.rollout, job.done))
    for review in sorted(unattended):
        yield f"review {review}: it is waiting, but has no job in the outbox"
    for rollout, _ in sorted(stalled):
        yield f"rollout {rollout}: it is waiting, but has no job in the outbox for its next trials"


def _tables_with_settlements(connection: Connection) -> Iterator[Row[Any]]:
    amount, reason, held = ledger.c.amount, ledger.c.reason, ledger.c.pocket == "held"
    sums = []
    for seat in SEATS:
        theirs = ledger.c.player == tables.c[seat]
        sums += [
            _sum(amount, theirs, reason == "hold", held).label(f"{seat}_held"),
            _sum(-amount, theirs, reason == "release", held).label(f"{seat}_released"),
            _sum(amount, theirs, reason == "wager").label(f"{seat}_paid"),
        ]
    moved = select(ledger.c.table_id, *sums).join_from(ledger, tables, tables.c.id == ledger.c.table_id)
    by_table = moved.group_by(ledger.c.table_id).subquery()
    query = select(tables, by_table).outerjoin_from(tables, by_table, by_table.c.table_id == tables.c.id)
    yield from connection.execute(query, execution_options=_STREAMED)


def _table_faults(connection: Connection, at_stake: Counter[int]) -> Iterator[str]:
    for row in _tables_with_settlements(connection):
        try:
            state = codec.decode_state(row.snapshot, row.format)
        except Unavailable:
            yield f"table {row.id}: its snapshot {_NEWER}"
            continue
        except (ValueError, TypeError) as error:
            yield f"table {row.id}: its snapshot cannot be read ({error})"
            continue
        table = state if isinstance(state, Table) else None  # a free board must have no tokens and no results
        if table and table.status == "playing":
            at_stake.update({table.occupant(seat).player: table.limit for seat in SEATS if table.limit})
        for fault in (
            *_column_faults(row, state),
            *_history_faults(connection, row.id, state),
            *_token_faults(row, table),
            *_result_faults(connection, row.id, table),
        ):
            yield f"table {row.id}: {fault}"


def _column_faults(row: Row[Any], state: State) -> Iterator[str]:
    wanted: dict[str, object] = {"id": state.id, "seq": state.seq, "kind": state.kind}
    wanted |= seating_columns(state) | {"deadline": state.deadline}
    for name, value in wanted.items():
        if getattr(row, name) != value:
            yield f"its {name} column says {getattr(row, name)}, but its snapshot {value}"
    if (row.computer_due is not None) != state.awaits_computer:
        yield "its computer_due column and its snapshot disagree on whether the computer must move"


def _history_faults(connection: Connection, table_id: str, state: codec.Snapshot) -> Iterator[str]:
    query = select(changes).where(changes.c.table_id == table_id).order_by(changes.c.seq)
    history = connection.execute(query).all()
    if [change.seq for change in history] != list(range(state.seq + 1)):
        yield f"it has {len(history)} changes, but should have those numbered 0 to {state.seq}"
        return
    try:
        replayed = codec.replayed(state, [codec.decode_events(change.events, change.format) for change in history])
    except Unavailable:
        yield f"one of its changes {_NEWER}"
        return
    except Exception as error:  # damaged events can break the replay in any way
        yield f"its events cannot be replayed ({error!r})"
        return
    if differing := [name for name in state.__struct_fields__ if getattr(state, name) != getattr(replayed, name, None)]:
        yield f"its snapshot differs from its events in {', '.join(differing)}"


def _token_faults(row: Row[Any], table: Table | None) -> Iterator[str]:
    limit = table.limit if table and table.status in ("playing", "finished") else 0
    for seat in SEATS:
        wanted = {"held": limit, "released": 0, "paid": 0}
        if table and isinstance(table.phase, Over):
            result = table.phase.result
            wanted |= {"released": limit, "paid": result.tokens if seat == result.winner else -result.tokens}
        for what, amount in wanted.items():
            if (entered := getattr(row, f"{seat}_{what}") or 0) != amount:
                yield f"the ledger has {what} {entered} for {seat}, not {amount}"


def _result_faults(connection: Connection, table_id: str, table: Table | None) -> Iterator[str]:
    wanted = set()
    if table and isinstance(table.phase, Over) and not table.is_practice:
        result = table.phase.result
        for seat in SEATS:
            won, player = seat == result.winner, table.occupant(seat).player
            if player > 0:  # the computer keeps no record
                tokens = result.tokens if won else -result.tokens
                wanted.add((player, won, result.kind, tokens, table.terms.rules.pool, table.counts_for_rating))
    query = select(results.c.player, WON_AS_PLAYED, *results.c["kind", "tokens", "pool"], results.c.rating.is_not(None))
    found = {tuple(row) for row in connection.execute(query.where(results.c.table_id == table_id))}
    for player in sorted({each[0] for each in found ^ wanted}):
        yield f"the result recorded for player {player} is missing, or not the table's"

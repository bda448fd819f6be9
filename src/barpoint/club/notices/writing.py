"""Writing notices. A handler of the outbox may run twice, late or out of order."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection

from barpoint.club.notices import occasions
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.rules.seats import other
from barpoint.store import notices, outbox, push, tables
from barpoint.store.db.codec import Event
from barpoint.store.jobs import NoteChange, NoticeKind, Notify, SendPush, WarnOfTime
from barpoint.table.state import Decision, Over, State, Table, seat_of


def note_queued_change(connection: Connection, job: NoteChange) -> None:
    """Do a job that an earlier release left in the outbox."""
    table = _locked(connection, job.table)
    note_change(connection, job, table, tables.history(connection, job.table, job.seq - 1)[0].events)


def note_change(connection: Connection, job: NoteChange, state: State, events: Sequence[Event]) -> None:
    """Write the notices that a table's change calls for, and clear those that it has ended. The table is locked."""
    table = state.refereed()
    due = [
        (player, kind)
        for player, kind in job.told
        if occasions.is_justified(kind, seat_of(table.players, player), events)
    ]
    passed = [
        (player, notice)
        for notice, player, kind, seq in notices.unread_at(connection, table.id)
        if not occasions.is_current(kind, player, seq, table)
    ]
    seated = table.people if table.pairing else set()  # their pages show the match that awaits them
    updates = notices.begin_updates(connection, seated | {player for player, _ in (*due, *passed)})
    for player in seated & updates.keys():
        updates[player].complete = False
    for player, notice in passed:
        if player in updates:
            notices.clear(connection, updates[player], notice)
    told = [(updates[player], kind) for player, kind in due if player in updates]
    _add(connection, told, f"{table.id} {job.seq}", table, job.seq)
    if table.terms.slow:
        outbox.cancel(connection, WarnOfTime.kind, table.id)
        if warning := occasions.time_warning(table):
            outbox.add(connection, warning)


def warn_of_time(connection: Connection, job: WarnOfTime) -> None:
    table = _locked(connection, job.table)
    if table.seq == job.seq and isinstance(table.phase, Decision):
        updates = notices.begin_updates(connection, [table.occupant(table.phase.seat).player]).values()
        _add(connection, [(each, "time_low") for each in updates], occasions.decision_key(table), table, job.seq)


def notify(connection: Connection, job: Notify) -> None:
    table = _locked(connection, job.table) if job.table else None
    updates = notices.begin_updates(connection, job.players).values()
    _add(connection, [(each, job.notice) for each in updates], job.key, table, 0, job)


def _locked(connection: Connection, table_id: str) -> Table:
    """Lock and load a table, so that no move comes between judging that a notice is due and writing it."""
    return tables.locked_state(connection, table_id).refereed()


def _add(
    connection: Connection,
    due: Iterable[tuple[notices.Update, NoticeKind]],
    key: str,
    table: Table | None,
    seq: int,
    job: Notify | None = None,
) -> None:
    for update, kind in due:
        player = update.player
        new = notices.NewNotice(player, kind, key, wall_ms())
        if job:
            new = new._replace(
                tournament=job.tournament, won=job.won, rank=job.rank, prize=job.prize, opponent=job.opponent
            )
            update.complete = False
        if table:
            seat = seat_of(table.players, player) or "orange"
            new = new._replace(
                table_id=table.id,
                seq=seq,
                opponent=table.players[other(seat)] or table.terms.invited,
                won=table.phase.result.winner == seat if isinstance(table.phase, Over) else None,
                read=not occasions.is_current(kind, player, seq, table),
            )
        if (notice := notices.add(connection, update, new)) and not new.read:
            for subscription in push.ids_of(connection, player):
                outbox.add(connection, SendPush(subscription, notice))

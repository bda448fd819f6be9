"""The outbox's handlers that write notices. Each may run twice, late or out of order."""

from collections.abc import Iterable

from sqlalchemy import Connection

from barpoint.club.notices import occasions
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.rules.seats import other
from barpoint.store import notices, outbox, push, tables
from barpoint.store.jobs import NoteChange, NoticeKind, Notify, SendPush, WarnOfTime
from barpoint.table.state import Decision, Over, Table, seat_of


def note_change(connection: Connection, job: NoteChange) -> None:
    table = _locked(connection, job.table)
    events = tables.history(connection, job.table, job.seq - 1)[0].events if job.told else ()
    due = [
        (player, kind) for player, kind in job.told if occasions.is_news(kind, seat_of(table.players, player), events)
    ]
    passed = [
        (player, notice)
        for notice, player, kind, seq in notices.unread_at(connection, table.id)
        if not occasions.stands(kind, player, seq, table)
    ]
    seated = table.people if table.pairing else set()  # their pages show the match that awaits them
    present = notices.touch(connection, seated | {player for player, _ in (*due, *passed)})
    notices.clear(connection, [notice for _, notice in passed])
    _add(connection, [each for each in due if each[0] in present], f"{table.id} {job.seq}", table, job.seq)
    if table.terms.slow:
        outbox.cancel(connection, WarnOfTime.kind, table.id)
        if warning := occasions.time_warning(table):
            outbox.add(connection, warning)


def warn_of_time(connection: Connection, job: WarnOfTime) -> None:
    table = _locked(connection, job.table)
    if table.seq == job.seq and isinstance(table.phase, Decision):
        present = notices.touch(connection, [table.sitter(table.phase.seat).player])
        _add(connection, [(player, "time_low") for player in present], occasions.decision_key(table), table, job.seq)


def notify(connection: Connection, job: Notify) -> None:
    table = _locked(connection, job.table) if job.table else None
    present = notices.touch(connection, job.players)
    _add(connection, [(player, job.notice) for player in present], job.key, table, 0, job)


def _locked(connection: Connection, table_id: str) -> Table:
    """Lock and load a table, so that no move comes between judging that a notice is due and writing it."""
    return tables.locked_state(connection, table_id).refereed()


def _add(
    connection: Connection,
    due: Iterable[tuple[int, NoticeKind]],
    key: str,
    table: Table | None,
    seq: int,
    job: Notify | None = None,
) -> None:
    for player, kind in due:
        new = notices.New(player, kind, key, wall_ms())
        if job:
            new = new._replace(tournament=job.tournament, won=job.won, rank=job.rank, prize=job.prize)
        if table:
            seat = seat_of(table.players, player) or "orange"
            new = new._replace(
                table_id=table.id,
                seq=seq,
                opponent=table.players[other(seat)] or table.terms.invited,
                won=table.phase.result.winner == seat if isinstance(table.phase, Over) else None,
                read=not occasions.stands(kind, player, seq, table),
            )
        if (notice := notices.add(connection, new)) and not new.read:
            for subscription in push.ids_of(connection, player):
                outbox.add(connection, SendPush(subscription, notice))

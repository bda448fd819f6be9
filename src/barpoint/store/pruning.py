"""Finding guests who have long been away, and removing what they uploaded, rolled out, noted or laid out."""

from sqlalchemy import ColumnElement, Connection, delete, exists, or_, select, update

from barpoint.store import collections, drills, notes, recordings, reviews, rollouts
from barpoint.store.db.database import allow_long_statements
from barpoint.store.db.schema import changes, chat, notices, players, presence, reports, tables, visits
from barpoint.store.ledger import DAY_MS

_UPLOADS_AT_ONCE = 10
_LOOK_AGAIN_MS = 30 * DAY_MS
"""How long to wait before trying again to prune a guest whose boards others still use."""


def idle_guests(connection: Connection, before: int, most: int) -> list[int]:
    query = select(players.c.id).where(_is_idle_guest(before))
    return list(connection.scalars(query.order_by(players.c.idle_since).limit(most)))


def count_idleness_from(connection: Connection, at: int) -> None:
    """Restart the idle time of every guest who still has something to prune, as if they were last seen at `at`."""
    connection.execute(update(players).where(_is_idle_guest(at)).values(idle_since=at))


def prune_some(connection: Connection, guest: int, before: int) -> bool:
    """Delete one small batch of an idle guest's data, and return whether to go on.

    Batches are small so that no move waits long. It stops if the guest has come back.
    """
    boards = select(tables.c.id).where(tables.c.white == guest, tables.c.kind == "free")
    idle_boards = boards.where(~_used_since(before)).limit(1)
    board = connection.scalar(idle_boards.with_for_update())  # tables are locked before players
    still_idle = select(players.c.id).where(players.c.id == guest, _is_idle_guest(before))
    if not connection.scalar(still_idle.with_for_update(key_share=True)):
        return False
    if board:
        if connection.scalar(idle_boards.where(tables.c.id == board)):  # it may have been used just before the lock
            _delete_board(connection, board)
        return True
    if uploads := reviews.uploads_of(connection, guest, _UPLOADS_AT_ONCE):
        for upload in uploads:
            reviews.delete_upload(connection, upload["id"], guest)
        return True
    recordings.erase(connection, guest)
    rollouts.erase(connection, guest)
    notes.erase(connection, guest)
    collections.erase(connection, guest)
    drills.drop_uncollected(connection, guest)
    idle_since = before + _LOOK_AGAIN_MS if connection.scalar(boards.limit(1)) else None
    connection.execute(update(players).where(players.c.id == guest).values(idle_since=idle_since))
    return False


def _is_idle_guest(before: int) -> ColumnElement[bool]:
    return players.c.password_hash.is_(None) & (players.c.idle_since < before)


def _used_since(since: int) -> ColumnElement[bool]:
    """Whether anyone has changed a board or written at it since then, or is looking at it now."""
    return or_(
        exists().where(changes.c.table_id == tables.c.id, changes.c.seq == tables.c.seq, changes.c.at >= since),
        exists().where(chat.c.table_id == tables.c.id, chat.c.at >= since),
        exists().where(presence.c.place == tables.c.id),
    )


def _delete_board(connection: Connection, board: str) -> None:
    allow_long_statements(connection)
    # A report keeps its own copy of the chat, so it can outlive the board.
    connection.execute(update(reports).where(reports.c.table_id == board).values(table_id=None))
    for part in (changes, chat, notices, visits):
        connection.execute(delete(part).where(part.c.table_id == board))
    connection.execute(delete(tables).where(tables.c.id == board))

"""Players' reports. Each keeps its own copy of the chat, so that deleting an account destroys no evidence."""

from typing import NamedTuple

from msgspec import Struct, json
from sqlalchemy import Connection, delete, insert, select, update

from barpoint.rules.seats import Seat
from barpoint.store.db.schema import chat, reports
from barpoint.store.ledger import DAY_MS

KEPT_MS = 180 * DAY_MS
LINES_EACH_SIDE = 10


class Line(Struct, frozen=True):
    """A chat message as a report keeps it. It is stored, so it may only gain fields with defaults."""

    id: int
    at: int
    player: int
    seat: Seat | None
    text: str


class StoredReport(NamedTuple):
    """A report's row."""

    id: int
    at: int
    reporter: int
    player: int
    name: str | None
    reason: str
    table_id: str | None
    message: int | None
    talk: bytes
    closed_by: int | None
    link: str | None
    quoted: str | None


class ReportMade(Struct, frozen=True):
    at: int
    player: int
    table: str | None
    message: int | None
    reason: str
    closed: bool
    link: str | None = None


def talk_around(connection: Connection, table_id: str, message: int | None) -> list[Line]:
    """Return the chat around a message, oldest first. Without a message, return the end of the chat."""
    lines = select(*(chat.c[name] for name in Line.__struct_fields__)).where(chat.c.table_id == table_id)
    backwards = lines.order_by(chat.c.id.desc())
    if message is None:
        queries = [backwards.limit(2 * LINES_EACH_SIDE)]
    else:
        queries = [
            backwards.where(chat.c.id <= message).limit(LINES_EACH_SIDE + 1),
            lines.where(chat.c.id > message).order_by(chat.c.id).limit(LINES_EACH_SIDE),
        ]
    return sorted((Line(*row) for query in queries for row in connection.execute(query)), key=lambda line: line.id)


def read_talk(stored: bytes) -> list[Line]:
    return json.decode(stored, type=list[Line])


def add(
    connection: Connection, reporter: int, report: ReportMade, name: str, talk: list[Line], quoted: str | None = None
) -> int:
    row = insert(reports).values(
        at=report.at,
        reporter=reporter,
        player=report.player,
        name=name,
        reason=report.reason,
        table_id=report.table,
        message=report.message,
        talk=json.encode(talk),
        link=report.link,
        quoted=quoted,
    )
    return int(connection.execute(row.returning(reports.c.id)).scalar_one())


def made_by(connection: Connection, reporter: int) -> list[ReportMade]:
    rows = connection.execute(select(reports).where(reports.c.reporter == reporter).order_by(reports.c.id))
    return [ReportMade(r.at, r.player, r.table_id, r.message, r.reason, r.closed_by is not None, r.link) for r in rows]


def latest(connection: Connection, before: int | None, most: int, *, closed: bool, reader: int) -> list[StoredReport]:
    """Return a page of the open or the closed reports, newest first, without those about the reader."""
    query = select(reports).where(reports.c.closed_by.is_not(None) if closed else reports.c.closed_by.is_(None))
    if before is not None:
        query = query.where(reports.c.id < before)
    query = query.where(reports.c.player != reader).order_by(reports.c.id.desc()).limit(most)
    return [StoredReport(*row) for row in connection.execute(query)]


def by_id(connection: Connection, report: int) -> StoredReport | None:
    row = connection.execute(select(reports).where(reports.c.id == report)).first()
    return StoredReport(*row) if row else None


def close(connection: Connection, report: int, act: int) -> bool:
    """Close a report, and return whether it was still open."""
    still_open = update(reports).where(reports.c.id == report, reports.c.closed_by.is_(None))
    return connection.execute(still_open.values(closed_by=act)).rowcount > 0


def erase_names(connection: Connection, player: int) -> None:
    connection.execute(update(reports).where(reports.c.player == player).values(name=None))


def any_expired(connection: Connection, now: int) -> bool:
    return connection.scalar(select(reports.c.id).where(reports.c.at < now - KEPT_MS).limit(1)) is not None


def drop_expired(connection: Connection, now: int) -> None:
    connection.execute(delete(reports).where(reports.c.at < now - KEPT_MS))

"""Reviews, their progress and their results. One that is pending has a job in the outbox."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct, json
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from barpoint.errors import NotFound
from barpoint.formats.record import MatchRecord
from barpoint.messages import Phrase, to_text, tr
from barpoint.rules.seats import SEATS, Pair
from barpoint.store import hints, outbox
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import results, reviews, tables
from barpoint.store.jobs import RunAutoReview, RunBacklogReview, RunReview
from barpoint.store.library import entries, mistakes
from barpoint.store.library.mistakes import Findings
from barpoint.store.players import lock_players

ReviewStatus = Literal["queued", "running", "done", "failed", "unreviewed"]
""""unreviewed" is never stored: the library says it of a table that has no review."""
PENDING = ("queued", "running")
_MOST_OPENED = 3


class StoredReview(Struct, frozen=True):
    id: str
    table_id: str | None
    player: int | None
    """Who asked for it. None for an automatic review."""
    status: ReviewStatus
    done: int
    total: int
    failure: str | None
    """Why it failed, in the form that `messages.from_text` reads."""
    result: bytes | None
    opened_at: int | None


class Performance(Struct, frozen=True):
    pr: float | None
    """The performance rating; None for a player who had no decision to make."""
    luck: float
    decisions: int


class ReviewSummary(Struct, frozen=True):
    status: ReviewStatus
    players: Pair[Performance] | None
    hinted: bool = False
    """Whether the player had the engine's help, which leaves the table out of averages."""


_REVIEWS = select(*(reviews.c[name] for name in StoredReview.__struct_fields__))


def by_id(connection: Connection, review_id: str) -> StoredReview:
    if row := connection.execute(_REVIEWS.where(reviews.c.id == review_id)).first():
        return StoredReview(*row)
    raise NotFound("not_found", tr("There is no such review."))


class ReviewState(NamedTuple):
    """A review without its result, which can be megabytes."""

    id: str
    table_id: str | None
    player: int | None
    status: ReviewStatus


_STATES = select(*(reviews.c[name] for name in ReviewState._fields))


def state_of(connection: Connection, review_id: str) -> ReviewState:
    if row := connection.execute(_STATES.where(reviews.c.id == review_id)).first():
        return ReviewState(*row)
    raise NotFound("not_found", tr("There is no such review."))


def of_table(connection: Connection, table_id: str) -> ReviewState | None:
    row = connection.execute(_STATES.where(reviews.c.table_id == table_id)).first()
    return ReviewState(*row) if row else None


_SUMMARY = Prepared(
    select(reviews.c.status, reviews.c.performances, tables.c.hinted)
    .join(tables)
    .where(reviews.c.table_id == bindparam("table_id"))
)


def summary_of(connection: Connection, table_id: str) -> ReviewSummary | None:
    for status, players, hinted in _SUMMARY.rows(connection, {"table_id": table_id}):
        return ReviewSummary(status, json.decode(players, type=Pair[Performance]) if players else None, bool(hinted))
    return None


def uploaded_record(connection: Connection, review_id: str) -> MatchRecord:
    return json.decode(encoded_record(connection, review_id), type=MatchRecord)


def encoded_record(connection: Connection, review_id: str) -> bytes:
    record: bytes | None = connection.scalar(select(reviews.c.record).where(reviews.c.id == review_id))
    if record is None:
        raise NotFound("not_found", tr("There is no such review."))
    return record


def enqueue(connection: Connection, review_id: str, player: int, table_id: str, at: int) -> None:
    """Queue the review of a table that the player asked for."""
    row = {"id": review_id, "player": player, "table_id": table_id, "at": at, "status": "queued"}
    lock_players(connection, [player])
    connection.execute(insert(reviews), row)
    entries.link_review(connection, table_id, review_id)
    outbox.add(connection, RunReview(review_id, player))


def enqueue_backlog(
    connection: Connection, review_id: str, player: int, record: bytes, players: Pair[str], at: int
) -> None:
    row = {"id": review_id, "player": player, "at": at, "status": "queued", "backlog": True, "record": record}
    connection.execute(insert(reviews), row | {f"{seat}_name": players[seat] for seat in SEATS})
    outbox.add(connection, RunBacklogReview(review_id, player))


def note_opened(connection: Connection, review_id: str, player: int, at: int) -> None:
    """Record that someone is waiting to see an upload's review, and move it ahead of the backlog.

    Only a few of a player's reviews can be moved ahead at one time.
    """
    ahead = select(func.count()).where(
        reviews.c.player == player, reviews.c.status.in_(PENDING), reviews.c.backlog, reviews.c.opened_at.is_not(None)
    )
    if by_id(connection, review_id).opened_at is None:
        if connection.execute(ahead).scalar_one() >= _MOST_OPENED:
            return
        if outbox.withdraw(connection, RunBacklogReview(review_id, player)):
            outbox.add(connection, RunReview(review_id, player, "opened"))
    _set(connection, review_id, opened_at=at)


def delete_upload(connection: Connection, review_id: str, player: int) -> bool:
    own = (reviews.c.id == review_id, reviews.c.player == player, reviews.c.table_id.is_(None))
    if deleted := connection.execute(delete(reviews).where(*own)).rowcount > 0:
        outbox.withdraw(connection, RunBacklogReview(review_id, player))
    return deleted


def enqueue_automatic(connection: Connection, review_id: str, table_id: str, at: int) -> None:
    connection.execute(insert(reviews), {"id": review_id, "table_id": table_id, "at": at, "status": "queued"})
    entries.link_review(connection, table_id, review_id)
    outbox.add(connection, RunAutoReview(review_id))


def move_up(connection: Connection, review_id: str, player: int) -> None:
    """Turn an automatic review into one that the player asked for, which runs sooner.

    A node that has begun it learns of that from `note_progress`.
    """
    lock_players(connection, [player])
    _set(connection, review_id, player=player)
    if outbox.withdraw(connection, RunAutoReview(review_id)):
        outbox.add(connection, RunReview(review_id, player))


def count_pending(connection: Connection, player: int | None) -> int:
    """Count the pending reviews that a player asked for or, with None, the automatic ones."""
    query = select(func.count()).where(reviews.c.player == player, reviews.c.status.in_(PENDING), ~reviews.c.backlog)
    return connection.execute(query).scalar_one()


def unreviewed_bytes(connection: Connection) -> int:
    """Return the size of everyone's uploads that await their reviews."""
    size = select(func.sum(func.length(reviews.c.record))).where(reviews.c.status.in_(PENDING))
    return int(connection.scalar(size) or 0)


def start(connection: Connection, review_id: str) -> bool:
    """Mark a review as running. Returns False if it has ended or been deleted."""
    pending = update(reviews).where(reviews.c.id == review_id, reviews.c.status.in_(PENDING))
    return connection.execute(pending.values(status="running")).rowcount == 1


def note_progress(connection: Connection, review_id: str, done: int, total: int) -> StoredReview:
    """Store a review's progress and return the review. Raises NotFound if it has been deleted."""
    _set(connection, review_id, done=done, total=total)
    return by_id(connection, review_id)


def requeue(connection: Connection, review_id: str, player: int) -> None:
    """Try a failed review again."""
    lock_players(connection, [player])
    _set(connection, review_id, status="queued", failure=None, done=0, player=player, backlog=False)
    outbox.add(connection, RunReview(review_id, player))


def reopen(connection: Connection, review_id: str, player: int) -> None:
    """Queue a finished review to be made again. Its result stays until there is a new one."""
    connection.execute(update(reviews).where(reviews.c.id == review_id).values(status="queued"))
    requeue(connection, review_id, player)


def fail(connection: Connection, review_id: str, failure: Phrase) -> None:
    _set(connection, review_id, status="failed", failure=to_text(failure))


def finish(
    connection: Connection, review: StoredReview, result: bytes, players: Pair[Performance], found: Findings
) -> None:
    if not review.table_id and review.player:
        entries.lock(connection, review.player)
    if by_id(connection, review.id).status == "done":
        return
    _set(connection, review.id, status="done", done=reviews.c.total, result=result, performances=json.encode(players))
    mistakes.replace(connection, review.id, found)
    for seat in SEATS if review.table_id and not hints.is_hinted(connection, review.table_id) else ():
        of_seat = update(results).where(results.c.table_id == review.table_id, results.c.seat == seat)
        connection.execute(of_seat.values(pr=players[seat].pr, decisions=players[seat].decisions))


def _set(connection: Connection, review_id: str, **values: object) -> None:
    connection.execute(update(reviews).where(reviews.c.id == review_id, reviews.c.status != "done").values(values))


def uploads_of(connection: Connection, player: int, most: int | None = None) -> list[dict[str, Any]]:
    query = select(reviews.c.id, reviews.c.at, reviews.c.status, reviews.c.white_name, reviews.c.orange_name)
    mine = query.where(reviews.c.player == player, reviews.c.table_id.is_(None)).order_by(reviews.c.at.desc())
    return [
        {"id": row.id, "at": row.at, "status": row.status, "players": Pair(row.white_name, row.orange_name)}
        for row in connection.execute(mine.limit(most))
    ]

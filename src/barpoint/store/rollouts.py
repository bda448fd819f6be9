"""Rollouts and their sums. One that is pending has a job in the outbox for its next slice."""

from typing import Any, Literal

from msgspec import Struct, json
from sqlalchemy import Connection, Row, delete, func, insert, select, update

from barpoint.engine.rollout import Tally
from barpoint.errors import NotFound
from barpoint.messages import Phrase, to_text, tr
from barpoint.store import outbox
from barpoint.store.db.schema import rollouts
from barpoint.store.jobs import ContinueRollout

RolloutStatus = Literal["queued", "running", "done", "stopped", "failed"]
PENDING = ("queued", "running")
_IS_PENDING = rollouts.c.status.in_(PENDING)


class StoredRollout(Struct, frozen=True, kw_only=True):
    id: int
    """A serial number, used only for paging. `code` is the public id."""
    code: str
    player: int
    at: int
    status: RolloutStatus
    total: int
    failure: str | None
    """Why it failed, in the form that `messages.from_text` reads."""
    tally: Tally


_ROLLOUTS = select(*(rollouts.c[name] for name in StoredRollout.__struct_fields__))


def _stored(row: Row[Any]) -> StoredRollout:
    return StoredRollout(**{**row._asdict(), "tally": json.decode(row.tally, type=Tally)})


def own(connection: Connection, player: int, code: str) -> StoredRollout:
    if row := connection.execute(_ROLLOUTS.where(rollouts.c.code == code, rollouts.c.player == player)).first():
        return _stored(row)
    raise NotFound("not_found", tr("You have no such rollout."))


def of_player(
    connection: Connection, player: int, before: int | None, most: int | None, xgid: str | None = None
) -> list[StoredRollout]:
    """Return a page of a player's rollouts, newest first, or only of those for one position."""
    query = _ROLLOUTS.where(rollouts.c.player == player).order_by(rollouts.c.id.desc()).limit(most)
    if before is not None:
        query = query.where(rollouts.c.id < before)
    return [_stored(row) for row in connection.execute(query.where(rollouts.c.xgid == xgid) if xgid else query)]


def counts(connection: Connection, player: int) -> tuple[int, int]:
    """Return how many rollouts a player has, and how many of them are pending."""
    query = select(func.count(), func.count().filter(_IS_PENDING)).where(rollouts.c.player == player)
    kept, pending = connection.execute(query).one()
    return kept, pending


def any_pending(connection: Connection) -> bool:
    return connection.scalar(select(rollouts.c.id).where(_IS_PENDING).limit(1)) is not None


def enqueue(connection: Connection, code: str, player: int, xgid: str, tally: Tally, total: int, at: int) -> None:
    row = {"code": code, "player": player, "xgid": xgid, "total": total, "at": at, "status": "queued"}
    connection.execute(insert(rollouts), row | {"tally": json.encode(tally)})
    outbox.add(connection, ContinueRollout(code, player, 0))


def start(connection: Connection, job: ContinueRollout) -> StoredRollout | None:
    """Mark a rollout as running and return it; None if it has ended, or this slice of it is already done."""
    return own(connection, job.player, job.rollout) if _set(connection, job, status="running") else None


def advance(connection: Connection, job: ContinueRollout, tally: Tally, *, finished: bool) -> None:
    status = "done" if finished else "running"
    if _set(connection, job, done=tally.done, tally=json.encode(tally), status=status) and not finished:
        outbox.add(connection, ContinueRollout(job.rollout, job.player, tally.done))


def fail(connection: Connection, job: ContinueRollout, failure: Phrase) -> None:
    _set(connection, job, status="failed", failure=to_text(failure))


def _set(connection: Connection, job: ContinueRollout, **values: object) -> bool:
    """Update the rollout if the job's slice is the one that is due, and return whether it was.

    A job that runs twice therefore counts once.
    """
    due = update(rollouts).where(rollouts.c.code == job.rollout, rollouts.c.done == job.done, _IS_PENDING)
    return connection.execute(due.values(values)).rowcount == 1


def stop(connection: Connection, player: int, code: str, *, forget: bool) -> None:
    found = rollouts.c.id == own(connection, player, code).id
    if forget:
        connection.execute(delete(rollouts).where(found))
    else:
        connection.execute(update(rollouts).where(found, _IS_PENDING).values(status="stopped"))


def erase(connection: Connection, player: int) -> None:
    connection.execute(delete(rollouts).where(rollouts.c.player == player))

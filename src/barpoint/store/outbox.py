"""The outbox: jobs that must follow a commit, written in its transaction and kept until they are done."""

from collections.abc import Collection
from functools import cache
from itertools import cycle, islice
from typing import NamedTuple

from msgspec import json
from sqlalchemy import Connection, bindparam, delete, exists, func, insert, or_, select, update

from barpoint.store import heartbeat
from barpoint.store.db.database import signal_after_commit
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import clock, nodes, outbox
from barpoint.store.jobs import Job, ScheduledJob, by_kind

_FIRST_RETRY_MS = 1000
_LONGEST_RETRY_MS = 3_600_000


class Claimed(NamedTuple):
    id: int
    lane: str
    payload: bytes
    failures: int


_OF_KIND = outbox.c.kind == bindparam("of_kind")
_AFTER_ITS_LANE = select(func.max(outbox.c.turn) + 1).where(_OF_KIND, outbox.c.lane == bindparam("in_lane"))
_CURRENT = select(func.min(outbox.c.turn)).where(_OF_KIND, outbox.c.failures == 0)
_TURN = func.coalesce(_AFTER_ITS_LANE.scalar_subquery(), _CURRENT.scalar_subquery(), 0)
_ADD = Prepared(insert(outbox).values(turn=_TURN), "kind", "lane", "payload")
_CLAIM = update(outbox).where(outbox.c.id == bindparam("job"))
_REMOVE = Prepared(delete(outbox).where(outbox.c.id == bindparam("job")))


def add(connection: Connection, job: Job) -> None:
    """Queue a job in this transaction.

    It takes the turn after its lane's last job, or the current turn in an empty lane, so one lane's backlog delays no
    other.
    """
    row = {"kind": job.kind, "lane": job.lane, "payload": json.encode(job)}
    if isinstance(job, ScheduledJob):
        connection.execute(insert(outbox), row | {"turn": job.due})
        return
    _ADD.run(connection, row | {"of_kind": job.kind, "in_lane": job.lane})
    signal_after_commit(connection, job.kind)


def withdraw(connection: Connection, job: Job) -> bool:
    """Remove a job, unless a node has claimed it."""
    same = delete(outbox).where(outbox.c.kind == job.kind, outbox.c.payload == json.encode(job))
    return connection.execute(same.where(outbox.c.node.is_(None))).rowcount > 0


def cancel(connection: Connection, kind: str, lane: str) -> None:
    """Remove a lane's jobs. One that is running goes on."""
    connection.execute(delete(outbox).where(outbox.c.kind == kind, outbox.c.lane == lane))


_NOW = select(clock.c.club_ms).scalar_subquery()
_NEXT = (
    select(*(outbox.c[name] for name in Claimed._fields))
    .where(outbox.c.kind == bindparam("kind"))
    .where(or_(outbox.c.retry.is_(None), outbox.c.retry <= _NOW))
    # A node may claim its own job again outside its busy lanes: it has lost track of it, as when a reply never came.
    .where(or_(outbox.c.node.is_(None), outbox.c.node == bindparam("me"), outbox.c.node.not_in(select(nodes.c.id))))
    .order_by(outbox.c.turn, outbox.c.id)
    .limit(1)
)


@cache
def _query_for_next(kind: str, busy: int, *, locked: bool) -> Prepared:
    query = _NEXT.where(outbox.c.lane.not_in([bindparam(f"busy_{n}") for n in range(busy)])) if busy else _NEXT
    if issubclass(by_kind().get(kind, Job), ScheduledJob):
        query = query.where(outbox.c.turn <= _NOW)
    return Prepared(query.with_for_update(skip_locked=True, of=outbox) if locked else query)


def _next(connection: Connection, kind: str, node: str, busy_lanes: Collection[str], *, locked: bool) -> Claimed | None:
    # The lanes are repeated up to a power of two, so that a few prepared statements serve any number of them.
    busy = list(islice(cycle(busy_lanes), 1 << (len(busy_lanes) - 1).bit_length()))
    values = {"kind": kind, "me": node} | {f"busy_{n}": lane for n, lane in enumerate(busy)}
    rows = _query_for_next(kind, len(busy), locked=locked).rows(connection, values)
    return Claimed(*rows[0]) if rows else None


@cache
def _any_of(kinds: tuple[str, ...]) -> Prepared:
    return Prepared(select(*(exists().where(outbox.c.kind == kind) for kind in kinds)))


def kinds_waiting(connection: Connection, kinds: tuple[str, ...]) -> list[str]:
    """Return the kinds that have any job, due or not. It is one statement, since every node asks every second."""
    (found,) = _any_of(kinds).rows(connection, {})
    return [kind for kind, waiting in zip(kinds, found, strict=True) if waiting]


def failing(connection: Connection) -> dict[str, int]:
    """Return how many jobs of each kind have failed and are still to be done."""
    query = select(outbox.c.kind, func.count().label("jobs")).where(outbox.c.failures > 0).group_by(outbox.c.kind)
    return {row.kind: row.jobs for row in connection.execute(query.order_by(outbox.c.kind))}


def peek(connection: Connection, kind: str, node: str, busy_lanes: Collection[str]) -> bool:
    """Whether `claim` would find a job. It writes nothing, so it is cheap to poll."""
    return _next(connection, kind, node, busy_lanes, locked=False) is not None


def claim(connection: Connection, kind: str, node: str, busy_lanes: Collection[str]) -> Claimed | None:
    """Take the next job that no other living node has. `busy_lanes` are those in which this node is running one."""
    if job := _next(connection, kind, node, busy_lanes, locked=True):
        connection.execute(_CLAIM, {"job": job.id, "node": node})
    return job


def take(connection: Connection, kind: str, node: str) -> Claimed | None:
    """Remove and return the next job, which the caller must do in this same transaction."""
    if job := _next(connection, kind, node, (), locked=True):
        remove(connection, job)
    return job


def remove(connection: Connection, job: Claimed) -> None:
    _REMOVE.run(connection, {"job": job.id})


def back_off(connection: Connection, job: Claimed, node: str) -> None:
    """Release a job that failed, to be tried again later.

    It waits twice as long each time, and later jobs pass it meanwhile.
    """
    _release(connection, job, node, min(_FIRST_RETRY_MS << job.failures, _LONGEST_RETRY_MS), job.failures + 1)


def postpone(connection: Connection, job: Claimed, node: str, wait_ms: int) -> None:
    """Release a job to run again after `wait_ms`, as its handler asked. It does not count as a failure."""
    _release(connection, job, node, wait_ms, job.failures)


def _release(connection: Connection, job: Claimed, node: str, wait_ms: int, failures: int) -> None:
    retry = heartbeat.club_time(connection) + wait_ms
    no_others = update(outbox).where(outbox.c.id == job.id, func.coalesce(outbox.c.node, node) == node)
    connection.execute(no_others.values(node=None, retry=retry, failures=failures))

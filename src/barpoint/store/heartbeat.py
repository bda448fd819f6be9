"""Club time, the clock in which every deadline is kept. It advances only with the nodes' heartbeats.

So an outage moves no deadline and rewrites no table: the clock simply has not advanced. When one node of several
stops, the clock is turned back to its last beat, because its players could not move from then on.
"""

from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from barpoint.store.db.schema import clock, nodes

LATE_MS = 1200
"""The longest gap between a node's heartbeats that still counts as club time."""
LONGEST_GAP_MS = 2000
"""The longest gap between a node's heartbeats that is not treated as an outage."""
SILENT_MS = 3000
"""How long a node may go without a heartbeat before it is taken for dead."""
RECONNECT_MS = 2000
"""The extra time by which the clock is turned back after an outage, for pages to connect and send again."""


class Beat(NamedTuple):
    """What a node learns from one heartbeat."""

    club_ms: int
    horizon_ms: int
    """The club time up to which every node is known to have been alive. Only deadlines before it may be enforced."""
    revocations: int
    joined: bool
    """Whether this node was not on the list, because it is new or was taken for dead."""
    removed_others: bool
    """Whether other nodes were taken off the list as dead."""
    others_running: bool
    """Whether other nodes are on the list."""


def beat(connection: Connection, node: str, wall_ms: int, *, alone: bool, stalled: bool) -> Beat:
    """Record that a node is alive, drop dead nodes, and advance club time, or turn it back after an outage.

    `alone` says that no other node can be alive, and `stalled` that players could not move since the last heartbeat.
    """
    last = connection.execute(select(clock).with_for_update()).one()
    if connection.dialect.name == "postgresql":
        # Use the database's clock, since the nodes' own may disagree.
        wall_ms = int(connection.execute(select(func.extract("epoch", func.clock_timestamp()))).scalar_one() * 1000)
    seen: dict[str, int] = {row.id: row.seen_ms for row in connection.execute(select(nodes))}
    gap, mine = wall_ms - last.wall_ms, seen.pop(node, None)
    club_ms: int = last.club_ms
    if mine is not None:
        silence = club_ms + gap - mine
        if gap < 0 or silence > LONGEST_GAP_MS:
            club_ms = mine - RECONNECT_MS
        else:
            club_ms = mine if stalled or silence > LATE_MS else club_ms + gap
    if dead := [other for other, seen_ms in seen.items() if alone or club_ms - seen_ms > SILENT_MS]:
        club_ms = min(seen.pop(other) for other in dead) - RECONNECT_MS
        connection.execute(delete(nodes).where(nodes.c.id.in_(dead)))
    if mine is None:
        connection.execute(insert(nodes), {"id": node, "seen_ms": club_ms})
    else:
        connection.execute(update(nodes).where(nodes.c.id == node).values(seen_ms=club_ms))
    _set_clock(connection, last.club_ms, club_ms, wall_ms)
    return Beat(club_ms, min([club_ms, *seen.values()]), last.revocations, mine is None, bool(dead), bool(seen))


def club_time(connection: Connection) -> int:
    """Return club time as of the last heartbeat of any node."""
    return int(connection.execute(select(clock.c.club_ms)).scalar_one())


def retire(connection: Connection, node: str) -> None:
    """Take a node that is stopping cleanly off the list, and turn the clock back for its pages to reconnect."""
    last = connection.execute(select(clock).with_for_update()).one()
    connection.execute(delete(nodes).where(nodes.c.id == node))
    _set_clock(connection, last.club_ms, last.club_ms - RECONNECT_MS, last.wall_ms)


def _set_clock(connection: Connection, before: int, club_ms: int, wall_ms: int) -> None:
    connection.execute(update(clock).values(club_ms=club_ms, wall_ms=wall_ms))
    if club_ms < before:
        connection.execute(update(nodes).where(nodes.c.seen_ms > club_ms).values(seen_ms=club_ms))

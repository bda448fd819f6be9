"""Finding tables and people."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    FromClause,
    and_,
    bindparam,
    exists,
    func,
    literal,
    or_,
    select,
    union_all,
    update,
)

from barpoint.rules.seats import SEATS, Seat
from barpoint.store.db import codec
from barpoint.store.db.codec import FORMAT
from barpoint.store.db.database import advisory_lock
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import ignored, notices, players, presence, results, seat_names, tables
from barpoint.store.presence import ANONYMOUS, LOBBY
from barpoint.table.state import State, Table

LISTED = 50
LISTED_BY_HOST = 3
RECENT = 6
_SLOW_LOOKED_AT = 300
_JUST_OPENED_MS = 30_000
_UNFINISHED = ("waiting", "playing")
# A list leaves out tables in a newer format, so that one of them does not refuse the whole lobby.
_READABLE = select(tables.c.snapshot, tables.c.format).where(tables.c.format <= FORMAT)


def _listed(connection: Connection, *conditions: ColumnElement[bool]) -> list[State]:
    """Return the tables that meet the conditions, live ones first and then newest first.

    Only a few of each host's are listed, so that nobody can crowd the others out.
    """
    fitting = select(tables.c.id, tables.c.white, tables.c.slow, tables.c.opened_at).where(*conditions)
    # Slow tables outnumber the people who are online, so only the newest are looked at.
    slow = fitting.where(tables.c.slow).order_by(tables.c.opened_at.desc()).limit(_SLOW_LOOKED_AT)
    found = union_all(fitting.where(~tables.c.slow), select(slow.subquery())).subquery()
    place = func.row_number().over(partition_by=found.c.white, order_by=_listing_order(found))
    ranked = select(found, place.label("place")).subquery()
    ids = select(ranked.c.id).where(ranked.c.place <= LISTED_BY_HOST).order_by(*_listing_order(ranked))
    query = _READABLE.where(tables.c.id.in_(ids.limit(LISTED))).order_by(*_listing_order(tables))
    return [codec.decode_state(*row) for row in connection.execute(query)]


def _listing_order(rows: FromClause) -> tuple[ColumnElement[Any], ...]:
    return rows.c.slow, rows.c.opened_at.desc(), rows.c.id


def _host_is_online(at: int) -> ColumnElement[bool]:
    return or_(tables.c.opened_at > at - _JUST_OPENED_MS, exists().where(presence.c.player == tables.c.white))


def _has_free_seat() -> ColumnElement[bool]:
    in_good_standing = exists().where(players.c.id == tables.c.white, ~players.c.banned)
    return and_(
        tables.c.status == "waiting",
        tables.c.public,
        tables.c.orange.is_(None),
        tables.c.invited.is_(None),
        in_good_standing,
    )


def open_tables(connection: Connection) -> list[State]:
    return _listed(connection, _has_free_seat())


def to_watch(connection: Connection, at: int) -> list[State]:
    """Return the public tables in play. Free boards never end, so they are listed only while their host is online."""
    return _listed(
        connection, tables.c.status == "playing", tables.c.public, or_(tables.c.kind != "free", _host_is_online(at))
    )


def recent(connection: Connection) -> list[tuple[State, int]]:
    """Return the public tables that finished last, each with its end time.

    Only the most recently opened are searched, because an index finds those.
    """
    public = select(tables.c.id).where(tables.c.status == "finished", tables.c.public)
    newest = public.order_by(tables.c.opened_at.desc()).limit(LISTED)
    ended = select(results.c.table_id, results.c.at, players.c.banned).join(players, players.c.id == results.c.player)
    rows = connection.execute(ended.where(results.c.table_id.in_(newest)).order_by(results.c.id.desc())).all()
    hidden = {row.table_id for row in rows if row.banned}
    times = {row.table_id: row.at for row in rows if row.table_id not in hidden}
    ids = list(times)[:RECENT]
    states = [codec.decode_state(*row) for row in connection.execute(_READABLE.where(tables.c.id.in_(ids)))]
    return [(state, times[state.id]) for state in sorted(states, key=lambda state: ids.index(state.id))]


def finished_on_one_device(connection: Connection, player: int) -> list[tuple[State, int]]:
    """Return a player's newest finished tables on one device, each with the time it was opened."""
    shared = _READABLE.add_columns(tables.c.opened_at).join(seat_names, seat_names.c.table_id == tables.c.id)
    query = shared.where(seat_names.c.player == player, tables.c.status == "finished")
    rows = connection.execute(query.order_by(tables.c.opened_at.desc()).limit(LISTED))
    return [(codec.decode_state(row.snapshot, row.format), row.opened_at) for row in rows]


def seeking(connection: Connection, at: int, *, slow: bool, among: Collection[str] | None = None) -> list[Table]:
    """The "Play now" tables whose hosts would notice an opponent, the longest waiting first.

    A host who has closed the table's page counts only while back at it, or in the lobby. A program may never open it.
    The host of a slow table need not be there.
    """
    looking = exists().where(
        presence.c.player == tables.c.white, or_(presence.c.place == tables.c.id, presence.c.place == LOBBY)
    )
    there = or_(looking, and_(~tables.c.host_left, _host_is_online(at)))
    ready_to_meet = tables.c.slow if slow else and_(~tables.c.slow, there)
    query = _READABLE.where(_has_free_seat(), tables.c.seeking, ready_to_meet).order_by(tables.c.opened_at)
    return _refereed(connection, query if among is None else query.where(tables.c.id.in_(among)))


def note_host_left(connection: Connection, table_id: str, *, left: bool = True) -> None:
    connection.execute(update(tables).where(tables.c.id == table_id, tables.c.host_left != left).values(host_left=left))


_UNANSWERED = and_(tables.c.status == "waiting", tables.c.invited.is_not(None), tables.c.orange.is_(None))
_ANY_CHALLENGE = Prepared(select(tables.c.id).where(_UNANSWERED, tables.c.white == bindparam("host")).limit(1))


def has_open_challenge(connection: Connection, host: int) -> bool:
    return bool(_ANY_CHALLENGE.rows(connection, {"host": host}))


def challenges_not_told(connection: Connection, hosts: Collection[int] | None) -> list[Table]:
    """Return the unanswered challenges whose hosts have had no notice that they are unplayable. None is all hosts."""
    told = exists().where(
        notices.c.player == tables.c.white, notices.c.kind == "unplayable", notices.c.key == tables.c.id
    )
    query = _READABLE.where(_UNANSWERED, ~told)
    return _refereed(connection, query if hosts is None else query.where(tables.c.white.in_(hosts)))


def _refereed(connection: Connection, query: Executable) -> list[Table]:
    return [codec.decode_state(*row).refereed() for row in connection.execute(query)]


def free_tokens_of(connection: Connection, ids: Collection[int]) -> dict[int, int]:
    """Return the free tokens of those of these players who are neither banned nor deleted."""
    members = select(players.c.id, players.c.tokens).where(~players.c.banned, players.c.name_key.is_not(None))
    return {row.id: row.tokens for row in connection.execute(members.where(players.c.id.in_(ids)))}


def lock_pair(connection: Connection, one: int, another: int) -> None:
    """Lock a pair of players until the transaction ends, so that no other seats them together or adds a block."""
    advisory_lock(connection, min(one, another) << 32 | max(one, another))


def lock_player(connection: Connection, player: int) -> None:
    """Take a player's advisory lock until the transaction ends. Their row is not locked."""
    lock_pair(connection, player, player)


def kept_apart(connection: Connection, ids: Collection[int]) -> defaultdict[int | None, set[int]]:
    """For each of these players, everyone who has blocked them or whom they have blocked."""
    apart: defaultdict[int | None, set[int]] = defaultdict(set)
    blocks = select(ignored.c.player, ignored.c.other).where(ignored.c.how == "block")
    for one, another in connection.execute(blocks.where(or_(ignored.c.player.in_(ids), ignored.c.other.in_(ids)))):
        apart[one].add(another)
        apart[another].add(one)
    return apart


def unfinished_refereed(connection: Connection, player: int) -> list[Table]:
    """Return a player's refereed tables, without the arranged matches that have not begun."""
    return [state.refereed() for state in unfinished_of(connection, [player], to_arrange=False) if state.kind != "free"]


def unfinished_of(connection: Connection, ids: Collection[int], *, to_arrange: bool = True) -> list[State]:
    """The tables at which any of these players sits or is expected, newest first.

    Without `to_arrange`, the arranged matches that have not begun are left out.
    """
    if not ids:
        return []
    columns = _READABLE.add_columns(tables.c.id, tables.c.opened_at).where(tables.c.status.in_(_UNFINISHED))
    if not to_arrange:
        columns = columns.where(or_(~tables.c.arranged, tables.c.status == "playing"))
    query = union_all(*(columns.where(tables.c[role].in_(ids)) for role in ("white", "orange", "invited")))
    rows = sorted(connection.execute(query), key=lambda row: (-row.opened_at, row.id))
    return [codec.decode_state(row.snapshot, row.format) for row in {row.id: row for row in rows}.values()]


def ids_of_all(connection: Connection, player: int) -> list[str]:
    query = select(tables.c.id).where(or_(tables.c.white == player, tables.c.orange == player))
    return list(connection.scalars(query.order_by(tables.c.opened_at)))


def count_hosted(connection: Connection, player: int) -> int:
    """Count the unfinished live tables and free boards that a player hosts, but for arranged matches."""
    return _count_unfinished(connection, player, "white", slow=False)


def count_slow(connection: Connection, player: int) -> int:
    """Count a player's unfinished slow tables, in either seat. A challenge to them counts once they accept it."""
    return sum(_count_unfinished(connection, player, seat, slow=True) for seat in SEATS)


# `slow` is kept out of WHERE, where it would make SQLite choose the index of all the club's slow tables.
_COUNT_UNFINISHED = {
    seat: Prepared(
        select(func.count().filter(tables.c.slow == bindparam("slow"), ~tables.c.arranged)).where(
            tables.c[seat] == bindparam("player"), tables.c.status.in_([literal(each) for each in _UNFINISHED])
        )
    )
    for seat in SEATS
}


def _count_unfinished(connection: Connection, player: int, seat: Seat, *, slow: bool) -> int:
    return int(_COUNT_UNFINISHED[seat].rows(connection, {"player": player, "slow": slow})[0][0])


_RATED_TABLES = select(func.count()).where(
    tables.c.white == bindparam("white"),
    tables.c.orange == bindparam("orange"),
    tables.c.rated,
    tables.c.started_at > bindparam("since"),
)
# `opponent` is kept out of WHERE, where it would make SQLite read all that the pair have ever played.
_CASUAL_MATCHES = select(func.count(results.c.casual).filter(results.c.opponent == bindparam("orange"))).where(
    results.c.player == bindparam("white"), results.c.at > bindparam("since"), results.c.seat == "white"
)
_COUNT_RATED = Prepared(select(_RATED_TABLES.scalar_subquery() + _CASUAL_MATCHES.scalar_subquery()))


def count_rated_between(connection: Connection, one: int, another: int, since: int) -> int:
    """Count a pair's rated tables and casual matches."""
    return sum(
        _COUNT_RATED.rows(connection, {"white": white, "orange": orange, "since": since})[0][0]
        for white, orange in ((one, another), (another, one))
    )


def online(connection: Connection) -> tuple[list[tuple[int, str, bool, float, bool]], int]:
    """The best-rated players with a page open (id, name, guest, rating, bot), and how many there are in all."""
    here = select(presence.c.player).where(presence.c.player != ANONYMOUS).distinct()
    columns = select(
        players.c.id, players.c.name, players.c.password_hash.is_(None).label("guest"), players.c.rating, players.c.bot
    )
    listed = columns.where(players.c.id.in_(here)).order_by(players.c.rating.desc(), players.c.id).limit(LISTED)
    count = connection.execute(select(func.count()).select_from(here.subquery())).scalar_one()
    return [(row.id, row.name, row.guest, row.rating, row.bot) for row in connection.execute(listed)], count

"""The matches in a player's library: their finished tables, and their uploads."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, or_, select, update

from barpoint.rules.seats import Seat
from barpoint.rules.variant import VariantName
from barpoint.store import outbox
from barpoint.store.db.database import advisory_lock
from barpoint.store.db.schema import library, players, results, review_sums, reviews, study_settings
from barpoint.store.hints import ENTRY_IS_HINTED
from barpoint.store.jobs import RunBacklogReview
from barpoint.store.players import lock_players

_LIBRARY_LOCKS = 0x4C49 << 32


class StudySettings(NamedTuple):
    aliases: list[str]
    shared: bool


class Listed(NamedTuple):
    id: int
    review_id: str | None
    table_id: str | None
    at: int
    played_at: int
    seat: Seat | None
    length: int
    variant: VariantName
    loss: float
    decisions: int
    status: Literal["queued", "running", "done", "failed", "unreviewed"] | None
    white_name: str | None
    orange_name: str | None
    """The players' names, here and in `white_name`, for an upload; None for a table."""
    opponent: int | None
    """The opponent's id, for a table; None for an upload."""


class SameMatch(NamedTuple):
    """A match in the library that has the same fingerprint as another."""

    table_id: str | None
    review_id: str | None
    white_name: str | None
    orange_name: str | None


def lock(connection: Connection, player: int) -> None:
    """Lock a player's library, so that two uploads at once neither store a match twice nor miss a new alias."""
    lock_players(connection, [player])
    advisory_lock(connection, _LIBRARY_LOCKS + player)


def settings_of(connection: Connection, player: int) -> StudySettings:
    row = connection.execute(select(study_settings).where(study_settings.c.player == player)).first()
    return StudySettings(json.loads(row.aliases), row.shared) if row else StudySettings([], shared=False)


def save_settings(connection: Connection, player: int, settings: StudySettings) -> None:
    connection.execute(delete(study_settings).where(study_settings.c.player == player))
    row = {"player": player, "aliases": json.dumps(settings.aliases), "shared": settings.shared}
    connection.execute(insert(study_settings), row)


def add_table(connection: Connection, settled: Iterable[dict[str, Any]], variant: VariantName) -> None:
    """Add a finished table to its players' libraries. `settled` are its rows of `results`."""
    shared = ("player", "table_id", "seat", "length", "at")
    rows = [{name: row[name] for name in shared} | {"played_at": row["at"], "variant": variant} for row in settled]
    connection.execute(insert(library), rows)


def add_upload(connection: Connection, **values: object) -> None:
    connection.execute(insert(library), values)


def link_review(connection: Connection, table_id: str, review_id: str) -> None:
    connection.execute(update(library).where(library.c.table_id == table_id).values(review_id=review_id))


def change(connection: Connection, entry: int, **values: object) -> None:
    connection.execute(update(library).where(library.c.id == entry).values(values))


def date_upload(connection: Connection, player: int, review_id: str, played_at: int) -> None:
    """Set when an upload was played, unless that is known already."""
    undated = library.c.played_at == library.c.at, library.c.at > played_at
    query = update(library).where(library.c.player == player, library.c.review_id == review_id, *undated)
    connection.execute(query.values(played_at=played_at))


def set_seats(connection: Connection, seat: Seat | None, ids: Sequence[int]) -> None:
    connection.execute(update(library).where(library.c.id.in_(ids)).values(seat=seat))
    copy_sums(connection, library.c.id.in_(ids))


def copy_sums(connection: Connection, which: ColumnElement[bool]) -> None:
    """Copy each entry's totals from its review's sums, so that a list or a chart reads one row for each match."""
    connection.execute(update(library).where(which).values(own_totals()))


def own_totals() -> dict[str, ColumnElement[Any]]:
    """Return the SQL that works out each total of a library entry from its review. A hinted table's are 0."""
    own = (review_sums.c.review_id == library.c.review_id, review_sums.c.seat == library.c.seat, ~ENTRY_IS_HINTED)
    return {
        name: select(func.coalesce(func.sum(review_sums.c[name]), 0)).where(*own).scalar_subquery()
        for name in ("decisions", "loss", "squares")
    }


_WITH_REVIEW = library.outerjoin(reviews, reviews.c.id == library.c.review_id)
_NAMES = (reviews.c.white_name, reviews.c.orange_name)
_LISTED = (
    select(*(library.c[name] for name in Listed._fields[:-4]), reviews.c.status, *_NAMES, results.c.opponent)
    .select_from(_WITH_REVIEW)
    .outerjoin(results, (results.c.table_id == library.c.table_id) & (results.c.player == library.c.player))
    .order_by(library.c.id.desc())
)
_WITH_FINGERPRINT = (
    select(library.c.table_id, library.c.review_id, *_NAMES)
    .select_from(_WITH_REVIEW)
    .where(library.c.player == bindparam("player"), library.c.fingerprint == bindparam("fingerprint"))
    .where(library.c.id > bindparam("after"))
)


def listed(connection: Connection, player: int, before: int | None = None, most: int | None = None) -> list[Listed]:
    """Return a page of a player's library, newest entry first."""
    query = _LISTED.where(library.c.player == player).limit(most)
    if before is not None:
        query = query.where(library.c.id < before)
    return [Listed._make(row) for row in connection.execute(query)]


def find(connection: Connection, player: int, match_id: str) -> Listed | None:
    """Find a match in a player's library by the id of its review or of its table."""
    named = or_(library.c.review_id == match_id, library.c.table_id == match_id)
    row = connection.execute(_LISTED.where(library.c.player == player, named)).first()
    return Listed._make(row) if row else None


def stale(connection: Connection, player: int, most: int) -> list[Listed]:
    """Entries that an upgrade made, which have yet to be completed."""
    query = _LISTED.where(library.c.player == player, library.c.stale).order_by(None).order_by(library.c.id)
    return [Listed._make(row) for row in connection.execute(query.limit(most))]


def is_stale(connection: Connection, entry: int) -> bool:
    return bool(connection.scalar(select(library.c.stale).where(library.c.id == entry)))


def tables_without_fingerprint(connection: Connection, player: int, most: int) -> list[tuple[int, str]]:
    query = select(library.c.id, library.c.table_id).where(library.c.player == player, library.c.fingerprint.is_(None))
    return [
        (row.id, row.table_id) for row in connection.execute(query.where(library.c.table_id.is_not(None)).limit(most))
    ]


def with_fingerprint(connection: Connection, player: int, fingerprint: str, after: int = 0) -> list[SameMatch]:
    return [
        SameMatch(*row)
        for row in connection.execute(_WITH_FINGERPRINT, {"player": player, "fingerprint": fingerprint, "after": after})
    ]


def newest(connection: Connection, player: int) -> int:
    return connection.scalar(select(func.max(library.c.id)).where(library.c.player == player)) or 0


def uploaded(connection: Connection, player: int) -> tuple[int, int]:
    """How many uploads the player keeps, and their bytes."""
    query = select(func.count(), func.coalesce(func.sum(library.c.size), 0))
    count, size = connection.execute(query.where(library.c.player == player, library.c.size > 0)).one()
    return count, int(size)


def count_by_status(connection: Connection, player: int) -> dict[str | None, int]:
    query = select(reviews.c.status, func.count()).select_from(_WITH_REVIEW).where(library.c.player == player)
    return dict(connection.execute(query.group_by(reviews.c.status)).all())


def commonest_names(connection: Connection, player: int, most: int) -> list[str]:
    """Return the commonest names in the uploads where neither name is known to be the player's."""
    unclaimed = (library.c.player == player, library.c.seat.is_(None))
    sides = [select(name.label("name")).select_from(_WITH_REVIEW).where(*unclaimed) for name in _NAMES]
    name = sides[0].union_all(sides[1]).subquery().c.name
    return list(connection.scalars(select(name).group_by(name).order_by(func.count().desc(), name).limit(most)))


def is_shared_by(connection: Connection, player: int) -> bool:
    query = select(study_settings.c.shared).join(players).where(players.c.id == player, ~players.c.banned)
    return bool(connection.scalar(query))


def remove(connection: Connection, ids: Collection[int]) -> None:
    connection.execute(delete(library).where(library.c.id.in_(ids)))


def erase(connection: Connection, player: int) -> None:
    outbox.cancel(connection, RunBacklogReview.kind, str(player))
    connection.execute(delete(library).where(library.c.player == player))
    connection.execute(delete(study_settings).where(study_settings.c.player == player))

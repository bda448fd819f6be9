"""The mistakes and totals that a review found, as rows that can be summed and searched.

They are stored by seat, and a player's library says which seat was theirs.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, Select, Table, and_, case, delete, exists, func, insert, select

from barpoint.rules.seats import Seat
from barpoint.rules.variant import VariantName
from barpoint.store.db.schema import library, mistakes, review_sums, reviews, tables
from barpoint.store.hints import ENTRY_IS_HINTED
from barpoint.store.library.entries import copy_sums
from barpoint.store.privacy import listed_for

MistakeKind = Literal[
    "checker", "missed_double", "wrong_double", "wrong_take", "wrong_pass", "missed_beaver", "wrong_beaver"
]
UNKNOWN_TYPE = "unknown"
"""The position type given to reviews of method 1, which recorded none."""


class Mistake(Struct, frozen=True, kw_only=True):
    """One mistake that a review found. `game` and `move` count from 0."""

    review: str | None
    """The review's id. It opens the whole match, so others get it only for a public table or one they played at."""
    seat: Seat
    game: int
    move: int
    xgid: str
    kind: MistakeKind
    position_type: str
    loss: float
    played: str
    best: str
    """The best choice. Like `played`, it is a play's notation or a cube action."""


class Sums(Struct):
    """Totals over the decisions that count for PR."""

    decisions: int = 0
    loss: float = 0
    squares: float = 0
    """The sum of the squared losses, from which a standard error follows."""
    mistakes: int = 0


class Findings(NamedTuple):
    mistakes: list[Mistake]
    sums: dict[tuple[Seat, MistakeKind, str], Sums]
    """The totals by seat, kind of decision and type of position."""


class Filter(NamedTuple):
    """Which mistakes to include. `since` and `until` are inclusive, and go by when a match was played."""

    kinds: Sequence[MistakeKind] = ()
    position_type: str | None = None
    since: int | None = None
    until: int | None = None
    variant: VariantName | None = None


EVERYTHING = Filter()


def replace(connection: Connection, review_id: str, found: Findings) -> None:
    """Store a review's findings in place of any earlier ones, and update the library's totals."""
    sums = [
        {"review_id": review_id, "seat": seat, "kind": kind, "position_type": position_type, **_row(each)}
        for (seat, kind, position_type), each in found.sums.items()
    ]
    errors = [{"review_id": review_id, **_row(each, "review")} for each in found.mistakes]
    for table, rows in ((review_sums, sums), (mistakes, errors)):
        connection.execute(delete(table).where(table.c.review_id == review_id))
        if rows:
            connection.execute(insert(table), rows)
    copy_sums(connection, library.c.review_id == review_id)


def add_if_missing(connection: Connection, review_id: str, found: Findings) -> None:
    """Store a review's findings unless it has some already, as from the opponent's visit or a newer review."""
    connection.execute(select(reviews.c.id).where(reviews.c.id == review_id).with_for_update(key_share=True))
    if not connection.scalar(select(func.count()).where(review_sums.c.review_id == review_id)):
        replace(connection, review_id, found)


def _row(struct: Struct, *but: str) -> dict[str, Any]:
    return {name: getattr(struct, name) for name in struct.__struct_fields__ if name not in but}


def of_player(player: int, only: Filter = EVERYTHING) -> Select[*tuple[Any, ...]]:
    """A query for the player's mistakes, with the columns of `Mistake`. It is joined to `library`."""
    query = select(mistakes.c.review_id.label("review"), *(mistakes.c[name] for name in Mistake.__struct_fields__[1:]))
    return _narrowed(query, mistakes, player, only)


def worst(
    connection: Connection, player: int, viewer: int | None, only: Filter, skipped: int, most: int
) -> list[Mistake]:
    query = of_player(player, only).where(~ENTRY_IS_HINTED).order_by(mistakes.c.loss.desc(), *mistakes.primary_key)
    if viewer != player:
        listed = exists().where(tables.c.id == library.c.table_id, listed_for(viewer))
        _, *others = query.selected_columns
        query = query.with_only_columns(case((listed, mistakes.c.review_id)).label("review"), *others)
    return [Mistake(**row._asdict()) for row in connection.execute(query.offset(skipped).limit(most))]


def sums_of(connection: Connection, player: int, only: Filter) -> dict[tuple[MistakeKind, str], Sums]:
    groups = (review_sums.c.kind, review_sums.c.position_type)
    query = select(*groups, *(func.sum(review_sums.c[name]) for name in Sums.__struct_fields__)).group_by(*groups)
    rows = connection.execute(_narrowed(query, review_sums, player, only).where(~ENTRY_IS_HINTED))
    return {(row[0], row[1]): Sums(int(row[2]), row[3], row[4], int(row[5])) for row in rows}


def by_match(connection: Connection, player: int, only: Filter) -> list[tuple[int, Sums]]:
    """Return when each match was played and its totals, oldest first. The count of mistakes is left at 0."""
    query = select(library.c.played_at, library.c.decisions, library.c.loss, library.c.squares)
    query = _played(query.where(library.c.decisions > 0), player, only).order_by(library.c.played_at, library.c.id)
    return [(at, Sums(decisions, loss, squares)) for at, decisions, loss, squares in connection.execute(query)]


def variants_reviewed(connection: Connection, player: int) -> list[VariantName]:
    """List the variants in which the player has a PR, the one with the most matches first."""
    query = select(library.c.variant).where(library.c.player == player, library.c.decisions > 0)
    return list(connection.scalars(query.group_by(library.c.variant).order_by(func.count().desc(), library.c.variant)))


def _narrowed(query: Select[*tuple[Any, ...]], table: Table, player: int, only: Filter) -> Select[*tuple[Any, ...]]:
    own = and_(table.c.review_id == library.c.review_id, table.c.seat == library.c.seat)
    query = _played(query.select_from(library.join(table, own)), player, only)
    if only.kinds:
        query = query.where(table.c.kind.in_(only.kinds))
    return query.where(table.c.position_type == only.position_type) if only.position_type else query


def _played(query: Select[*tuple[Any, ...]], player: int, only: Filter) -> Select[*tuple[Any, ...]]:
    if only.since is not None:
        query = query.where(library.c.played_at >= only.since)
    if only.until is not None:
        query = query.where(library.c.played_at <= only.until)
    if only.variant:
        query = query.where(library.c.variant == only.variant)
    return query.where(library.c.player == player)

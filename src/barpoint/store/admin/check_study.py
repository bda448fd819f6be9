"""Auditing what players study: their libraries, drills, notes, collections and rollouts."""

from collections.abc import Iterator

from msgspec import DecodeError, Raw, json
from sqlalchemy import Connection, exists, func, or_, select

from barpoint.engine.rollout import Tally
from barpoint.formats.errors import BadId
from barpoint.formats.ids import id_of, parse_id
from barpoint.store.db.schema import (
    collected,
    drills,
    library,
    mistakes,
    notes,
    results,
    review_sums,
    reviews,
    rollouts,
)
from barpoint.store.library.entries import own_totals

_STREAMED = {"yield_per": 500}
_ROUNDING = 1e-6


def study_faults(connection: Connection) -> Iterator[str]:
    yield from _library_faults(connection)
    yield from _review_faults(connection)
    yield from _mistake_faults(connection)
    yield from _drill_faults(connection)
    yield from _position_faults(connection)
    yield from _rollout_faults(connection)


def _library_faults(connection: Connection) -> Iterator[str]:
    entry = library.c
    played = exists().where(*(results.c[name] == entry[name] for name in ("player", "table_id", "seat")))
    uploaded = exists().where(
        reviews.c.id == entry.review_id, reviews.c.player == entry.player, reviews.c.record.is_not(None)
    )
    tables_review = select(reviews.c.id).where(reviews.c.table_id == entry.table_id).scalar_subquery()
    at_table = entry.table_id.is_not(None)
    faults = {
        "its player has no result in that seat of its table": at_table & ~played,
        "its review is not its table's": at_table & entry.review_id.is_distinct_from(tables_review),
        "it is neither a table nor an upload of its player": ~at_table & ~uploaded,
        "its totals differ from its review's": or_(
            *(func.abs(entry[name] - total) > _ROUNDING for name, total in own_totals().items())
        ),
    }
    for fault, condition in faults.items():
        for id_, player in connection.execute(select(entry.id, entry.player).where(condition)):
            yield f"library entry {id_} of player {player}: {fault}"


def _review_faults(connection: Connection) -> Iterator[str]:
    parts = reviews.c.record, reviews.c.result, reviews.c.performances
    for review, *values in connection.execute(select(reviews.c.id, *parts), execution_options={"yield_per": 20}):
        for part, value in zip(parts, values, strict=True):
            try:
                json.decode(value or b"null", type=Raw)
            except DecodeError as error:
                yield f"review {review}: its {part.name} cannot be read ({error})"


def _mistake_faults(connection: Connection) -> Iterator[str]:
    counted = select(func.coalesce(func.sum(review_sums.c.mistakes), 0)).where(review_sums.c.review_id == reviews.c.id)
    listed = select(func.count()).where(mistakes.c.review_id == reviews.c.id)
    counts = counted.scalar_subquery(), listed.scalar_subquery()
    for review, wanted, found in connection.execute(select(reviews.c.id, *counts).where(counts[0] != counts[1])):
        yield f"review {review}: its sums count {wanted} mistakes, but {found} are listed"


def _drill_faults(connection: Connection) -> Iterator[str]:
    for row in connection.execute(select(drills), execution_options=_STREAMED):
        name = f"drill {row.xgid} of player {row.player}"
        try:
            if id_of(parse_id(row.xgid)) != row.xgid:
                yield f"{name}: its ID is not in the form by which it is looked up"
            for stored in filter(None, (row.card, row.solution)):
                json.decode(stored, type=dict)
        except (BadId, DecodeError) as error:
            yield f"{name}: it cannot be read ({error})"
        if bool(row.answers) != bool(row.card):
            yield f"{name}: its count of answers and its schedule disagree on whether it has been answered"


def _position_faults(connection: Connection) -> Iterator[str]:
    for kind, column in {"note": notes.c.xgid, "collected position": collected.c.xgid}.items():
        for stored in connection.scalars(select(column).distinct(), execution_options=_STREAMED):
            try:
                if id_of(parse_id(stored)) != stored:
                    yield f"{kind} {stored}: its ID is not in the form by which it is looked up"
            except BadId as error:
                yield f"{kind} {stored}: it cannot be read ({error})"


def _rollout_faults(connection: Connection) -> Iterator[str]:
    for row in connection.execute(select(rollouts), execution_options=_STREAMED):
        try:
            tally = json.decode(row.tally, type=Tally)
        except DecodeError as error:
            yield f"rollout {row.code}: its tally cannot be read ({error})"
            continue
        for name, value in {"xgid": id_of(tally.situation), "done": tally.done}.items():
            if getattr(row, name) != value:
                yield f"rollout {row.code}: its {name} column says {getattr(row, name)}, but its tally {value}"
        if (row.status == "done") != (row.done >= row.total):
            yield f"rollout {row.code}: it is {row.status} after {row.done} of {row.total} trials"

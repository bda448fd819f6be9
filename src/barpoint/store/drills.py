"""The drills that a player has begun or added, and the mistakes in their library that are not drills yet."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, get_args

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Connection, Select, delete, exists, func, insert, or_, select

from barpoint.rules.variants import VARIANTS, VariantName
from barpoint.store.db.schema import collected, collections, drills, mistakes
from barpoint.store.library.mistakes import Filter, MistakeKind, of_player

DrillKind = Literal["checker", "cube"]
Deck = Literal["openings", "collection"]
"""Where a drill was begun, if not among the player's own. It then comes back only there."""
_MISTAKE_KINDS: dict[str | None, list[MistakeKind]] = {
    **{kind: [kind] for kind in get_args(MistakeKind)},
    "cube": [kind for kind in get_args(MistakeKind) if kind != "checker"],
}


class Wanted(NamedTuple):
    """Which drills to include."""

    type: str | None = None
    variant: VariantName | None = None


ALL = Wanted()


class StoredDrill(Struct, frozen=True):
    xgid: str
    kind: DrillKind
    position_type: str
    due_at: int = 0
    answers: int = 0
    card: str | None = None
    """The drill's schedule, as the scheduler's own JSON."""
    solution: bytes | None = None
    deck: Deck | None = None


class OwnDrill(Struct, frozen=True):
    """A drill as it appears in a player's download of their data."""

    xgid: str
    due_at: int
    answers: int
    card: str | None
    removed: bool
    deck: Deck | None


class Origin(Struct, frozen=True):
    """Where in a review a drill's mistake was made. `game` and `move` count from 0."""

    review: str
    game: int
    move: int


def kept(connection: Connection, player: int, xgid: str) -> StoredDrill | None:
    """Return the player's stored drill for a position, or None if there is none or it was removed."""
    query = select(*(drills.c[name] for name in StoredDrill.__struct_fields__))
    row = connection.execute(query.where(*_active(player), drills.c.xgid == xgid)).first()
    return StoredDrill(*row) if row else None


def unbegun(connection: Connection, player: int, xgid: str) -> StoredDrill | None:
    """Return a new drill for a mistake in the player's library that is not a drill yet, or None."""
    row = connection.execute(_new(player, ALL).where(mistakes.c.xgid == xgid).limit(1)).first()
    return StoredDrill(xgid, "checker" if row.kind == "checker" else "cube", row.position_type) if row else None


def origin(connection: Connection, player: int, xgid: str) -> Origin | None:
    """Return where the player made their costliest mistake in this position, or None."""
    query = of_player(player).where(mistakes.c.xgid == xgid).order_by(mistakes.c.loss.desc(), *mistakes.primary_key)
    row = connection.execute(query.limit(1)).first()
    return Origin(row.review, row.game, row.move) if row else None


def save(connection: Connection, player: int, drill: StoredDrill, *, removed: bool = False) -> None:
    """Store a drill, replacing any for the same position. The caller must hold the player's lock."""
    connection.execute(delete(drills).where(drills.c.player == player, drills.c.xgid == drill.xgid))
    connection.execute(insert(drills), {"player": player, "removed": removed, **asdict(drill)})


def remove(connection: Connection, player: int, drill: StoredDrill) -> None:
    """Remove a drill. A marker row stays for as long as a mistake in the library would bring the drill back."""
    save(connection, player, StoredDrill(drill.xgid, drill.kind, drill.position_type), removed=True)
    made = of_player(player).with_only_columns(mistakes.c.xgid)
    connection.execute(delete(drills).where(drills.c.player == player, drills.c.removed, drills.c.xgid.not_in(made)))


def drop_uncollected(connection: Connection, player: int) -> None:
    """Delete the drills that were begun in a collection, and are now in none and not among the player's own."""
    held = select(collected.c.xgid).join(collections).where(collections.c.player == player)
    begun = drills.c.player == player, drills.c.deck == "collection"
    connection.execute(delete(drills).where(*begun, drills.c.xgid.not_in(held), ~_is_own(player)))


def due_times(connection: Connection, player: int, xgids: Sequence[str]) -> dict[str, int]:
    """Return when each of these positions is due, for those that the player has begun."""
    query = select(drills.c.xgid, drills.c.due_at).where(*_active(player), drills.c.xgid.in_(xgids))
    return {row.xgid: row.due_at for row in connection.execute(query)}


def erase(connection: Connection, player: int) -> None:
    connection.execute(delete(drills).where(drills.c.player == player))


def all_of(connection: Connection, player: int) -> list[OwnDrill]:
    query = select(*(drills.c[name] for name in OwnDrill.__struct_fields__)).where(drills.c.player == player)
    return [OwnDrill(*row) for row in connection.execute(query.order_by(drills.c.due_at))]


def count(connection: Connection, player: int) -> int:
    return connection.execute(select(func.count()).where(*_active(player))).scalar_one()


def count_by_time(connection: Connection, player: int, only: Wanted, now: int) -> tuple[int, int, int | None]:
    """How many are due, how many come later, and when the first of those does."""
    later = drills.c.due_at > now
    query = select(func.count().filter(~later), func.count().filter(later), func.min(drills.c.due_at).filter(later))
    row = connection.execute(query.where(*_active(player, only), _is_own(player))).one()
    return row[0], row[1], row[2]


def due(connection: Connection, player: int, only: Wanted, now: int, skipped: int, most: int) -> list[str]:
    query = select(drills.c.xgid).where(*_active(player, only), _is_own(player), drills.c.due_at <= now)
    return list(connection.scalars(query.order_by(drills.c.due_at, drills.c.xgid).offset(skipped).limit(most)))


def count_new(connection: Connection, player: int, only: Wanted) -> int:
    return connection.scalar(_new(player, only).with_only_columns(func.count(mistakes.c.xgid.distinct()))) or 0


def new(connection: Connection, player: int, only: Wanted, skipped: int, most: int) -> list[str]:
    """Return the XGIDs of the mistakes that are not drills yet, costliest first. Repeats of a mistake add up."""
    query = _new(player, only).with_only_columns(mistakes.c.xgid).group_by(mistakes.c.xgid)
    query = query.order_by(func.sum(mistakes.c.loss).desc(), mistakes.c.xgid)
    return list(connection.scalars(query.offset(skipped).limit(most)))


def _active(player: int, only: Wanted = ALL) -> list[ColumnElement[bool]]:
    """Return the conditions for a player's drills that are not removed."""
    of_type = [_is_of_type(player, only.type)] if only.type else []
    return [drills.c.player == player, ~drills.c.removed, *of_type, *_in_variant(drills.c.xgid, only.variant)]


def _in_variant(position: ColumnElement[str], variant: VariantName | None) -> list[ColumnElement[bool]]:
    """Return the condition that a position belongs to one of a variant's games, which its ID begins by naming."""
    if variant is None:
        return []
    games = VARIANTS[variant].rotation or [VARIANTS[variant]]
    starts = ("XGID=" if "xgid" in each.features else f"{each.game}:" for each in games)
    return [or_(*(position.startswith(start, autoescape=True) for start in starts))]


def _is_of_type(player: int, only: str) -> ColumnElement[bool]:
    """Whether a drill fits `only`: a kind of drill, a kind of cube error made there, or a type of position."""
    if only in get_args(DrillKind):
        return drills.c.kind == only
    if only in _MISTAKE_KINDS:
        return drills.c.xgid.in_(of_player(player, Filter(_MISTAKE_KINDS[only])).with_only_columns(mistakes.c.xgid))
    return drills.c.position_type == only


def _is_own(player: int) -> ColumnElement[bool]:
    """Whether a drill is among the player's own. One from a deck is too, if they went wrong there in a match."""
    return or_(drills.c.deck.is_(None), drills.c.xgid.in_(of_player(player).with_only_columns(mistakes.c.xgid)))


def _new(player: int, only: Wanted) -> Select[Any]:
    wanted = Filter(kinds=_MISTAKE_KINDS[only.type]) if only.type in _MISTAKE_KINDS else Filter(position_type=only.type)
    is_new = ~exists().where(drills.c.player == player, drills.c.xgid == mistakes.c.xgid)
    return of_player(player, wanted).where(is_new, *_in_variant(mistakes.c.xgid, only.variant))

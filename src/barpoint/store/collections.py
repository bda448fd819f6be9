"""Players' named collections of positions. A position that is shared by itself is a collection of one."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from barpoint.store.db.schema import collected, collections


class StoredCollection(Struct, frozen=True, kw_only=True):
    id: str
    player: int
    name: str
    changed_at: int
    single: bool = False
    link: str | None = None
    taken_down: bool = False


class Collected(Struct, frozen=True):
    """A position in a collection, with the words that are shared with it."""

    xgid: str
    has_decision: bool
    title: str = ""
    question: str = ""
    explanation: str = ""


def by_id(connection: Connection, collection: str) -> StoredCollection | None:
    return next(iter(_where(connection, collections.c.id == collection)), None)


def by_link(connection: Connection, link: str) -> StoredCollection | None:
    return next(iter(_where(connection, collections.c.link == link)), None)


def of_player(connection: Connection, player: int) -> list[StoredCollection]:
    """Return the player's collections, the last changed first."""
    return _where(connection, collections.c.player == player)


def sizes(connection: Connection, player: int) -> dict[str, int]:
    """Return the number of positions in each of the player's collections that has any."""
    query = select(collections.c.id, func.count()).join_from(collections, collected).group_by(collections.c.id)
    return {row[0]: row[1] for row in connection.execute(query.where(collections.c.player == player))}


def holding(connection: Connection, player: int, xgid: str) -> set[str]:
    query = select(collections.c.id).join_from(collections, collected)
    return set(connection.scalars(query.where(collections.c.player == player, collected.c.xgid == xgid)))


def positions(connection: Connection, collection: str, only: str | None = None) -> list[Collected]:
    """Return a collection's positions in order, or `only` the one with this XGID."""
    query = select(*(collected.c[name] for name in Collected.__struct_fields__)).order_by(collected.c.place)
    if only:
        query = query.where(collected.c.xgid == only)
    return [Collected(*row) for row in connection.execute(query.where(collected.c.collection == collection))]


def xgids(connection: Connection, collection: str, *, with_decision: bool = False) -> list[str]:
    query = select(collected.c.xgid).where(collected.c.collection == collection).order_by(collected.c.place)
    return list(connection.scalars(query.where(collected.c.has_decision) if with_decision else query))


def add(connection: Connection, collection: StoredCollection, held: Sequence[Collected]) -> None:
    connection.execute(insert(collections), asdict(collection))
    if rows := [{"collection": collection.id, "place": place, **asdict(each)} for place, each in enumerate(held)]:
        connection.execute(insert(collected), rows)


def change(connection: Connection, collection: str, **values: object) -> None:
    connection.execute(update(collections).where(collections.c.id == collection).values(values))


def put(connection: Connection, collection: str, position: Collected) -> None:
    """Change a position's words, or add it at the end. The caller must hold the owner's lock."""
    inside = collected.c.collection == collection
    changed = update(collected).where(inside, collected.c.xgid == position.xgid).values(asdict(position))
    if not connection.execute(changed).rowcount:
        place = connection.scalar(select(func.coalesce(func.max(collected.c.place) + 1, 0)).where(inside))
        connection.execute(insert(collected), {"collection": collection, "place": place, **asdict(position)})


def move(connection: Connection, collection: str, xgid: str, place: int) -> None:
    """Move a position to a place, counted from 0. The caller must hold the owner's lock."""
    order = [each for each in xgids(connection, collection) if each != xgid]
    order.insert(place, xgid)
    row = update(collected).where(collected.c.collection == collection)
    for index, each in enumerate(order):
        connection.execute(row.where(collected.c.xgid == each, collected.c.place != index).values(place=index))


def take_out(connection: Connection, collection: str, xgid: str) -> None:
    connection.execute(delete(collected).where(collected.c.collection == collection, collected.c.xgid == xgid))


def remove(connection: Connection, collection: str) -> None:
    _delete(connection, collections.c.id == collection)


def erase(connection: Connection, player: int) -> None:
    _delete(connection, collections.c.player == player)


def _where(connection: Connection, which: ColumnElement[bool]) -> list[StoredCollection]:
    query = select(collections).where(which).order_by(collections.c.changed_at.desc(), collections.c.id)
    return [StoredCollection(**row) for row in connection.execute(query).mappings()]


def _delete(connection: Connection, which: ColumnElement[bool]) -> None:
    connection.execute(delete(collected).where(collected.c.collection.in_(select(collections.c.id).where(which))))
    connection.execute(delete(collections).where(which))

"""A collection as its owner sees it, and as those with its link do."""

from msgspec.structs import asdict
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.analysis.positions import position_view
from barpoint.club.schemas.collections import (
    CollectionHeading,
    CollectionList,
    OwnCollection,
    OwnPosition,
    SharedCollection,
    SharedPosition,
)
from barpoint.errors import NotFound
from barpoint.messages import tr
from barpoint.store import collections, notes, players
from barpoint.store.collections import Collected, StoredCollection


def owned(connection: Connection, player: int, collection_id: str) -> StoredCollection:
    found = collections.by_id(connection, collection_id)
    if found is None or found.player != player:
        raise NotFound("not_found", tr("You have no such collection."))
    return found


def linked(connection: Connection, link: str) -> StoredCollection:
    """Return the collection that a link opens. A banned player's links open nothing."""
    found = collections.by_link(connection, link)
    if found is None or players.by_id(connection, found.player).banned:
        raise NotFound("not_found", tr("Nothing is shared at this link. Its owner may have stopped sharing it."))
    return found


def heading(collection: StoredCollection, size: int) -> CollectionHeading:
    return CollectionHeading(
        size=size, **{name: value for name, value in asdict(collection).items() if name != "player"}
    )


def list_view(connection: Connection, player: int) -> CollectionList:
    permissions.check_analyse(connection, player)
    sizes = collections.sizes(connection, player)
    return CollectionList([heading(each, sizes.get(each.id, 0)) for each in collections.of_player(connection, player)])


def own_view(connection: Connection, collection: StoredCollection) -> OwnCollection:
    held = collections.positions(connection, collection.id)
    noted = notes.texts_on(connection, collection.player, [each.xgid for each in held])
    positions = [
        OwnPosition(**asdict(_shown(each, answers=True)), note=note) for each, note in zip(held, noted, strict=True)
    ]
    return OwnCollection(**asdict(heading(collection, len(held))), positions=positions)


def all_collections(connection: Connection, player: int) -> list[OwnCollection]:
    return [own_view(connection, each) for each in collections.of_player(connection, player)]


def shared_view(connection: Connection, collection: StoredCollection, *, answers: bool) -> SharedCollection:
    return SharedCollection(
        name=collection.name,
        single=collection.single,
        by=players.people_of(connection, [collection.player])[collection.player],
        positions=[_shown(each, answers=answers) for each in collections.positions(connection, collection.id)],
    )


def _shown(held: Collected, *, answers: bool) -> SharedPosition:
    return SharedPosition(
        position=position_view(held.xgid, with_graph=False),
        title=held.title,
        question=held.question,
        explanation=held.explanation if answers else None,
    )

"""Making, filling, sharing and deleting collections of positions."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.collections import views
from barpoint.club.collections.notes import LONGEST_NOTE
from barpoint.club.drills.solutions import has_decision
from barpoint.club.ids import new_id
from barpoint.club.names import clean_text
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.quotas import Quotas
from barpoint.club.runtime.readers import Read
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.collections import CollectionHeading, CollectionList, OwnCollection, SharedCollection
from barpoint.errors import Forbidden, Invalid, NotNow
from barpoint.formats.ids import id_of
from barpoint.messages import tr
from barpoint.rules.situation import Situation
from barpoint.store import collections, drills, players, sizes
from barpoint.store.collections import Collected, StoredCollection
from barpoint.store.db.database import Database
from barpoint.store.players import Player

T = TypeVar("T")

LONGEST_TITLE = 80
LONGEST_QUESTION = 300
_LONGEST = {"title": LONGEST_TITLE, "question": LONGEST_QUESTION, "explanation": LONGEST_NOTE}


class Cover(NamedTuple):
    """What a link's preview may show of a collection. It holds no answer."""

    name: str
    single: bool
    size: int
    xgid: str | None
    question: str


class Collections:
    def __init__(self, database: Database, caps: Limits, quotas: Quotas) -> None:
        self._database = database
        self._caps = caps
        self._quotas = quotas

    async def listed(self, player: int) -> CollectionList:
        return await self._database.read(views.list_view, player)

    async def own(self, player: int, collection_id: str) -> Read[OwnCollection]:
        await self._database.read(permissions.check_analyse, player)
        collection = await self._database.read(views.owned, player, collection_id)
        return Read.of(views.own_view, collection).sized_by(sizes.of_collection, collection.id)

    async def shared(self, reader: int | None, link: str, *, answers: bool) -> Read[SharedCollection]:
        if reader:
            await self._database.read(permissions.check_analyse, reader)
        collection = await self._database.read(views.linked, link)
        return Read.of(views.shared_view, collection, answers=answers).sized_by(sizes.of_collection, collection.id)

    async def cover(self, link: str) -> Cover:
        def work(connection: Connection) -> Cover:
            collection = views.linked(connection, link)
            held = collections.xgids(connection, collection.id)
            first = held[0] if held else None
            question = next((each.question for each in collections.positions(connection, collection.id, first)), "")
            return Cover(collection.name, collection.single, len(held), first, question)

        return await self._database.read(work)

    async def to_drill(self, player: int, collection_id: str) -> list[str]:
        """Return the XGIDs of a collection's positions that have something to decide."""
        await self._database.read(views.owned, player, collection_id)
        return await self._database.read(
            lambda connection: collections.xgids(connection, collection_id, with_decision=True)
        )

    async def create(self, player: int, typed: str) -> CollectionHeading:
        collection = StoredCollection(id=new_id(), player=player, name=_clean_name(typed), changed_at=wall_ms())
        return await self._write(player, lambda connection, _: self._add(connection, collection, []))

    async def share_position(self, player: int, situation: Situation, typed: dict[str, str]) -> CollectionHeading:
        """Share one position by itself. `typed` may hold its title, question and explanation."""
        held = replace(await _collected(situation), **_clean_words(typed))
        collection = StoredCollection(
            id=new_id(), player=player, name=held.title, changed_at=wall_ms(), single=True, link=new_id()
        )

        def work(connection: Connection, owner: Player) -> CollectionHeading:
            permissions.check_speak(owner, wall_ms())
            return self._add(connection, collection, [held])

        return await self._write(player, work)

    async def copy(self, player: int, link: str) -> CollectionHeading:
        """Give the player a private copy of a shared collection."""

        def work(connection: Connection, _: Player) -> CollectionHeading:
            original = views.linked(connection, link)
            copy = replace(original, id=new_id(), player=player, changed_at=wall_ms(), link=None)
            return self._add(connection, copy, collections.positions(connection, original.id))

        return await self._write(player, work)

    async def rename(self, player: int, collection_id: str, typed: str) -> None:
        name = _clean_name(typed)

        def work(connection: Connection, owner: Player) -> None:
            _check_may_reword(_named(connection, player, collection_id), owner)
            collections.change(connection, collection_id, name=name, changed_at=wall_ms())

        await self._write(player, work)

    async def put(
        self, player: int, collection_id: str, situation: Situation, typed: dict[str, str], place: int | None
    ) -> None:
        """Add a position if it is not there, change the words that are given, and move it to `place`."""
        fresh, words = await _collected(situation), _clean_words(typed)

        def work(connection: Connection, owner: Player) -> None:
            collection = views.owned(connection, player, collection_id)
            if words:
                _check_may_reword(collection, owner)
            if not (known := collections.positions(connection, collection_id, fresh.xgid)):
                _named(connection, player, collection_id)
                self._check_room(connection, player, 1)
                self._caps.check(limits.COLLECTION_SIZE, len(collections.xgids(connection, collection_id)))
            held = replace(known[0] if known else fresh, **words)
            collections.put(connection, collection_id, held)
            if place is not None:
                collections.move(connection, collection_id, held.xgid, place)
            name = held.title if collection.single else collection.name
            collections.change(connection, collection_id, name=name, changed_at=wall_ms())

        await self._write(player, work)

    async def take_out(self, player: int, collection_id: str, situation: Situation) -> None:
        def work(connection: Connection, _: Player) -> None:
            _named(connection, player, collection_id)
            collections.take_out(connection, collection_id, id_of(situation))
            drills.drop_uncollected(connection, player)

        await self._write(player, work)

    async def delete(self, player: int, collection_id: str) -> None:
        def work(connection: Connection) -> None:
            players.lock(connection, player)
            collections.remove(connection, views.owned(connection, player, collection_id).id)
            drills.drop_uncollected(connection, player)

        await self._database.write(work)

    async def share(self, player: int, collection_id: str) -> CollectionHeading:
        """Give a collection a link, unless it has one."""

        def work(connection: Connection, owner: Player) -> CollectionHeading:
            collection = views.owned(connection, player, collection_id)
            if collection.taken_down:
                raise Forbidden("taken_down", tr("A moderator took this link down, so it cannot be shared again."))
            permissions.check_speak(owner, wall_ms())
            link = collection.link or new_id()
            collections.change(connection, collection_id, link=link)
            return views.heading(replace(collection, link=link), len(collections.xgids(connection, collection_id)))

        return await self._write(player, work)

    async def stop_sharing(self, player: int, collection_id: str) -> None:
        """End a collection's link for good. No limit and no table stands in the way of this."""

        def work(connection: Connection) -> None:
            players.lock(connection, player)
            collections.change(connection, views.owned(connection, player, collection_id).id, link=None)

        await self._database.write(work)

    async def _write(self, player: int, work: Callable[[Connection, Player], T]) -> T:
        """Run a change under the player's lock, if they may study now, and count it against their day's changes."""

        def checked(connection: Connection) -> T:
            permissions.check_analyse(connection, player)
            return work(connection, players.lock(connection, player))

        with self._quotas.using(limits.DAILY_STUDY_CHANGES, player):
            return await self._database.write(checked)

    def _add(
        self, connection: Connection, collection: StoredCollection, held: Sequence[Collected]
    ) -> CollectionHeading:
        self._caps.check(limits.COLLECTIONS, len(collections.of_player(connection, collection.player)))
        self._check_room(connection, collection.player, len(held))
        collections.add(connection, collection, held)
        return views.heading(collection, len(held))

    def _check_room(self, connection: Connection, player: int, added: int) -> None:
        self._caps.check(limits.COLLECTED, sum(collections.sizes(connection, player).values()) + added - 1)


async def _collected(situation: Situation) -> Collected:
    return Collected(id_of(situation), await asyncio.to_thread(has_decision, situation))


def _named(connection: Connection, player: int, collection_id: str) -> StoredCollection:
    """Return the player's collection, or refuse if it is a position that was shared by itself."""
    collection = views.owned(connection, player, collection_id)
    if collection.single:
        raise NotNow("not_now", tr("This is one shared position, and not a collection."))
    return collection


def _check_may_reword(collection: StoredCollection, owner: Player) -> None:
    if collection.link:
        permissions.check_speak(owner, wall_ms())


def _clean_name(typed: str) -> str:
    if name := clean_text(typed, "name", LONGEST_TITLE):
        return name
    raise Invalid("bad_text", tr("Give the collection a name."), field="name")


def _clean_words(typed: dict[str, str]) -> dict[str, str]:
    return {part: clean_text(text, part, _LONGEST[part], lines=part == "explanation") for part, text in typed.items()}

"""Notes on positions, collections of positions, and the links that share them."""

from typing import Annotated

from fastapi import Query
from pydantic import Field

from barpoint.club.position_ids import situation_from
from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.collections import (
    CollectionHeading,
    CollectionList,
    NoteList,
    OwnCollection,
    PositionNote,
    SharedCollection,
)
from barpoint.web.bodies import Body
from barpoint.web.callers import Before, Club, Id, Someone, Viewer
from barpoint.web.routing import api_router

router = api_router("collections")

_MOVE_PATH = r"^/(reviews/[0-9A-Za-z]{1,40}|t/[0-9A-Za-z]{1,40}/replay)#[0-9]{1,5}\.[0-9]{1,5}$"


class NewNote(Body):
    id: str
    text: str
    source: Annotated[str, Field(pattern=_MOVE_PATH)] | None = None


class CollectionName(Body):
    name: str


class PositionWords(Body):
    id: str
    title: str | None = None
    question: str | None = None
    explanation: str | None = None

    def words(self) -> dict[str, str]:
        return self.model_dump(include={"title", "question", "explanation"}, exclude_none=True)


class PlacedPosition(PositionWords):
    place: Annotated[int, Field(strict=True, ge=0, lt=2**31)] | None = None


@router.get("/notes")
async def find_notes(
    node: Club, caller: Someone, search: Annotated[str, Query(max_length=200)] = "", before: Before = None
) -> NoteList:
    """List the caller's notes that hold every word of `search`, the last written first."""
    return await node.notes.page(caller.player.id, search, before)


@router.get("/notes/position")
async def read_note(node: Club, caller: Someone, text: Annotated[str, Query(alias="id")]) -> PositionNote:
    return await node.notes.on(caller.player.id, situation_from(text))


@router.put("/notes", status_code=204)
async def write_note(node: Club, caller: Someone, body: NewNote) -> None:
    """Replace the caller's note on a position. An empty text deletes it."""
    await node.notes.write(caller.player.id, situation_from(body.id), body.text, body.source)


@router.get("/collections")
async def list_collections(node: Club, caller: Someone) -> CollectionList:
    return await node.collections.listed(caller.player.id)


@router.post("/collections", status_code=201)
async def create_collection(node: Club, caller: Someone, body: CollectionName) -> CollectionHeading:
    return await node.collections.create(caller.player.id, body.name)


@router.get("/collections/{id}")
async def read_collection(node: Club, caller: Someone, collection: Id) -> Read[OwnCollection]:
    return await node.collections.own(caller.player.id, collection)


@router.patch("/collections/{id}", status_code=204)
async def rename_collection(node: Club, caller: Someone, collection: Id, body: CollectionName) -> None:
    await node.collections.rename(caller.player.id, collection, body.name)


@router.delete("/collections/{id}", status_code=204)
async def delete_collection(node: Club, caller: Someone, collection: Id) -> None:
    await node.collections.delete(caller.player.id, collection)


@router.put("/collections/{id}/positions", status_code=204)
async def collect_position(node: Club, caller: Someone, collection: Id, body: PlacedPosition) -> None:
    """Add a position, or change its words or its `place`, counted from 0. What is left out stays as it is."""
    await node.collections.put(caller.player.id, collection, situation_from(body.id), body.words(), body.place)


@router.delete("/collections/{id}/positions", status_code=204)
async def take_position_out(node: Club, caller: Someone, collection: Id, position: str) -> None:
    await node.collections.take_out(caller.player.id, collection, situation_from(position, "position"))


@router.put("/collections/{id}/link")
async def share_collection(node: Club, caller: Someone, collection: Id) -> CollectionHeading:
    return await node.collections.share(caller.player.id, collection)


@router.delete("/collections/{id}/link", status_code=204)
async def stop_sharing_collection(node: Club, caller: Someone, collection: Id) -> None:
    await node.collections.stop_sharing(caller.player.id, collection)


@router.post("/shared", status_code=201)
async def share_position(node: Club, caller: Someone, body: PositionWords) -> CollectionHeading:
    """Share one position by itself. It is kept as a collection of one."""
    return await node.collections.share_position(caller.player.id, situation_from(body.id), body.words())


@router.get("/shared/{id}")
async def read_shared(node: Club, reader: Viewer, link: Id, *, answers: bool = False) -> Read[SharedCollection]:
    """Read what a link shares. The author's explanations come only with `answers`."""
    return await node.collections.shared(reader, link, answers=answers)


@router.post("/shared/{id}/copy", status_code=201)
async def copy_shared(node: Club, caller: Someone, link: Id) -> CollectionHeading:
    return await node.collections.copy(caller.player.id, link)

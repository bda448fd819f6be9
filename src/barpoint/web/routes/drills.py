"""Drills, each of which is named by its position's ID, and the opening deck."""

from typing import Annotated

from fastapi import Query
from pydantic import Field, StrictBool

from barpoint.club.position_ids import situation_from
from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.collections import Openings, OpeningScore
from barpoint.club.schemas.drills import Deck, Drill, DrillQueue, DrillResult, DrillType
from barpoint.engine.analysis import CubeChoice
from barpoint.rules.variant import VariantName
from barpoint.web.bodies import Body, Question
from barpoint.web.callers import Club, Someone, checked_id
from barpoint.web.routing import api_router

router = api_router("drills")


class NewDrill(Body):
    id: str
    cube: StrictBool = False


class DrillAnswer(Question):
    answers: Annotated[int, Field(strict=True, ge=0)]
    choice: CubeChoice | None = None
    deck: Deck | None = None


@router.get("/drills")
async def next_drills(
    node: Club,
    caller: Someone,
    only: Annotated[DrillType | None, Query(alias="type")] = None,
    variant: VariantName | None = None,
    skip: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    collection: str | None = None,
    openings: OpeningScore | None = None,
    after: str | None = None,
) -> Read[DrillQueue]:
    """List the caller's own drills, or those of a `collection`, or of the `openings` at a score."""
    player = caller.player.id
    if collection is not None:
        xgids = await node.collections.to_drill(player, checked_id(collection))
        return await node.drills.queue_of_deck(player, xgids, skip, collection)
    if openings:
        return await node.drills.queue_of_deck(player, await node.openings.to_drill(player, openings, after), skip)
    return await node.drills.queue(player, only, variant, skip)


@router.get("/openings")
async def browse_openings(
    node: Club, caller: Someone, score: OpeningScore = "money", after: str | None = None
) -> Openings:
    """List the best plays of the first rolls, or of the replies `after` a first play. `score` is the roller's."""
    return await node.openings.browse(caller.player.id, score, after)


@router.post("/drills", status_code=201)
async def add_drill(node: Club, caller: Someone, body: NewDrill) -> Drill:
    return await node.drills.add(caller.player.id, situation_from(body.id), cube=body.cube)


@router.delete("/drills", status_code=204)
async def remove_drill(node: Club, caller: Someone, text: Annotated[str, Query(alias="id")]) -> None:
    await node.drills.remove(caller.player.id, situation_from(text))


@router.post("/drills/answers")
async def answer_drill(node: Club, caller: Someone, body: DrillAnswer) -> DrillResult:
    """Answer a drill, and get its solution. With neither `steps` nor `choice`, the caller gives up."""
    situation = situation_from(body.id)
    return await node.drills.answer(caller.player.id, situation, body.answers, body.steps, body.choice, body.deck)

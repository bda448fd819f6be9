"""Drills. Each is named by its position's ID."""

from typing import Annotated

from fastapi import Query
from pydantic import Field, StrictBool

from barpoint.club.position_ids import situation_from
from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.drills import Drill, DrillQueue, DrillResult, DrillType
from barpoint.engine.analysis import CubeChoice
from barpoint.web.bodies import Body, Question
from barpoint.web.callers import Club, Someone
from barpoint.web.routing import api_router

router = api_router("drills")


class NewDrill(Body):
    id: str
    cube: StrictBool = False


class DrillAnswer(Question):
    answers: Annotated[int, Field(strict=True, ge=0)]
    choice: CubeChoice | None = None


@router.get("/drills")
async def next_drills(
    node: Club,
    caller: Someone,
    only: Annotated[DrillType | None, Query(alias="type")] = None,
    skip: Annotated[int, Query(ge=0, lt=2**31)] = 0,
) -> Read[DrillQueue]:
    return await node.drills.queue(caller.player.id, only, skip)


@router.post("/drills", status_code=201)
async def add_drill(node: Club, caller: Someone, body: NewDrill) -> Drill:
    return await node.drills.add(caller.player.id, situation_from(body.id), cube=body.cube)


@router.delete("/drills", status_code=204)
async def remove_drill(node: Club, caller: Someone, text: Annotated[str, Query(alias="id")]) -> None:
    await node.drills.remove(caller.player.id, situation_from(text))


@router.post("/drills/answers")
async def answer_drill(node: Club, caller: Someone, body: DrillAnswer) -> DrillResult:
    """Answer a drill, and get its solution. With neither `steps` nor `choice`, the caller gives up."""
    return await node.drills.answer(caller.player.id, situation_from(body.id), body.answers, body.steps, body.choice)

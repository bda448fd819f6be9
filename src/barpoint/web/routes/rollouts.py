"""Rollouts, which only their own player sees."""

from typing import Annotated

from fastapi import Query
from pydantic import Field

from barpoint.club.position_ids import situation_from
from barpoint.club.rollouts.service import MOST_TRIALS
from barpoint.club.schemas.rollouts import RolloutList, RolloutView
from barpoint.web.bodies import Question
from barpoint.web.callers import Before, Club, Id, Someone
from barpoint.web.routing import api_router

router = api_router("analysis")


class NewRollout(Question):
    trials: Annotated[int, Field(strict=True, ge=1, le=MOST_TRIALS)] = 324


@router.post("/rollouts", status_code=201)
async def start_rollout(node: Club, caller: Someone, body: NewRollout) -> RolloutView:
    """Start a rollout of a position: with dice, of the best plays and the one in `steps`; without, of the cube."""
    return await node.rollouts.start(caller.player.id, situation_from(body.id), body.steps, body.trials)


@router.get("/rollouts")
async def my_rollouts(
    node: Club, caller: Someone, before: Before = None, text: Annotated[str | None, Query(alias="id")] = None
) -> RolloutList:
    """List the caller's rollouts, newest first. With `id`, only those of that position."""
    return await node.rollouts.page(caller.player.id, before, situation_from(text) if text else None)


@router.get("/rollouts/{id}")
async def rollout(node: Club, caller: Someone, rollout_id: Id) -> RolloutView:
    return await node.rollouts.view(caller.player.id, rollout_id)


@router.delete("/rollouts/{id}", status_code=204)
async def stop_rollout(node: Club, caller: Someone, rollout_id: Id, *, forget: bool = False) -> None:
    """Stop a rollout, keeping the trials done so far. With `forget`, delete it."""
    await node.rollouts.stop(caller.player.id, rollout_id, forget=forget)

"""Casual matches that two members have played at a real board."""

from typing import Annotated

from fastapi import Path
from pydantic import Field, StrictBool

from barpoint.club.schemas.casual import CasualMatch, CasualMatches, CasualRating
from barpoint.rules.variant import VariantName
from barpoint.web.bodies import Body
from barpoint.web.callers import Club, Someone
from barpoint.web.routing import api_router
from barpoint.web.tournament_bodies import Length

router = api_router("players")

MatchId = Annotated[int, Path(alias="id", gt=0, lt=2**63)]


class CasualResult(Body):
    opponent: Annotated[int, Field(strict=True, gt=0, lt=2**31, description="A member's id.")]
    won: Annotated[StrictBool, Field(description="Whether the caller won.")]
    length: Length
    variant: VariantName = "standard"


@router.get("/me/casual-matches")
async def my_casual_matches(node: Club, caller: Someone) -> CasualMatches:
    """List the caller's casual matches that wait to be confirmed, by them or by their opponent."""
    return await node.casual.waiting(caller.player.id)


@router.post("/me/casual-matches", status_code=201)
async def record_casual_match(node: Club, caller: Someone, body: CasualResult) -> CasualMatch:
    """Record a match that was played at a real board. It counts once the opponent has confirmed it."""
    node.look.check_offered(body.variant)
    return await node.casual.record(caller.player.id, body.opponent, body.length, body.variant, won=body.won)


@router.post("/me/casual-matches/{id}/confirmation")
async def confirm_casual_match(node: Club, caller: Someone, match_id: MatchId) -> CasualRating:
    """Confirm a match that the opponent has recorded, which rates it."""
    return await node.casual.confirm(caller.player.id, match_id)


@router.delete("/me/casual-matches/{id}", status_code=204)
async def drop_casual_match(node: Club, caller: Someone, match_id: MatchId) -> None:
    """Decline a match that the opponent has recorded, or take back one's own."""
    await node.casual.drop(caller.player.id, match_id)

"""Seasons and leagues."""

from typing import Annotated

from fastapi import Query

from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.seasons import ClubLead, NextSeason, SeasonList, SeasonView
from barpoint.web.callers import Before, Club, Id, Someone
from barpoint.web.routing import api_router
from barpoint.web.season_bodies import MOST_MOVED, LeagueOptions, SeasonEdit, SeasonOptions

router = api_router("seasons")


@router.post("/seasons", status_code=201)
async def create_season(node: Club, caller: Someone, options: SeasonOptions) -> Read[SeasonView]:
    """Create a season, as a moderator. A tournament joins it by its option `season`."""
    return await node.seasons.create(caller, options.name, options.terms())


@router.get("/seasons")
async def list_seasons(node: Club, closed: bool | None = None, before: Before = None) -> SeasonList:
    """List seasons and leagues, newest first."""
    return await node.seasons.page(closed, before)


@router.get("/seasons/{id}")
async def get_season(node: Club, season_id: Id) -> Read[SeasonView]:
    return node.seasons.view(season_id)


@router.patch("/seasons/{id}")
async def edit_season(node: Club, caller: Someone, season_id: Id, body: SeasonEdit) -> Read[SeasonView]:
    """Change, close or reopen a season. New points apply to all its events, finished ones too."""
    return await node.seasons.edit(season_id, caller, body.name, body.applied_to, body.closed)


@router.delete("/seasons/{id}", status_code=204)
async def delete_season(node: Club, caller: Someone, season_id: Id) -> None:
    """Delete a season. Its events and their results stay."""
    await node.seasons.delete(season_id, caller)


@router.get("/club/next")
async def get_next_evening(node: Club) -> ClubLead:
    """Get what the home page leads with: the club's next official event, and its season."""
    return await node.seasons.lead()


@router.post("/leagues", status_code=201)
async def create_league(node: Club, caller: Someone, options: LeagueOptions) -> Read[SeasonView]:
    """Create a season that is a league, with a round robin for each division. It waits to be started."""
    node.look.check_offered(options.terms.variant)
    return await node.leagues.create(caller, options.league(node.settings.min_turn_seconds))


@router.post("/seasons/{id}/start")
async def start_league(node: Club, caller: Someone, season_id: Id) -> Read[SeasonView]:
    """Start all of a league's divisions."""
    return await node.leagues.start(season_id, caller)


@router.get("/seasons/{id}/next")
async def propose_next_season(
    node: Club, caller: Someone, season_id: Id, move: Annotated[int | None, Query(ge=0, le=MOST_MOVED)] = None
) -> Read[NextSeason]:
    """Get the divisions that promotion gives a league's next season. It changes nothing."""
    return node.leagues.next_season(season_id, caller, move)

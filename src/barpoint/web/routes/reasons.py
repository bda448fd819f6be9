"""Why a play or a cube choice is a mistake."""

from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from barpoint.club.analysis.reasons import compare_cube_choices, compare_plays
from barpoint.club.position_ids import situation_from
from barpoint.club.runtime.readers import Read
from barpoint.engine.analysis import Chances, CubeChoice
from barpoint.engine.reasons.plays import Option
from barpoint.engine.reasons.reason import Reason
from barpoint.errors import Invalid
from barpoint.messages import tr
from barpoint.rules.situation import MAX_CUBE
from barpoint.web import bodies
from barpoint.web.callers import Club, Viewer
from barpoint.web.routing import api_router

router = api_router("analysis")

_Chance = Annotated[float, Field(strict=True, ge=0, le=1)]


class GivenChances(bodies.Body):
    win: _Chance
    win_gammon: _Chance
    win_backgammon: _Chance
    lose_gammon: _Chance
    lose_backgammon: _Chance

    def chances(self) -> Chances:
        return Chances(**self.model_dump())


class GivenPlay(bodies.Body):
    steps: bodies.Steps
    chances: GivenChances

    def option(self) -> Option:
        return Option(self.steps, self.chances.chances())


class PlayMistake(bodies.Body):
    chosen: GivenPlay
    best: GivenPlay


class CubeMistake(bodies.Body):
    chosen: CubeChoice
    best: CubeChoice
    chances: GivenChances
    too_good: Annotated[bool, Field(strict=True)] = False


class MistakeToExplain(bodies.Body):
    id: str
    max_points: Annotated[float, Field(strict=True, ge=3, le=MAX_CUBE)] | None = None
    play: PlayMistake | None = None
    cube: CubeMistake | None = None


@router.post("/reason")
async def reason(node: Club, viewer: Viewer, mistake: MistakeToExplain) -> Read[Reason]:
    """Explain a mistake in plain words, given the chances from an analysis, a review or a drill's answer."""
    situation = replace(situation_from(mistake.id), max_points=mistake.max_points)
    await node.advice.check_open(viewer, situation)
    play, cube = mistake.play, mistake.cube
    if play and not cube:
        return compare_plays(situation, play.chosen.option(), play.best.option())
    if cube and not play:
        return compare_cube_choices(situation, cube.chances.chances(), cube.chosen, cube.best, cube.too_good)
    raise Invalid("malformed", tr("Give either a play or a choice about the cube."), field="play")

"""Positions, hints and reviews."""

from typing import Annotated

from fastapi import Query
from msgspec.structs import replace
from pydantic import Field

from barpoint.club.analysis.positions import plays_from, read_position
from barpoint.club.analysis.scores import LEAST_AWAY, scores_up_to
from barpoint.club.position_ids import situation_from
from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.history import Replay
from barpoint.club.schemas.puzzle import DailyPuzzle
from barpoint.club.schemas.study import LegalPlays, PositionView, ReviewView, ScoreGrid, TutorReply
from barpoint.engine.analysis import Analysis, CubeChoice
from barpoint.engine.limits import MAX_AWAY
from barpoint.errors import Invalid
from barpoint.messages import tr
from barpoint.rules.situation import MAX_CUBE
from barpoint.web import bodies
from barpoint.web.callers import Club, Id, Someone
from barpoint.web.routing import api_router

router = api_router("analysis")


class Question(bodies.Question):
    max_points: Annotated[float, Field(strict=True, ge=3, le=MAX_CUBE)] | None = None


PointsAway = Annotated[int, Field(strict=True, ge=LEAST_AWAY, le=MAX_AWAY)]


class GridQuestion(bodies.Body):
    id: str
    most: PointsAway
    row: PointsAway | None = None


class Intention(bodies.Hint):
    choice: CubeChoice | None = None
    remarks: Annotated[bool, Field(strict=True)] = False


@router.get("/plays")
async def plays(position: str, dice: Annotated[str, Query(pattern="^[1-6]{2}$")]) -> Read[LegalPlays]:
    """List the legal plays of a roll, one for each distinct result. `after` has the opponent on roll."""
    return plays_from(position, (int(dice[0]), int(dice[1])))


@router.get("/position")
async def position(text: Annotated[str, Query(alias="id")]) -> Read[PositionView]:
    """Describe a position given by its XGID or GNU Backgammon ID. The reply has both IDs."""
    return read_position(text)


@router.get("/puzzle")
async def daily_puzzle(node: Club) -> DailyPuzzle:
    """Get the daily puzzle. It is the same for everyone from one midnight UTC to the next."""
    return await node.puzzles.today()


@router.post("/analysis")
async def analyse(node: Club, caller: Someone, question: Question) -> Analysis:
    situation = replace(situation_from(question.id), max_points=question.max_points)
    return await node.advice.analyse(caller.player.id, situation, question.steps)


@router.post("/analysis/scores")
async def analyse_by_score(node: Club, caller: Someone, question: GridQuestion) -> ScoreGrid:
    """Judge a position's cube at every score from 2-away to `most`-away.

    The ID's cube and owner are kept; its dice, score and rules are not. With `row`, only the scores where the player
    on roll is that far away are judged.
    """
    if not (scores := scores_up_to(question.most, question.row)):
        raise Invalid("malformed", tr("The row cannot be further away than “most”."), field="row")
    return await node.advice.by_score(caller.player.id, situation_from(question.id), scores)


@router.post("/tables/{id}/hint")
async def hint(node: Club, caller: Someone, table_id: Id, body: bodies.Hint) -> Analysis:
    """Get the engine's analysis of the caller's decision at a table against the computer.

    The table then counts towards no average.
    """
    return await node.advice.hint(table_id, caller.player.id, body.steps, body.seq)


@router.post("/tables/{id}/tutor")
async def tutor(node: Club, caller: Someone, table_id: Id, body: Intention) -> TutorReply:
    """Check whether a play or a cube choice against the computer would be a blunder. Being told counts as a hint."""
    return await node.advice.tutor(table_id, caller.player.id, body.steps, body.choice, body.seq, remarks=body.remarks)


@router.post("/tables/{id}/review")
async def review_table(node: Club, caller: Someone, table_id: Id) -> Read[ReviewView]:
    return await node.reviewing.ask_for_table(table_id, caller.player.id)


@router.get("/tables/{id}/review")
async def review_of_table(node: Club, table_id: Id) -> Read[ReviewView]:
    return await node.reviewing.of_table(table_id)


@router.get("/reviews/{id}")
async def review(node: Club, review_id: Id) -> Read[ReviewView]:
    return await node.reviewing.view(review_id)


@router.post("/reviews/{id}/again")
async def review_again(node: Club, caller: Someone, review_id: Id) -> Read[ReviewView]:
    """Remake a review that is `outdated` or has failed. For an upload, only its owner may ask."""
    return await node.reviewing.again(review_id, caller.player.id)


@router.get("/reviews/{id}/replay")
async def replay_of_review(node: Club, review_id: Id) -> Read[Replay]:
    return node.reviewing.replay(review_id)

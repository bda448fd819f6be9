"""Reasons for mistakes, worked out when they are looked at, so that reviews of any age have them at no cost."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from barpoint.club.analysis.answers import check_answer
from barpoint.club.runtime.readers import Read
from barpoint.engine.analysis import Chances, CubeChoice
from barpoint.engine.reasons.cube import explain_cube
from barpoint.engine.reasons.plays import Option, explain_play
from barpoint.engine.reasons.reason import Reason
from barpoint.errors import Invalid
from barpoint.messages import tr
from barpoint.rules.situation import Situation

T = TypeVar("T")

_MANY_POINTS = 11
"""Counting shots tries every roll, which takes long for a side that is spread over more points than this."""


def reason_read(explain: Callable[..., T], situation: Situation, *args: object) -> Read[T]:
    """Prepare to explain a mistake off the event loop."""
    spread = max(sum(map(bool, side[1:])) for side in situation.position)
    return Read.computed(explain, situation, *args, heavy=spread > _MANY_POINTS)


def compare_plays(situation: Situation, played: Option, best: Option) -> Read[Reason]:
    for play in (played, best):
        check_answer(situation, play.steps, None)
    if len({situation.rules.after(situation.position, play.steps) for play in (played, best)}) == 1:
        raise Invalid(
            "malformed", tr("Give two different plays, or two different choices of one player."), field="play"
        )
    return reason_read(explain_play, situation, played, best)


def compare_cube_choices(
    situation: Situation, chances: Chances, chosen: CubeChoice, best: CubeChoice, too_good: bool
) -> Read[Reason]:
    doublers = [choice in ("double", "no_double") for choice in (chosen, best)]
    if chosen == best or doublers[0] != doublers[1]:
        raise Invalid(
            "malformed", tr("Give two different plays, or two different choices of one player."), field="cube"
        )
    return reason_read(explain_cube, replace(situation, dice=None), chances, chosen, best, too_good)

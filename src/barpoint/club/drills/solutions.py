"""What a drill asks, and what is known of its answers."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from barpoint.club.analysis.answers import choices_in
from barpoint.engine.analysis import Analysis, CubeChoice, CubeDecision, RatedPlay
from barpoint.engine.errors import Unanalysable
from barpoint.engine.limits import check_situation
from barpoint.engine.report import METHOD, Entry
from barpoint.errors import Invalid
from barpoint.messages import tr
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import Step
from barpoint.rules.situation import Situation


class Solution(Struct, frozen=True, kw_only=True):
    """The engine's ratings of a drill's answers. Stored as JSON: add fields only with defaults, and rename none."""

    method: int
    plays: tuple[RatedPlay, ...] = ()
    cube: CubeDecision | None = None
    losses: dict[CubeChoice, float] = {}
    max_points: float | None = None
    """The points limit of the table that it was judged for, kept here since the table may leave the library."""

    def rating_of(self, situation: Situation, steps: Sequence[Step]) -> RatedPlay | None:
        after = partial(situation.rules.after, situation.position)
        return next((play for play in self.plays if after(play.steps) == after(steps)), None)


def from_analysis(analysis: Analysis) -> Solution:
    return Solution(method=METHOD, plays=analysis.plays, cube=analysis.cube, losses=analysis.cube_losses)


def from_review(entry: Entry, situation: Situation, method: int) -> Solution | None:
    if situation.dice:
        return Solution(method=method, plays=entry.checker.plays) if entry.checker else None
    # A file may hold a beaver that its rules do not allow, and the review then judges by it.
    if entry.cube is None or entry.cube.losses.keys() != set(choices_in(situation)):
        return None
    return Solution(method=method, cube=entry.cube.decision, losses=entry.cube.losses)


def has_decision(situation: Situation) -> bool:
    """Whether the position can be a drill: the engine can judge it, and it leaves a choice."""
    try:
        check_situation(situation)
        check_has_decision(situation)
    except (Invalid, Unanalysable):
        return False
    return True


def check_has_decision(situation: Situation) -> None:
    if situation.dice and len(legal_plays(situation.position, situation.dice, situation.rules)) < 2:
        raise Invalid("no_decision", tr("There is nothing to decide: this roll leaves no choice of play."), field="id")
    if not (situation.dice or situation.doubled or situation.may_double()):
        detail = tr("There is nothing to decide: the position has no dice, and the side on roll may not double.")
        raise Invalid("no_decision", detail, field="id")

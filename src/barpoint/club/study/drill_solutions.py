"""What a drill asks, and what is known of its answers."""

from collections.abc import Sequence

from msgspec import Struct

from barpoint.engine.analysis import Analysis, CubeChoice, CubeDecision, RatedPlay
from barpoint.engine.report import METHOD, Entry
from barpoint.errors import Invalid
from barpoint.messages import tr
from barpoint.rules.plays import IllegalPlay, check_play, legal_plays
from barpoint.rules.position import Step
from barpoint.rules.situation import Situation


class Solution(Struct, frozen=True, kw_only=True):
    """Stored as JSON: add fields only with defaults, and rename none."""

    method: int
    plays: tuple[RatedPlay, ...] = ()
    cube: CubeDecision | None = None
    losses: dict[CubeChoice, float] = {}
    max_points: float | None = None
    """Of the table that it was judged for. It outlasts that table's place in the library."""

    def rating_of(self, situation: Situation, steps: Sequence[Step]) -> RatedPlay | None:
        after = situation.position.after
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


def choices_in(situation: Situation) -> list[CubeChoice]:
    if situation.doubled:
        return ["take", "pass", "beaver"] if situation.may_beaver() else ["take", "pass"]
    return [] if situation.dice else ["no_double", "double"]


def check_has_decision(situation: Situation) -> None:
    if situation.dice and len(legal_plays(situation.position, situation.dice)) < 2:
        raise Invalid("no_decision", tr("There is nothing to decide: this roll leaves no choice of play."), field="id")
    if not (situation.dice or situation.doubled or situation.may_double()):
        detail = tr("There is nothing to decide: the position has no dice, and the side on roll may not double.")
        raise Invalid("no_decision", detail, field="id")


def check_answer(situation: Situation, steps: Sequence[Step] | None, choice: CubeChoice | None) -> None:
    if choice and choice not in choices_in(situation):
        raise Invalid("wrong_answer", tr("This position does not offer that choice."), field="choice")
    if steps is None:
        return
    if not situation.dice:
        raise Invalid("wrong_answer", tr("This is a cube decision, with no roll to play."), field="steps")
    try:
        check_play(situation.position, situation.dice, steps)
    except IllegalPlay as illegal:
        raise Invalid("illegal_play", illegal.detail, field="steps") from None

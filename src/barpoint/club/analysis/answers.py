"""The answers that a position allows: its cube choices and its legal plays."""

from collections.abc import Sequence

from barpoint.engine.analysis import CubeChoice
from barpoint.errors import Invalid
from barpoint.messages import tr
from barpoint.rules.plays import IllegalPlay, check_play
from barpoint.rules.position import Step
from barpoint.rules.situation import Situation


def choices_in(situation: Situation) -> list[CubeChoice]:
    if situation.doubled:
        return ["take", "pass", "beaver"] if situation.may_beaver() else ["take", "pass"]
    return [] if situation.dice else ["no_double", "double"]


def check_answer(situation: Situation, steps: Sequence[Step] | None, choice: CubeChoice | None) -> None:
    if choice and choice not in choices_in(situation):
        raise Invalid("wrong_answer", tr("This position does not offer that choice."), field="choice")
    if steps is None:
        return
    if not situation.dice:
        raise Invalid("wrong_answer", tr("This is a cube decision, with no roll to play."), field="steps")
    try:
        check_play(situation.position, situation.dice, steps, situation.rules)
    except IllegalPlay as illegal:
        raise Invalid("illegal_play", illegal.detail, field="steps") from None

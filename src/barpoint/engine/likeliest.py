"""Guessing which play a person made, quickly enough to keep up with their typing."""

from barpoint.engine.limits import check_situation
from barpoint.engine.search import rank_plays
from barpoint.rules.position import Step
from barpoint.rules.situation import Situation


def likeliest_plays(situation: Situation, most: int) -> list[tuple[Step, ...]]:
    """List up to `most` plays of the roll, the best at one ply first."""
    check_situation(situation)
    return [each.play.steps for each in rank_plays(situation)[:most]]

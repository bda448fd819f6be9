"""The reason for a choice that the engine has already rated."""

from collections.abc import Sequence

from barpoint.engine.analysis import ERROR, CubeChoice, CubeDecision, RatedPlay, cube_losses
from barpoint.engine.reasons.cube import explain_cube
from barpoint.engine.reasons.plays import Option, explain_play
from barpoint.engine.reasons.reason import Reason
from barpoint.rules.situation import Situation


def reason_for_play(situation: Situation, played: RatedPlay, ranked: Sequence[RatedPlay]) -> Reason | None:
    """Explain a play against the first of `ranked`, or return None if it is no mistake."""
    if played.loss < ERROR:
        return None
    return explain_play(situation, Option(played.steps, played.chances), Option(ranked[0].steps, ranked[0].chances))


def reason_for_cube(situation: Situation, chosen: CubeChoice, decision: CubeDecision) -> Reason | None:
    """Explain a cube choice, or return None if it is no mistake."""
    losses = cube_losses(decision, answering=chosen not in ("no_double", "double"))
    if losses.get(chosen, 0) < ERROR:
        return None
    best = min(losses, key=losses.__getitem__)
    return explain_cube(situation, decision.chances, chosen, best, decision.action == "too_good")

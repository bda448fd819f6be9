"""The reason for a mistake that the engine has already rated."""

from collections.abc import Sequence

from barpoint.engine.analysis import CubeChoice, CubeDecision, RatedPlay, cube_losses
from barpoint.engine.reasons.cube import explain_cube
from barpoint.engine.reasons.plays import Option, explain_play
from barpoint.engine.reasons.reason import Reason
from barpoint.rules.situation import Situation


def reason_for_play(situation: Situation, ranked: Sequence[RatedPlay]) -> Reason:
    """Say why the play that is marked as played is worse than the first."""
    played = next(play for play in ranked if play.played)
    return explain_play(situation, Option(played.steps, played.chances), Option(ranked[0].steps, ranked[0].chances))


def reason_for_cube(situation: Situation, chosen: CubeChoice, decision: CubeDecision) -> Reason:
    losses = cube_losses(decision, answering=chosen not in ("no_double", "double"))
    best = min(losses, key=losses.__getitem__)
    return explain_cube(situation, decision.chances, chosen, best, decision.action == "too_good")

"""Puzzles from the computer's games against itself. Run `find_puzzle` through `Engine.ask`."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from barpoint.engine.analysis import ERROR, Verdict, chances_of, rounded, verdict_on
from barpoint.engine.reasons.plays import Option, explain_play
from barpoint.engine.search import Candidate, rank_plays
from barpoint.formats.record import Turn, following
from barpoint.rules.heuristic import plain_play
from barpoint.rules.notation import notation
from barpoint.rules.position import Step
from barpoint.rules.situation import Situation

_TURNS = range(8, 22)
_FEWEST_PLAYS = 6
# The best play's lead: enough that it is the only answer, and too little for it to be obvious.
_LEAST_LEAD, _MOST_LEAD = 0.04, 0.15


class Attempt(Struct, frozen=True, kw_only=True):
    """A legal play, and what it gives away."""

    steps: tuple[Step, ...]
    notation: str
    loss: float
    verdict: Verdict
    reason: str | None
    """Why it is a mistake, if it is one. It does not name the best play."""


def find_puzzle(seed: str) -> tuple[Situation, list[Attempt]] | None:
    """Play a game from this seed, and return a puzzle from it, or None if it has no good one.

    The puzzle is a situation with white to play, and every legal play, best first.
    """
    for situation, ranked in _self_play(Random(seed)):
        if situation.turn == "white" and _is_puzzling(situation, ranked):
            # Only one deep search in each call, so that a live game never waits long for the worker.
            ranked = rank_plays(situation, "wide")
            return (situation, _attempts(situation, ranked)) if _is_puzzling(situation, ranked) else None
    return None


def _self_play(chance: Random) -> Iterator[tuple[Situation, list[Candidate]]]:
    """Play a game against itself, and yield each middle-game turn with its plays ranked at 1 ply."""
    situation = Situation()
    for turn in range(_TURNS.stop):
        dice = chance.randint(1, 6), chance.randint(1, 6)
        situation = replace(situation, dice=dice)
        if not situation.position.has_contact():
            return
        ranked = rank_plays(situation)
        if turn in _TURNS:
            yield situation, ranked
        situation = following(situation, Turn(situation.turn, dice, ranked[0].play.steps))


def _is_puzzling(situation: Situation, ranked: Sequence[Candidate]) -> bool:
    assert situation.dice is not None
    if situation.dice[0] == situation.dice[1] or len(ranked) < _FEWEST_PLAYS:
        return False
    best, second = ranked[:2]
    return (
        0.25 < best.value.win < 0.75
        and _LEAST_LEAD <= best.value.equity - second.value.equity <= _MOST_LEAD
        and plain_play(situation.position, situation.dice).after != best.play.after
    )


def _attempts(situation: Situation, ranked: Sequence[Candidate]) -> list[Attempt]:
    assert situation.dice is not None
    losses = (rounded(ranked[0].value.equity - each.value.equity) for each in ranked)
    options = [Option(each.play.steps, chances_of(each.value)) for each in ranked]
    return [
        Attempt(
            steps=each.play.steps,
            notation=notation(situation.position, situation.dice, each.play.steps),
            loss=loss,
            verdict=verdict_on(loss),
            reason=explain_play(situation, option, options[0]).clue if loss >= ERROR else None,
        )
        for each, option, loss in zip(ranked, options, losses, strict=True)
    ]

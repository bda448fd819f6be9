"""Rollouts: playing a position out many times, a slice at a time.

A `Tally` holds all that is needed to go on. It is stored as JSON: add fields only with defaults, and rename none.
"""

import math
import os
import sys
import time
import zlib
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import asdict, replace

from barpoint.engine import bearoff
from barpoint.engine.analysis import (
    Analysis,
    Chances,
    CubeDecision,
    RatedPlay,
    Verdict,
    chances_of,
    cube_decision,
    rounded,
    verdict_on,
)
from barpoint.engine.evaluator import engine_for
from barpoint.engine.search import CubeEquities, cube_equities, evaluate_cube
from barpoint.engine.stakes import final_value
from barpoint.engine.trials import has_stragglers, play_out
from barpoint.engine.value import PASS, Trials, Value
from barpoint.rules.position import Step
from barpoint.rules.situation import Situation

BATCH = 6
"""How many trials bgsage plays together, from one seed. Single ones would cost it twice as much each."""
_CLOSE = 0.08
_LEAST_PLAYS = 2
_NICENESS = 15
_RACE_MODEL_ERROR = 0.004
"""The error that no number of trials removes from a race, which is played by estimates until the exact table."""
_STRAGGLERS_MODEL_ERROR = 0.02


class Sums(Struct, frozen=True):
    """The running sum of the trials' equities, and of their squares."""

    total: float = 0
    squares: float = 0

    def plus(self, trials: int, mean: float, variance: float) -> "Sums":
        return Sums(self.total + trials * mean, self.squares + trials * (variance + mean**2))

    def standard_error(self, trials: int) -> float | None:
        """Return the standard error of the mean, or None with fewer than two trials.

        >>> Sums().plus(1, 1, 0).plus(1, -1, 0).standard_error(2)
        1.0
        """
        if trials < 2:
            return None
        return rounded(math.sqrt(max(0, self.squares - self.total**2 / trials) / (trials - 1) / trials))


class Line(Struct, frozen=True, kw_only=True):
    """The running sums for one play or, without dice, for the position itself.

    They are from the view of whoever rolls next.
    """

    steps: tuple[Step, ...] = ()
    notation: str = ""
    played: bool = False
    no_double: Sums = Sums()
    take: Sums = Sums()
    chances: tuple[float, ...] = (0,) * 5
    exact: bool = False


class Tally(Struct, frozen=True):
    """A rollout's progress so far."""

    situation: Situation
    lines: tuple[Line, ...]
    done: int = 0
    """How many trials each line has had."""
    exact_endings: bool = False
    """Whether its races were played into an exact table, which those of release 0.2.0 were not."""


class RolledPlay(Struct, frozen=True, kw_only=True):
    steps: tuple[Step, ...]
    notation: str
    rank: int
    equity: float
    standard_error: float | None
    loss: float
    verdict: Verdict
    chances: Chances
    played: bool


class RolledCube(CubeDecision, frozen=True, kw_only=True):
    no_double_standard_error: float | None
    double_take_standard_error: float | None


class RolloutResult(Struct, frozen=True, kw_only=True):
    """What a rollout has found: an analysis with standard errors. The errors are None after a single trial."""

    equity: float
    standard_error: float | None
    chances: Chances
    plays: tuple[RolledPlay, ...] = ()
    cube: RolledCube | None = None


def begin(situation: Situation, analysis: Analysis) -> Tally:
    """Start a rollout of the plays that the analysis finds close to the best, and of the one that was played."""

    def is_wanted(play: RatedPlay) -> bool:
        return play.played or play.rank <= _LEAST_PLAYS or play.loss <= _CLOSE

    plays = filter(is_wanted, analysis.plays)
    lines = tuple(Line(steps=play.steps, notation=play.notation, played=play.played) for play in plays)
    return Tally(situation, lines or (Line(),), exact_endings=True)


def run_trials(tally: Tally, total: int, seed: str, seconds: float) -> Tally:
    """Play more trials, until `total` is reached or the CPU time is spent. Run it through `Engine.ask`.

    A batch's dice follow from its place, so the outcome is the same however the work is sliced. All plays get the
    same dice, which makes their differences surer.
    """
    _yield_to_other_workers()
    until = time.process_time() + seconds
    batch = BATCH if engine_for(tally.situation.variant) == "bgsage" else 1
    while tally.done < total:
        trials, dice = min(batch, total - tally.done), zlib.crc32(f"{seed}:{tally.done}".encode()) >> 1
        lines = (
            _with_trials(line, trials, _play_out(_situation_after(tally.situation, line), trials, dice))
            for line in tally.lines
        )
        tally = replace(tally, lines=tuple(lines), done=tally.done + trials)
        if time.process_time() >= until:
            break
    return tally


def _yield_to_other_workers() -> None:
    if sys.platform != "win32":
        os.nice(max(0, _NICENESS - os.nice(0)))


def _situation_after(situation: Situation, line: Line) -> Situation:
    if situation.dice is None:
        return situation
    return situation.after_play(situation.rules.after(situation.position, line.steps))


def _play_out(situation: Situation, trials: int, seed: int) -> Trials:
    if final := final_value(situation):
        return Trials(final, final.equity, exact=True)
    if bearoff.solve(situation):
        # Trials would misjudge the cube in the last few rolls, by far more than their standard error.
        exact = evaluate_cube(situation)
        return Trials(exact.no_double, exact.take, exact=True)
    return play_out(situation, trials, seed)


def _with_trials(line: Line, trials: int, found: Trials) -> Line:
    """Return the line with a batch of trials added to its sums."""
    return replace(
        line,
        exact=found.exact,
        no_double=line.no_double.plus(trials, found.no_double.equity, found.no_double_variance),
        take=line.take.plus(trials, found.take, found.take_variance),
        chances=tuple(total + trials * mean for total, mean in zip(line.chances, found.no_double[1:], strict=True)),
    )


def result_of(tally: Tally) -> RolloutResult | None:
    """Return the result of the trials so far, or None if there are none. It needs no engine."""
    if not tally.done:
        return None
    situation, line = tally.situation, tally.lines[0]
    if line.steps:
        plays = tuple(_ranked(tally))
        best = plays[0]
        return RolloutResult(equity=best.equity, standard_error=best.standard_error, chances=best.chances, plays=plays)
    value, error = _value_of(tally, line)
    cube = None
    if situation.dice is None and (situation.doubled or situation.may_double()):
        cube = RolledCube(
            **asdict(cube_decision(_cube_equities(situation, line, tally.done))),
            no_double_standard_error=_error(tally, line, line.no_double),
            double_take_standard_error=_error(tally, line, line.take),
        )
    return RolloutResult(equity=rounded(value.equity), standard_error=error, chances=chances_of(value), cube=cube)


def _ranked(tally: Tally) -> Iterator[RolledPlay]:
    worths = [(line, *_value_of(tally, line)) for line in tally.lines]
    # Where the opponent will cash after each, equities tie, and the chances decide.
    worths.sort(key=lambda each: each[1], reverse=True)
    for rank, (line, value, error) in enumerate(worths, start=1):
        loss = rounded(worths[0][1].equity - value.equity)
        yield RolledPlay(
            steps=line.steps,
            notation=line.notation,
            rank=rank,
            equity=rounded(value.equity),
            standard_error=error,
            loss=loss,
            verdict=verdict_on(loss),
            chances=chances_of(value),
            played=line.played,
        )


def _value_of(tally: Tally, line: Line) -> tuple[Value, float | None]:
    """Return a line's value, with its standard error, for the player whose decision is rolled out.

    The next cube action is chosen from the means. Choosing it in each trial would let a player foresee the dice.
    """
    reached = _situation_after(tally.situation, line)
    cube = _cube_equities(reached, line, tally.done)
    value, error = cube.no_double, _error(tally, line, line.no_double)
    if reached.doubled or (reached.may_double() and cube.doubled > value.equity):
        value, error = value._replace(equity=cube.doubled), _error(tally, line, line.take)
        if error and cube.doubled != cube.take:
            error = 0.0 if cube.doubled == PASS else 2 * error
    return value.flipped() if tally.situation.dice else value, error


def _error(tally: Tally, line: Line, sums: Sums) -> float | None:
    """Return a line's standard error: that of the dice and, in a race that is not solved, of the play as well."""
    error, position = sums.standard_error(tally.done), _situation_after(tally.situation, line).position
    if error is None or line.exact or not tally.exact_endings or tally.situation.rules.has_contact(position):
        return error
    return rounded(
        math.hypot(error, _STRAGGLERS_MODEL_ERROR if any(map(has_stragglers, position)) else _RACE_MODEL_ERROR)
    )


def is_biased(tally: Tally) -> bool:
    """Whether it is a race that release 0.2.0 played out, which is further off than its standard error says."""
    played_out = (line for line in tally.lines if line.no_double.standard_error(tally.done) != 0)
    races = (not _situation_after(tally.situation, line).position.has_contact() for line in played_out)
    return not tally.exact_endings and any(races)


def _cube_equities(situation: Situation, line: Line, trials: int) -> CubeEquities:
    no_double = Value(*(total / trials for total in (line.no_double.total, *line.chances)))
    return cube_equities(situation, no_double, line.take.total / trials, 1)

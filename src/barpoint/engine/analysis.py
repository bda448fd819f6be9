"""The engine's opinion of one position, for hints, the tutor, the analysis board and reviews.

These structs are served, and stored in reviews, as JSON: add fields only with defaults, and rename none.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from barpoint.engine.errors import Unanalysable
from barpoint.engine.evaluator import engine_for
from barpoint.engine.limits import check_situation
from barpoint.engine.search import Candidate, CubeEquities, before_roll, evaluate_cube, rank_plays
from barpoint.engine.stakes import match_chance
from barpoint.engine.take_point import plain_take_point, take_point
from barpoint.engine.value import PASS, EngineName, Value
from barpoint.messages import tr
from barpoint.rules.notation import notation
from barpoint.rules.plays import IllegalPlay, Play, check_play
from barpoint.rules.position import Step
from barpoint.rules.situation import Situation, WhyNoDouble

ERROR = 0.02
BLUNDER = 0.08
PLAYS_SHOWN = 5

Verdict = Literal["best", "good", "error", "blunder"]
CubeAction = Literal["no_double", "double_take", "double_pass", "too_good"]
Answer = Literal["take", "pass", "beaver"]
CubeChoice = Literal["no_double", "double", Answer]


class Chances(Struct, frozen=True):
    """A player's chances, from 0 to 1, if the game is played out.

    Wins include gammons, and gammons include backgammons.
    """

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float


class RatedPlay(Struct, frozen=True, kw_only=True):
    """A legal play with the engine's rating of it. `loss` is the equity that it gives away against the best."""

    steps: tuple[Step, ...]
    notation: str
    rank: int
    """Its place among all legal plays; 1 is the best."""
    equity: float
    loss: float
    verdict: Verdict
    chances: Chances
    plies: int
    played: bool


class MatchChances(Struct, frozen=True):
    """The doubler's chances to win the match, from 0 to 1."""

    no_double: float
    double_take: float
    double_pass: float


class CubeDecision(Struct, frozen=True, kw_only=True):
    """The engine's view of a cube decision. Equities are the doubler's, in units of the cube before the double."""

    no_double: float
    double_take: float
    double_pass: float
    double_beaver: float | None = None
    """The equity after a double and a beaver; None where this double may not be beavered."""
    action: CubeAction
    answer: Answer
    """The best answer to a double, even if doubling is wrong."""
    chances: Chances
    plies: int
    match_chances: MatchChances | None = None
    """None in money play. This and the take points are also None in a rollout, and in a review from before 0.3.0."""
    take_point: float | None = None
    """The chance to win the game that the taker needs, with this position's gammons and the worth of the cube."""
    plain_take_point: float | None = None
    """The take point at this score if there were no gammons and no redoubles."""


class Analysis(Struct, frozen=True, kw_only=True):
    """The engine's opinion of a position, from the view of the player on roll."""

    equity: float
    """The equity with the best play or cube action."""
    chances: Chances
    plays: tuple[RatedPlay, ...] = ()
    """The top plays, best first. Empty without dice, and when the roll cannot be played."""
    cube: CubeDecision | None = None
    """The cube decision; None with dice, and when the player may not double."""
    cube_losses: dict[CubeChoice, float] = {}
    """What each choice gives away, for the player who is to double or to answer."""
    no_choice: Literal["no_move", WhyNoDouble] | None = None
    """Why there are neither plays nor a cube decision."""
    engine: EngineName = "bgsage"
    """What judged it: bgsage, or Barpoint's own net."""


def analyse(situation: Situation, steps: Sequence[Step] | None = None) -> Analysis:
    """Analyse a position's plays if it has dice, and otherwise its cube decision.

    The play that `steps` make is rated as well as the best ones. Run it through `Engine.ask`.
    """
    check_situation(situation)
    return replace(_analysis(situation, steps), engine=engine_for(situation.variant))


def _analysis(situation: Situation, steps: Sequence[Step] | None) -> Analysis:
    if situation.dice is not None:
        made = None if steps is None else _checked_play(situation, steps)
        ranked = rank_plays(situation, "wide", made.after if made else None)
        best = ranked[0].value
        plays = rate_plays(situation, ranked, made)
        return Analysis(
            equity=rounded(best.equity), chances=chances_of(best), plays=plays, no_choice=None if plays else "no_move"
        )
    if steps:
        raise Unanalysable(tr("A play cannot be analysed without its dice."))
    if not (situation.doubled or situation.may_double()):
        value = before_roll(situation)
        return Analysis(equity=rounded(value.equity), chances=chances_of(value), no_choice=situation.why_no_double())
    cube = evaluate_cube(situation)
    equity = cube.doubled if situation.doubled else max(cube.doubled, cube.no_double.equity)
    decision = cube_decision_in(situation, cube)
    losses = cube_losses(decision, answering=situation.doubled)
    return Analysis(equity=rounded(equity), chances=decision.chances, cube=decision, cube_losses=losses)


def _checked_play(situation: Situation, steps: Sequence[Step]) -> Play:
    assert situation.dice is not None
    try:
        check_play(situation.position, situation.dice, steps, situation.rules)
    except IllegalPlay as illegal:
        raise Unanalysable(illegal.detail) from None
    return Play(tuple((source, target) for source, target in steps), situation.rules.after(situation.position, steps))


def rate_plays(situation: Situation, ranked: Sequence[Candidate], made: Play | None) -> tuple[RatedPlay, ...]:
    """Rate the best few plays, and the play that was made wherever it ranks."""
    assert situation.dice is not None
    rated = []
    for rank, (play, value, plies) in enumerate(ranked, start=1):
        played = made is not None and play.after == made.after
        if play.steps and (played or rank <= PLAYS_SHOWN):
            steps = made.steps if made and played else play.steps
            loss = rounded(max(0.0, ranked[0].value.equity - value.equity))
            rated.append(
                RatedPlay(
                    steps=steps,
                    notation=notation(situation.position, situation.dice, steps, situation.rules),
                    rank=rank,
                    equity=rounded(value.equity),
                    loss=loss,
                    verdict=verdict_on(loss),
                    chances=chances_of(value),
                    plies=plies,
                    played=played,
                )
            )
    return tuple(rated)


def cube_decision(cube: CubeEquities) -> CubeDecision:
    no_double, take = rounded(cube.no_double.equity), rounded(cube.take)
    answer: Answer = "pass" if take > PASS else "beaver" if cube.doubled < min(cube.take, 0) else "take"
    action: CubeAction
    if answer == "pass":
        action = "too_good" if no_double > PASS else "double_pass"
    else:
        action = "double_take" if rounded(cube.doubled) > no_double else "no_double"
    return CubeDecision(
        no_double=no_double,
        double_take=take,
        double_pass=PASS,
        double_beaver=None if cube.beaver is None else rounded(cube.beaver),
        action=action,
        answer=answer,
        chances=chances_of(cube.no_double),
        plies=cube.plies,
    )


def cube_decision_in(situation: Situation, cube: CubeEquities) -> CubeDecision:
    """Return the decision with its take points and match chances."""
    match_chances = None
    if situation.length:
        equities = cube.no_double.equity, cube.take, PASS
        match_chances = MatchChances(*(probability(match_chance(situation, situation.turn, each)) for each in equities))
    return replace(
        cube_decision(cube),
        match_chances=match_chances,
        take_point=probability(take_point(situation, cube)),
        plain_take_point=probability(plain_take_point(situation)),
    )


def cube_losses(decision: CubeDecision, *, answering: bool) -> dict[CubeChoice, float]:
    """The equity that each choice gives away: the doubler's choices, or those of the player who is doubled."""
    answers: dict[CubeChoice, float] = {"take": -decision.double_take, "pass": -decision.double_pass}
    if decision.double_beaver is not None:
        answers["beaver"] = -decision.double_beaver
    doubling: dict[CubeChoice, float] = {"no_double": decision.no_double, "double": -max(answers.values())}
    equities = answers if answering else doubling
    return {choice: rounded(max(equities.values()) - equity) for choice, equity in equities.items()}


def verdict_on(loss: float) -> Verdict:
    """Name a play or cube action by the equity that it gives away.

    >>> [verdict_on(loss) for loss in (0, 0.0199, 0.02, 0.08)]
    ['best', 'good', 'error', 'blunder']
    """
    if loss >= ERROR:
        return "blunder" if loss >= BLUNDER else "error"
    return "good" if loss else "best"


def chances_of(value: Value) -> Chances:
    return Chances(*(probability(chance) for chance in value[1:]))


def probability(chance: float) -> float:
    return rounded(min(1.0, max(0.0, chance)))


def rounded(figure: float) -> float:
    # Adding zero turns −0.0 into 0.0.
    return round(figure, 4) + 0.0

"""Judging one action of a record: the unit of work of a review, run in a worker."""

from typing import Any

from barpoint.engine.analysis import (
    CubeChoice,
    cube_decision_in,
    cube_losses,
    probability,
    rate_plays,
    rounded,
    verdict_on,
)
from barpoint.engine.evaluator import evaluator_for, position_type
from barpoint.engine.limits import check_situation
from barpoint.engine.luck import luck_of
from barpoint.engine.report import CheckerJudgement, CubeJudgement, Entry
from barpoint.engine.search import CubeEquities, before_roll, evaluate_cube, evaluate_cube_quickly, rank_plays
from barpoint.engine.stakes import match_chance
from barpoint.engine.value import PASS, Value
from barpoint.formats.record import Action, Drop, Take, Turn, following
from barpoint.rules.notation import notation, step_name
from barpoint.rules.plays import IllegalPlay, Play, check_play
from barpoint.rules.seats import other
from barpoint.rules.situation import Situation

# The thresholds by which eXtreme Gammon counts decisions, so that PRs can be compared with that program's.
_NO_DIFFERENCE = 0.001
_OBVIOUS = 0.2
_HOPELESS = -0.9


def judge(situation: Situation, action: Action, first: bool, beavered: bool) -> Entry:
    """Judge one action, and return its entry in the review.

    `first` says that it opens its game, and `beavered` that it answers a beaver or a raccoon.
    """
    check_situation(situation)
    if isinstance(action, Turn):
        return _turn(situation, action, first)
    if beavered:
        return _after_beaver(situation, action)
    cube = evaluate_cube(situation)
    win = cube.no_double.win
    if not situation.doubled:
        return _entry(situation, action, win, cube.doubled, cube=_doubling(situation, cube, "double"))
    chosen: CubeChoice = "take" if isinstance(action, Take) else "pass" if isinstance(action, Drop) else "beaver"
    beaver = 2 * cube.take if cube.beaver is None else cube.beaver
    equity = {"take": cube.take, "pass": PASS, "beaver": beaver}[chosen]
    if chosen == "beaver":
        cube = cube._replace(beaver=beaver)  # it was played, whatever the file says of the rules
    judgement = _cube_judgement(situation, cube, chosen, abs(cube.take - PASS) >= _NO_DIFFERENCE, answering=True)
    return _entry(situation, action, 1 if chosen == "pass" else win, equity, cube=judgement)


def unjudged(action: Action, before: Entry | None, in_match: bool) -> Entry:
    """The entry for an action in a situation that the engine cannot take; the chances stay where they were."""
    return Entry(
        white_wins=before.white_wins if before else 0.5,
        white_wins_match=before.white_wins_match if before else 0.5 if in_match else None,
        illegal=isinstance(action, Turn) and action.illegal,
        **_facts(action),
    )


def _turn(situation: Situation, turn: Turn, first: bool) -> Entry:
    found: dict[str, Any] = {"luck": rounded(luck_of(situation, turn.dice, first))}
    if not first and situation.may_double():
        found["cube"] = _doubling(situation, evaluate_cube_quickly(situation), "no_double")
    if turn.steps is None:
        value = rank_plays(situation, "narrow")[0].value
    elif turn.illegal or not _is_legal(situation, turn):
        value = _after_illegal_play(situation, turn)
        found |= {"illegal": True, "notation": " ".join(step_name(*step) for step in turn.steps)}
    else:
        value, found["checker"] = _checker(
            situation, Play(turn.steps, situation.rules.after(situation.position, turn.steps))
        )
        found["notation"] = notation(situation.position, turn.dice, turn.steps, situation.rules)
    return _entry(situation, turn, value.win, value.equity, **found)


def _is_legal(situation: Situation, turn: Turn) -> bool:
    try:
        check_play(situation.position, turn.dice, turn.steps or (), situation.rules)
    except IllegalPlay:
        return False
    return True


def _after_illegal_play(situation: Situation, turn: Turn) -> Value:
    rules, before = situation.rules, situation.position
    after = rules.after(before, turn.steps or ())
    return evaluator_for(situation).after_plays(situation, [before if rules.flaw(after) else after], 2)[0]


def _checker(situation: Situation, made: Play) -> tuple[Value, CheckerJudgement | None]:
    ranked = rank_plays(situation, "narrow", made.after)
    value = next(each.value for each in ranked if each.play.after == made.after)
    if not made.steps:
        return value, None
    plays = rate_plays(situation, ranked, made)
    played = next(play for play in plays if play.played)
    matters = ranked[0].value.equity - ranked[-1].value.equity >= _NO_DIFFERENCE
    return value, CheckerJudgement(loss=played.loss, verdict=played.verdict, counted=matters, plays=plays)


def _doubling(situation: Situation, cube: CubeEquities, chosen: CubeChoice) -> CubeJudgement:
    """Judge a choice to double or not. An obvious one does not count for PR, unless it was got wrong."""
    no_double = cube.no_double.equity
    obvious = no_double - cube.doubled >= _OBVIOUS or no_double < _HOPELESS
    matters = not obvious and max(abs(no_double - cube.take), abs(no_double - cube.doubled)) >= _NO_DIFFERENCE
    return _cube_judgement(situation, cube, chosen, matters, answering=False)


def _cube_judgement(
    situation: Situation, cube: CubeEquities, chosen: CubeChoice, matters: bool, *, answering: bool
) -> CubeJudgement:
    decision = cube_decision_in(situation, cube)
    losses = cube_losses(decision, answering=answering)
    loss = losses[chosen]
    return CubeJudgement(
        loss=loss,
        verdict=verdict_on(loss),
        counted=matters or loss >= _NO_DIFFERENCE,
        chosen=chosen,
        best=min(losses, key=losses.__getitem__) if loss else chosen,
        decision=decision,
        losses=losses,
    )


def _after_beaver(situation: Situation, action: Action) -> Entry:
    """Return the entry for an answer to a beaver, with its chances but no judgement.

    Files write the end of a chain of beavers whether or not anyone had a choice.
    """
    if isinstance(action, Drop):
        won = action.seat != situation.turn
        return _entry(situation, action, float(won), PASS if won else -PASS)
    taken = following(situation, Take(other(situation.turn)))
    value = before_roll(taken, 2)
    return _entry(taken, action, value.win, value.equity)


def _entry(situation: Situation, action: Action, win: float, equity: float, **found: Any) -> Entry:
    """Build an action's entry from the winning chance and equity of the player on roll."""

    def whites(chance: float) -> float:
        return probability(chance if situation.turn == "white" else 1 - chance)

    return Entry(
        white_wins=whites(win),
        white_wins_match=whites(match_chance(situation, situation.turn, equity)) if situation.length else None,
        position_type=position_type(situation),
        **_facts(action),
        **found,
    )


def _facts(action: Action) -> dict[str, Any]:
    dice = action.dice if isinstance(action, Turn) else None
    return {"seat": action.seat, "action": action.__struct_config__.tag, "dice": dice}

"""The reason why one play is worse than another."""

from collections.abc import Sequence
from typing import NamedTuple

from barpoint.engine.analysis import Chances
from barpoint.engine.reasons.other_games import blocks, pins
from barpoint.engine.reasons.play_facts import OF_BACKGAMMON, OF_SHOTS, Fact, Finder, Gain, Plays, facts_about, walls
from barpoint.engine.reasons.play_words import sentence_for
from barpoint.engine.reasons.reason import Reason, gammon_gains
from barpoint.messages import Phrase, tr
from barpoint.rules.notation import notation
from barpoint.rules.position import CHECKERS, Step
from barpoint.rules.seats import other
from barpoint.rules.situation import Situation
from barpoint.rules.variant import Variant

_LEAST_WORTH = 0.025
_LEAST_SHARE = 1 / 3
"""How much of the best play's gains must be of a kind that a fact can account for."""


class Option(NamedTuple):
    """A legal play, and the mover's chances after it."""

    steps: Sequence[Step]
    chances: Chances


def explain_play(situation: Situation, played: Option, best: Option) -> Reason:
    """Say why `played` is worse than `best`. Counting shots takes milliseconds, so keep it off the event loop."""
    assert situation.dice is not None
    gains = _gains(situation, played.chances, best.chances)
    fact = choose_fact(situation, played, best)
    name, best_name = (
        notation(situation.position, situation.dice, play.steps, situation.rules) for play in (played, best)
    )

    def naming(better: str) -> Phrase:
        if fact:
            return sentence_for(fact, name, better)
        return _chances_sentence(gains, played.chances, best.chances, {"played": name, "best": better})

    return Reason(fact=fact.kind if fact else None, text=naming(best_name), clue=naming(tr("the best play")))


def choose_fact(situation: Situation, played: Option, best: Option) -> Fact | None:
    """Return the weightiest fact that agrees with how the chances differ, if there is one."""
    gains = _gains(situation, played.chances, best.chances)
    total = sum(gains.values())
    if not total:
        return None
    before, rules = situation.position, situation.rules
    plays = Plays(before, rules.after(before, played.steps), rules.after(before, best.steps), best.chances.win, rules)
    shares = ((fact, sum(gains[gain] for gain in fact.gains) / total) for fact in facts_about(plays, _finders(rules)))
    fitting = [(fact, share) for fact, share in shares if share >= _LEAST_SHARE and fact.worth >= _LEAST_WORTH]
    return max(fitting, key=lambda each: each[0].worth * (1 + each[1]))[0] if fitting else None


def _finders(rules: Variant) -> Sequence[Finder]:
    """Return what to look for while there is contact. With three checkers a side, there are no points to build."""
    if rules.has_bar:
        return OF_BACKGAMMON if rules.checkers == CHECKERS else OF_SHOTS
    return (pins, walls, blocks) if rules.lone_checker == "pinned" else (walls, blocks)


def _gains(situation: Situation, played: Chances, best: Chances) -> dict[Gain, float]:
    """Return what the best play gains in each kind of chance, as equity without the cube; 0 where it gains nothing."""
    mine, theirs = (gammon_gains(situation, seat, situation.cube) for seat in (situation.turn, other(situation.turn)))
    return {
        "wins": max(0, 2 * (best.win - played.win)),
        "gammons": max(0, best.win_gammon - played.win_gammon) * mine,
        "saves": max(0, played.lose_gammon - best.lose_gammon) * theirs,
    }


def _chances_sentence(gains: dict[Gain, float], played: Chances, best: Chances, names: dict[str, str]) -> Phrase:
    gain = max(gains, key=gains.__getitem__)
    if gains[gain] > 0:
        if gain == "wins" and (figures := _apart(played.win, best.win)):
            return tr("{played} wins {made} games in {games}, where {best} wins {other}.", **figures, **names)
        if gain == "gammons" and (figures := _apart(played.win_gammon, best.win_gammon)):
            return tr(
                "{played} wins a gammon in {made} games of {games}, where {best} wins one in {other}.",
                **figures,
                **names,
            )
        if gain == "saves" and (figures := _apart(played.lose_gammon, best.lose_gammon)):
            return tr(
                "{played} loses a gammon in {made} games of {games}, where {best} loses one in {other}.",
                **figures,
                **names,
            )
    if best.win_backgammon > played.win_backgammon + 0.005:
        return tr("{played} wins fewer backgammons than {best} does.", **names)
    if played.lose_backgammon > best.lose_backgammon + 0.005:
        return tr("{played} loses more backgammons than {best} does.", **names)
    return tr(
        "The chances alone do not show why, but {best} does better than {played} in the engine's search.", **names
    )


def _apart(made: float, best: float) -> dict[str, int] | None:
    """Give two chances as so many games in 100, or in 1000 if they are close. None if even that does not part them."""
    games = 100 if abs(made - best) >= 0.015 else 1000
    figures = {"made": round(made * games), "other": round(best * games), "games": games}
    return figures if figures["made"] != figures["other"] else None

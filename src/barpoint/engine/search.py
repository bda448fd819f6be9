"""Searching plays and cube decisions, deeply only where that can change the answer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from barpoint.engine import bearoff
from barpoint.engine.errors import Unanalysable
from barpoint.engine.evaluator import Search, engine_for, evaluator_for
from barpoint.engine.stakes import after_beaver, after_take, equity_of_take, without_far_limit
from barpoint.engine.value import PASS, EngineName, Value
from barpoint.messages import tr
from barpoint.rules.heuristic import race_cost
from barpoint.rules.plays import Play, legal_plays
from barpoint.rules.position import OFF, Position, pips
from barpoint.rules.situation import Situation

FULL_DEPTH = 3
EXACT = 99
"""The number of plies reported for a position that was solved to the end of the game."""


class Candidate(NamedTuple):
    play: Play
    value: Value
    plies: int


def rank_plays(situation: Situation, search: Search | None = None, keep: Position | None = None) -> list[Candidate]:
    """Rank every legal play, best first: at 1 ply if there is no `search`.

    The play that leaves `keep` is searched as deeply as the best. A roll that cannot be played gives one play with no
    steps.
    """
    if situation.dice is None:
        raise Unanalysable(tr("There is no play to choose before the dice are thrown."))
    plays = legal_plays(situation.position, situation.dice, situation.rules) or [Play((), situation.position)]
    if search and (race := bearoff.solve(situation, [play.after for play in plays])):
        solved = (Candidate(play, race.after_play(situation, play.after), EXACT) for play in plays)
        return sorted(solved, key=_sort_key, reverse=True)
    deepest = _evaluated(situation, plays, 1)
    dropped: list[Candidate] = []
    filters = evaluator_for(situation).move_filters(situation, search) if search else ()
    for plies, move_filter in enumerate(filters, start=2):
        leader = deepest[0]
        close = sum(
            leader.value.equity - each.value.equity <= move_filter.within for each in deepest[: move_filter.most]
        )
        cut = max(close, move_filter.least)
        chosen = [each.play for place, each in enumerate(deepest) if place < cut or each.play.after == keep]
        if len(chosen) == 1 and move_filter.least == 1:
            break
        dropped += [each for each in deepest[cut:] if each.play.after != keep]
        deepest = _evaluated(situation, chosen, plies)
        # Searches of different depths disagree about a position's value more than about the gaps between its plays. So
        # a dropped play keeps its distance behind the leader, and cannot come first on a shallow figure.
        drift = next(each.value.equity for each in deepest if each.play == leader.play) - leader.value.equity
        dropped = [each._replace(value=each.value._replace(equity=each.value.equity + drift)) for each in dropped]
    ranked = [deepest[0], *sorted(deepest[1:] + dropped, key=_sort_key, reverse=True)]
    return ranked if situation.rules.has_contact(situation.position) else _plainest_first(situation, ranked)


def _plainest_first(situation: Situation, ranked: list[Candidate]) -> list[Candidate]:
    """Put first, of a race's plays that the evaluator cannot tell apart, the one that wastes least.

    Where a race is all but decided, a net would otherwise shuffle checkers that it could bear off.
    """
    best, margin = ranked[0].value, evaluator_for(situation).RACE_ERROR
    tied = [each for each in ranked if best.equity - each.value.equity < margin]
    if not tied:
        return ranked
    plainest = min(tied, key=lambda each: race_cost(each.play.after.mover))
    return [ranked[0]._replace(play=plainest.play), *(each for each in ranked if each is not plainest)]


def _evaluated(situation: Situation, plays: Sequence[Play], plies: int) -> list[Candidate]:
    values = evaluator_for(situation).after_plays(situation, [play.after for play in plays], plies)
    return sorted((Candidate(*each, plies) for each in zip(plays, values, strict=True)), key=_sort_key, reverse=True)


def _sort_key(candidate: Candidate) -> tuple[float, ...]:
    """Return a play's sort key: its equity, and then tie-breaks that make the choice look sensible.

    Equities tie when the opponent will cash or the game is decided.
    """
    value, mover = candidate.value, candidate.play.after.mover
    cubeless = 2 * value.win + value.win_gammon - value.lose_gammon
    return round(value.equity, 5), round(cubeless, 5), mover[OFF], -pips(mover), -sum(map(abs, mover[7:]))


def before_roll(situation: Situation, plies: int = FULL_DEPTH) -> Value:
    """Return the value for the player on roll, who may still double: exact in a short race, and otherwise searched."""
    race = bearoff.solve(situation)
    return race.before_roll(situation) if race else evaluator_for(situation).before_roll(situation, plies)


class CubeEquities(NamedTuple):
    """The doubler's equities, in units of the cube before the double."""

    no_double: Value
    take: float
    beaver: float | None
    plies: int

    @property
    def doubled(self) -> float:
        """The doubler's equity after the best answer to the double."""
        return min(self.take, PASS, PASS if self.beaver is None else self.beaver)


def evaluate_cube(situation: Situation, plies: int = FULL_DEPTH) -> CubeEquities:
    """Return the equities of not doubling, of a take and of a beaver."""
    return _evaluate_cube(replace(situation, doubled=False), plies, engine_for(situation.variant))


@lru_cache(8)  # a double and the answer to it are one question
def _evaluate_cube(situation: Situation, plies: int, _engine: EngineName) -> CubeEquities:
    if race := bearoff.solve(situation):
        solved = without_far_limit(situation)
        take = equity_of_take(situation, before_roll(after_take(solved)).equity)
        beaver = 4 * before_roll(after_beaver(solved)).equity if situation.may_beaver() else None
        return CubeEquities(race.without_double(situation), take, beaver, EXACT)
    no_double, take = evaluator_for(situation).cube_values(situation, plies)
    return _with_limit(situation, cube_equities(situation, no_double, take, plies))


def _with_limit(situation: Situation, cube: CubeEquities) -> CubeEquities:
    """Return the equities with the beaver's valued again, if a table's limit would cut its payment."""
    beavered = after_beaver(situation)
    if cube.beaver is None or not beavered.payment_is_cut():
        return cube
    return cube._replace(beaver=4 * evaluator_for(situation).before_roll(beavered, cube.plies).equity)


def estimate_take(situation: Situation, plies: int) -> float:
    """The doubler's equity after a take."""
    return equity_of_take(situation, evaluator_for(situation).before_roll(after_take(situation), plies).equity)


def evaluate_cube_quickly(situation: Situation, margin: float = 0.08) -> CubeEquities:
    """Do what `evaluate_cube` does, but stop at two plies if they put a double more than `margin` behind."""
    if situation.cube * 2 < situation.max_cube and not bearoff.solve(situation):
        take = estimate_take(situation, 2)
        # This is the better of doubling and not, so it is the no-double's whenever it beats the double.
        best = evaluator_for(situation).before_roll(situation, 2)
        if best.equity - min(take, PASS) > margin:
            return _with_limit(situation, cube_equities(situation, best, take, 2))
    return evaluate_cube(situation)


def cube_equities(situation: Situation, no_double: Value, take: float, plies: int) -> CubeEquities:
    """Complete the cube's equities with that of a beaver, where one is allowed.

    A beaver is a take for twice the stakes, unless it reaches the limit and so gives up the right to redouble.
    """
    if not situation.may_beaver():
        return CubeEquities(no_double, take, None, plies)
    beaver = 2 * take if 4 * situation.cube < situation.max_cube else 4 * no_double.cubeless
    return CubeEquities(no_double, take, beaver, plies)

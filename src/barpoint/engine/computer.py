"""The computer as an opponent. Run each function through `Engine.ask`; the same seed gives the same answer."""

from random import Random

from barpoint.engine.analysis import Answer
from barpoint.engine.errors import Unanalysable
from barpoint.engine.limits import check_situation
from barpoint.engine.search import Candidate, before_roll, evaluate_cube, evaluate_cube_quickly, rank_plays
from barpoint.engine.stakes import equity_of_win
from barpoint.engine.value import PASS
from barpoint.messages import tr
from barpoint.rules.position import BAR, PINNED, Position, Step
from barpoint.rules.scoring import Kind
from barpoint.rules.seats import Seat, other
from barpoint.rules.situation import Situation
from barpoint.rules.variant import Variant

Seed = int | str | bytes

NOISE = {1: 0.28, 2: 0.125, 3: 0.075, 4: 0.026, 5: 0.0}
"""The random error in the computer's judgement at each level, in equity. Tuned with benchmarks/levels.py."""

_PLAYS_CONSIDERED = 10
_WORST_MISTAKE = 0.45
_CUBE_NOISE = 0.6
_ROUNDING = 0.002


def choose_play(situation: Situation, level: int, seed: Seed) -> tuple[Step, ...]:
    """Choose the computer's play at this level, as one step for each die. It is empty if the roll has no move."""
    noise = _noise_at(situation, level)
    if not noise:
        return rank_plays(situation, "wide")[0].play.steps
    ranked = rank_plays(situation)
    if not situation.rules.has_contact(situation.position):
        # Wasted pips in a race look like a fault in the program, not like a weak player.
        return ranked[0].play.steps
    floor = ranked[0].value.equity - min(3 * noise, _WORST_MISTAKE)
    noticed = [each for each in ranked[:_PLAYS_CONSIDERED] if each.value.equity >= floor]
    chance = Random(seed)

    def appeal(candidate: Candidate) -> float:
        return candidate.value.equity + noise * (_novice_bonus(candidate.play.after, situation.rules) + chance.gauss())

    return max(noticed, key=appeal).play.steps


def _novice_bonus(after: Position, rules: Variant) -> float:
    """Score a position as a novice would: blots are frightening, and hitting, pinning and holding points feel good.

    Where one checker closes a point, a novice takes any point, and hurries home while others still have far to go.
    """
    points = after.mover[1:BAR]
    if rules.lone_checker == "closes":
        return 0.2 * sum(map(bool, points)) + 0.3 * sum(points[:6])
    caught = after.opponent[BAR] + after.opponent.count(PINNED)
    return 0.5 * caught + 0.2 * sum(count > 1 for count in points) - 0.4 * points.count(1)


def wants_double(situation: Situation, level: int, seed: Seed) -> bool:
    error = _misjudgement(situation, level, seed)
    if not situation.may_double():
        return False
    cube = evaluate_cube_quickly(situation, margin=0.08 + abs(error))
    if cube.take >= PASS:
        # On a tie, cash: there is no sense in playing out a certain win. Under the Jacoby rule it is never too good.
        return cube.no_double.equity <= PASS + _ROUNDING or not situation.gammons_count()
    if situation.length and situation.score[other(situation.turn)] + situation.cube >= situation.length:
        # Losing this game loses the match anyway, as after the Crawford game, so a double risks nothing.
        return True
    # Even a novice is tempted only when ahead.
    return cube.doubled + (error if cube.no_double.win > 0.5 else 0) > cube.no_double.equity


def answer_double(situation: Situation, level: int, seed: Seed) -> Answer:
    """Choose whether the computer takes, passes or beavers the double that `situation.turn` has offered."""
    error = _misjudgement(situation, level, seed)
    if situation.length and situation.score[situation.turn] + situation.cube >= situation.length:
        return "take"
    cube = evaluate_cube(situation)
    if cube.take + 2 * error > PASS:
        return "pass"
    return "beaver" if cube.beaver is not None and cube.beaver + error < cube.take else "take"


def accepts_give_up(situation: Situation, seat: Seat, kind: Kind) -> bool:
    """Whether the computer, sitting at `seat`, takes a win of this kind rather than play on."""
    check_situation(situation)
    most = situation.rules.possible_losses(Position.of(situation.board, other(seat)))[-1]
    points = situation.points_for(kind)
    if 0 < situation.length <= situation.score[seat] + points or points >= situation.points_for(most):
        return True
    if situation.doubled:
        on_roll = evaluate_cube(situation).doubled
    elif situation.dice:
        on_roll = rank_plays(situation, "narrow")[0].value.equity
    else:
        on_roll = before_roll(situation).equity
    playing_on = on_roll if seat == situation.turn else -on_roll
    return equity_of_win(situation, seat, kind) >= playing_on - _ROUNDING


def _noise_at(situation: Situation, level: int) -> float:
    check_situation(situation)
    if level not in NOISE:
        raise Unanalysable(
            tr("The computer's levels are {lowest} to {highest}.", lowest=min(NOISE), highest=max(NOISE))
        )
    return NOISE[level]


def _misjudgement(situation: Situation, level: int, seed: Seed) -> float:
    """Draw the equity by which the computer misjudges a cube decision.

    It is bounded, so that a clear decision is never got wrong.
    """
    return _noise_at(situation, level) * Random(seed).triangular(-_CUBE_NOISE, _CUBE_NOISE)

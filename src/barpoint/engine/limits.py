"""Checking that a situation is one that the engine can take. bgsage barely checks its input: it answers nonsense with
zeros, or hangs.
"""

from barpoint.engine.errors import Unanalysable
from barpoint.messages import tr
from barpoint.rules.seats import SEATS
from barpoint.rules.situation import MAX_CUBE, Situation

MAX_AWAY = 25
"""The most points that a player may still need, which is where the match equity table ends."""


def check_situation(situation: Situation) -> None:
    if flaw := _flaw_in_play(situation) or _flaw_in_score(situation):
        raise Unanalysable(tr("This position cannot be analysed: {flaw}.", flaw=flaw))


def _flaw_in_play(situation: Situation) -> str | None:
    if flaw := situation.rules.flaw(situation.position):
        return flaw
    if situation.rules.is_over(situation.position):
        return tr("the game is over")
    if situation.dice and not all(1 <= die <= 6 for die in situation.dice):
        return tr("a die shows 1 to 6")
    if situation.dice and situation.doubled:
        return tr("the dice are not thrown while a double awaits its answer")
    if not 1 <= situation.cube <= MAX_CUBE or situation.cube.bit_count() != 1:
        return tr("the cube shows 1, 2, 4 and so on up to {most}", most=MAX_CUBE)
    if situation.max_points and not _fits_a_table(situation, situation.max_points):
        return tr("no table has that limit with this cube and score")
    return None


def _fits_a_table(situation: Situation, max_points: float) -> bool:
    is_owned = situation.cube == 1 or situation.owner is not None
    return is_owned and not situation.length and situation.max_cube / 2 < max_points <= situation.max_cube


def _flaw_in_score(situation: Situation) -> str | None:
    if not situation.length:
        return None
    scores = [situation.score[seat] for seat in SEATS]
    if situation.length < 0 or min(scores) < 0:
        return tr("a score or match length is negative")
    if max(scores) >= situation.length:
        return tr("the match is already won at this score")
    if situation.length - min(scores) > MAX_AWAY:
        return tr("the engine knows match scores only up to {most} points away", most=MAX_AWAY)
    return None

"""Playing on from a position, against the computer."""

from msgspec.structs import replace

from barpoint.errors import Invalid
from barpoint.messages import tr
from barpoint.rules.dice import ALL_ROLLS
from barpoint.rules.plays import can_move
from barpoint.rules.seats import Pair, Seat, other
from barpoint.rules.situation import Situation

LONGEST_MATCH = 25


def start_from(situation: Situation, on_roll: Seat) -> Situation:
    """Prepare a position for a table to start from, or refuse one that cannot be played.

    The colours are swapped if that is needed to put `on_roll` on roll.
    """
    if flaw := _flaw(situation):
        detail = tr("You cannot play on from this position: {flaw}.", flaw=flaw)
        raise Invalid("unplayable_position", detail, field="position")
    if situation.turn != on_roll:
        situation = replace(
            situation,
            board=situation.position.board(on_roll),
            turn=on_roll,
            owner=other(situation.owner) if situation.owner else None,
            score=Pair(situation.score.orange, situation.score.white),
        )
    return replace(
        situation,
        score=situation.score if situation.length else Pair(0, 0),
        max_cube=max(situation.max_cube, situation.cube),
    )


def _flaw(situation: Situation) -> str | None:
    position = situation.position
    if situation.rules.is_over(position):
        return tr("the game is over")
    if not any(can_move(side, roll, situation.rules) for side in (position, position.flipped()) for roll in ALL_ROLLS):
        return tr("neither side can ever move")
    if situation.length > LONGEST_MATCH:
        return tr("a match here is to {most} points at most", most=LONGEST_MATCH)
    if situation.crawford and situation.cube > 1:
        return tr("the cube is never turned in the Crawford game")
    if situation.doubled and situation.why_no_double() not in (None, "dead_cube"):
        return tr("it shows a double by a side that may not double")
    return None

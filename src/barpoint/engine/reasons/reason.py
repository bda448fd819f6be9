"""What a reason holds, and what gammons are worth to it."""

from msgspec import Struct

from barpoint.rules.seats import Seat
from barpoint.rules.situation import Situation


class Reason(Struct, frozen=True, kw_only=True):
    """Why a play or a cube choice is a mistake, said to the player who made it."""

    fact: str | None
    """Names the fact that explains the mistake; None if only the chances do. More names may come."""
    text: str
    clue: str
    """The text without the best play's notation, for a player who will try again."""


def gammon_gains(situation: Situation, winner: Seat, cube: int) -> bool:
    """Whether a gammon would give `winner` more than a plain win, with the cube at this value."""
    if situation.length:
        return situation.score[winner] + cube < situation.length
    return situation.paid_for("gammon", cube) > situation.paid_for("normal", cube)

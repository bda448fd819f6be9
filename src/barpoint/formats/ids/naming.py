"""The one ID by which a position of any game is stored and linked to."""

from barpoint.formats.ids.text import position_text
from barpoint.formats.ids.xg import xgid
from barpoint.rules.situation import Situation


def id_of(situation: Situation) -> str:
    """Return a situation's XGID or, in a game that has none, its text."""
    return xgid(situation) if "xgid" in situation.rules.features else position_text(situation)

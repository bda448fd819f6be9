"""Reading the position that a caller sent, and naming one in a reply."""

from barpoint.errors import Invalid
from barpoint.formats.errors import BadId
from barpoint.formats.ids import parse_id, position_text, xgid
from barpoint.rules.situation import Situation


def id_of(situation: Situation) -> str:
    """Return a situation's XGID or, in a game that has none, its text."""
    return xgid(situation) if "xgid" in situation.rules.features else position_text(situation)


def situation_from(text: str, field: str = "id") -> Situation:
    try:
        return parse_id(text)
    except BadId as error:
        raise Invalid("bad_id", error.detail, field=field) from None

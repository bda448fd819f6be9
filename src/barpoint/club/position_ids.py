"""Reading the position that a caller sent."""

from barpoint.errors import Invalid
from barpoint.formats.errors import BadId
from barpoint.formats.ids import parse_id
from barpoint.rules.situation import Situation


def situation_from(text: str, field: str = "id") -> Situation:
    try:
        return parse_id(text)
    except BadId as error:
        raise Invalid("bad_id", error.detail, field=field) from None

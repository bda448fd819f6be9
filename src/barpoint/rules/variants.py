"""The variants of backgammon that a table can play. A `Variant` holds all that sets one apart from the others."""

from typing import Literal, NamedTuple

from barpoint.messages import Phrase, tr
from barpoint.rules.position import OPENING_BOARD, Board, side_of
from barpoint.rules.seats import Pair

VariantName = Literal["standard", "nackgammon"]


class Variant(NamedTuple):
    name: VariantName
    title: Phrase
    start: Board


_NACKGAMMON_SIDE = side_of({24: 2, 23: 2, 13: 4, 8: 3, 6: 4})

STANDARD = Variant("standard", tr("Standard"), OPENING_BOARD)
NACKGAMMON = Variant("nackgammon", tr("Nackgammon"), Pair(_NACKGAMMON_SIDE, _NACKGAMMON_SIDE))
VARIANTS = {variant.name: variant for variant in (STANDARD, NACKGAMMON)}


def variant_starting(board: Board) -> Variant | None:
    """The variant whose starting position this is, if any."""
    return next((variant for variant in VARIANTS.values() if variant.start == board), None)

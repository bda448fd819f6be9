"""Backgammon, from the usual start and from Nackgammon's."""

from msgspec.structs import replace

from barpoint.messages import tr, trc
from barpoint.rules.position import OPENING_BOARD, both_sides
from barpoint.rules.variant import Variant

STANDARD = Variant(
    name="standard",
    game="standard",
    title=trc("the game", "Backgammon"),
    start=OPENING_BOARD,
    pool="backgammon",
    features=frozenset({"xgid", "match_file"}),
)
NACKGAMMON = replace(
    STANDARD, name="nackgammon", title=tr("Nackgammon"), start=both_sides({24: 2, 23: 2, 13: 4, 8: 3, 6: 4})
)

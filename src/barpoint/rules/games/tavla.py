"""Tavla, also called Portes and takhteh: backgammon with no cube and no triple win."""

from barpoint.messages import tr
from barpoint.rules.position import OPENING_BOARD
from barpoint.rules.variant import Variant

TAVLA = Variant(
    name="tavla",
    game="tavla",
    title=tr("Tavla"),
    start=OPENING_BOARD,
    pool="tavli",
    kinds=("normal", "gammon"),
    throws_afresh=True,
    winner_starts=True,
    cube="none",
)

"""Hypergammon: backgammon with three checkers a side."""

from barpoint.messages import tr
from barpoint.rules.position import both_sides
from barpoint.rules.variant import Variant

HYPERGAMMON = Variant(
    name="hypergammon",
    game="hypergammon",
    title=tr("Hypergammon"),
    start=both_sides({24: 1, 23: 1, 22: 1}),
    pool="hypergammon",
)

"""The nodes of the step graph."""

from functools import partial

from msgspec import Struct

from barpoint.rules.position import OFF
from barpoint.rules.steps import ON_BAR, OUTSIDE_HOME, mask_decoder
from barpoint.rules.variant import Reason

Edge = tuple[int, int, int, int | None]
"""One step: from, to, the die used, and the next node's index, or None when the play is then complete."""
Forbidden = tuple[int, int, Reason]
"""A step that may not be made: from, to, and the rule that forbids it."""


class Node(Struct, frozen=True, gc=False, omit_defaults=True):
    """A stage of a turn: the steps that lead on to a legal play, and the rules that forbid other steps."""

    steps: tuple[Edge, ...]
    why: tuple[Reason, ...]
    hits: tuple[int, ...] = ()
    """The points on which one of these steps hits."""
    blocked: tuple[int, ...] = ()
    """In the first node only: the points that are closed to the mover throughout the turn."""
    pins: tuple[int, ...] = ()
    """The points on which one of these steps pins a checker."""
    releases: tuple[int, ...] = ()
    """The points from which one of these steps frees a pinned checker."""
    pinned: tuple[int, ...] = ()
    """In the first node only: the points on which the mover's checker is pinned throughout the turn."""
    forbidden: tuple[Forbidden, ...] = ()
    """In a game whose steps are not backgammon's: each step to an open point that a rule forbids, with the rule."""


def reasons(own: int) -> tuple[Reason, ...]:
    """Return the rules that restrict a side whose checkers stand on the points in the mask `own`."""
    if own >= ON_BAR:
        return ("enter_first", "not_all_home")
    return ("not_all_home",) if own >= OUTSIDE_HOME else ()


def _last_edge(die: int, source: int) -> Edge:
    return source, max(source - die, OFF), die, None


LAST_EDGES = {die: mask_decoder(partial(_last_edge, die)) for die in range(1, 7)}
"""For each die, a function from a mask of points to the steps from them that complete a play."""

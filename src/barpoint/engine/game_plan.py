"""Naming a player's game plan from the board, in the five words that bgsage uses for backgammon."""

from barpoint.engine.value import PositionType
from barpoint.rules import facts
from barpoint.rules.position import BAR, PINNED, Position
from barpoint.rules.variant import Variant

_PRIME = 4
_ATTACKING_BOARD = 2


def game_plan(position: Position, variant: Variant) -> PositionType:
    """Return the mover's plan. "anchoring" is for a side that is held back, and waits for its chance."""
    if not variant.has_contact(position):
        return "purerace"
    mover, opponent = position
    if variant.lone_checker == "pinned":
        pins, pinned = opponent.count(PINNED), mover.count(PINNED)
        if pins or pinned:
            return "attacking" if pins >= pinned else "anchoring"
    elif variant.has_bar:
        targets = any(position.hits(point) for point in facts.HOME) and not facts.anchor(opponent)
        if opponent[BAR] or (targets and facts.home_points(mover) >= _ATTACKING_BOARD):
            return "attacking"
    wall, opposing_wall = facts.prime(position, variant), facts.prime(position.flipped(), variant)
    if wall >= max(_PRIME, opposing_wall):
        return "priming"
    waits = variant.has_bar and facts.race_lead(position) < 0 and facts.anchor(mover)
    return "anchoring" if waits or opposing_wall >= _PRIME else "racing"

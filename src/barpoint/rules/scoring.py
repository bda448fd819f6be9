"""What a game is worth, however it ends."""

from typing import Literal, NamedTuple

from barpoint.rules.position import BAR, OFF, Position, Side, pips
from barpoint.rules.steps import occupied

Kind = Literal["normal", "gammon", "backgammon"]
KINDS: tuple[Kind, ...] = ("normal", "gammon", "backgammon")
POINTS: dict[Kind, int] = {"normal": 1, "gammon": 2, "backgammon": 3}

_HOME_EDGE = 6
_WINNERS_HOME_EDGE = 18


class Ending(NamedTuple):
    """How a game ended on the board."""

    winner: Literal["mover", "opponent"] | None
    """None for a drawn game, which scores nothing."""
    kind: Kind
    how: Literal["bear_off", "mother", "deadlock"]


def has_won(side: Side) -> bool:
    """Whether a side has borne off every checker."""
    return side[OFF] > 0 and not any(side[1:])


def _pips_to_reach(side: Side, edge: int) -> int:
    """Return the pips that a side needs to bring every checker to point `edge` or lower."""
    return sum((point - edge) * side[point] for point in range(edge + 1, BAR + 1))


def points_lost(loser: Side) -> int:
    """Return 1 for a normal game, 2 for a gammon and 3 for a backgammon, once the winner has borne off."""
    if loser[OFF]:
        return 1
    return 3 if occupied(loser) >> _WINNERS_HOME_EDGE + 1 else 2


def kind_of_loss(loser: Side) -> Kind:
    return KINDS[points_lost(loser) - 1]


def kind_of_forfeit(winner: Side, loser: Side) -> Kind:
    """Score a forfeit by how the race stands, so that nobody escapes a gammon by walking away."""
    if loser[OFF]:
        return "normal"
    race = pips(winner)
    if _pips_to_reach(loser, _WINNERS_HOME_EDGE) >= race:
        return "backgammon"
    return "gammon" if winner[OFF] or _pips_to_reach(loser, _HOME_EDGE) >= race else "normal"


def possible_losses(position: Position) -> tuple[Kind, ...]:
    """The results by which the mover could still lose, lowest first."""
    if position.mover[OFF]:
        return KINDS[:1]
    if position.has_contact() or _pips_to_reach(position.mover, _WINNERS_HOME_EDGE):
        return KINDS
    return KINDS[:2]

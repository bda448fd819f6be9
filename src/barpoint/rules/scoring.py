"""What a game is worth, however it ends."""

from typing import Literal

from barpoint.rules.position import BAR, CHECKERS, OFF, Position, Side, pips

Kind = Literal["normal", "gammon", "backgammon"]
KINDS: tuple[Kind, ...] = ("normal", "gammon", "backgammon")
POINTS: dict[Kind, int] = {"normal": 1, "gammon": 2, "backgammon": 3}

_HOME_EDGE = 6
_WINNERS_HOME_EDGE = 18


def has_won(side: Side) -> bool:
    return side[OFF] == CHECKERS


def _pips_to_reach(side: Side, edge: int) -> int:
    return sum((point - edge) * side[point] for point in range(edge + 1, BAR + 1))


def kind_of_loss(loser: Side) -> Kind:
    """The result when the other side has borne off."""
    if loser[OFF]:
        return "normal"
    return "backgammon" if _pips_to_reach(loser, _WINNERS_HOME_EDGE) else "gammon"


def kind_of_forfeit(winner: Side, loser: Side) -> Kind:
    """A forfeit is scored as the race stands, so that walking away from a looming gammon does not pay."""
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

"""Recognising the positions of slow games in progress, so that their players cannot ask the engine about them."""

from collections.abc import Iterable

from barpoint.rules.dice import ALL_ROLLS
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import BAR, OFF, Board, Position, pips
from barpoint.table.cube import situation_at
from barpoint.table.state import Table

_LONGEST_PLAY = 24


def present_boards(tables: Iterable[Table]) -> set[Board]:
    """Return the tables' current boards, each also with its colours swapped."""
    positions = (situation_at(table).position for table in tables)
    return {board for position in positions for board in (position.board("white"), position.board("orange"))}


def is_in_play(tables: Iterable[Table], board: Board) -> bool:
    """Whether a board is one of the tables' positions, or one legal play away from it.

    Before the dice are thrown, any roll counts.
    """
    asked = (Position.of(board, "white"), Position.of(board, "orange"))
    for present, dice, rules in {(each.position, each.dice, each.rules) for each in map(situation_at, tables)}:
        if present in asked:
            return True
        # Rule out most tables cheaply, since listing the plays of a hundred would take seconds.
        near = [position for position in asked if _might_follow(present, position)]
        rolls = (dice,) if dice else ALL_ROLLS
        if near and any(play.after in near for roll in rolls for play in legal_plays(present, roll, rules)):
            return True
    return False


def _might_follow(before: Position, after: Position) -> bool:
    """Whether one play could lead from `before` to `after`, by a quick test that may say yes wrongly."""
    only_hit = all(abs(after.opponent[point]) <= abs(before.opponent[point]) for point in range(OFF, BAR))
    return only_hit and 0 < pips(before.mover) - pips(after.mover) <= _LONGEST_PLAY

"""Where the checkers stand."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from barpoint.messages import tr
from barpoint.rules.seats import Pair, Seat

OFF = 0
BAR = 25
HEAD = 24
"""The point on which a side's path begins."""
CHECKERS = 15
PINNED = -1
"""The count that stands for one pinned checker. A pinned checker is always its side's only one on the point."""

Side = tuple[int, ...]
"""One side's checkers: 26 counts, for off, its own points 1 to 24, and the bar. A count may be PINNED."""

Board = Pair[Side]
Step = tuple[int, int]
"""One checker moved by one die: from and to, in the mover's point numbers."""


def side_of(points: Mapping[int, int], checkers: int = CHECKERS) -> Side:
    """Build a side from the counts on its points and bar. The other checkers are off."""
    placed = [points.get(point, 0) for point in range(1, BAR + 1)]
    return (checkers - sum(map(abs, placed)), *placed)


def both_sides(points: Mapping[int, int]) -> Board:
    """Build a starting board, on which each side has these checkers and no others."""
    side = side_of(points, sum(points.values()))
    return Pair(side, side)


def counts(side: Side) -> Side:
    """Return a side with each pinned checker counted as an ordinary one."""
    return tuple(map(abs, side)) if PINNED in side else side


def pinned_points(side: Side) -> tuple[int, ...]:
    return tuple(point for point, count in enumerate(side) if count == PINNED) if PINNED in side else ()


def pips(side: Side) -> int:
    """Return a side's pip count.

    >>> pips(OPENING.mover)
    167
    """
    return sum(point * count for point, count in enumerate(counts(side)))


def rearmost(side: Side) -> int:
    """The point of the checker farthest from home; OFF when all are off."""
    return max(len(bytes(side).rstrip(b"\0")) - 1, OFF)


class Position(NamedTuple):
    """Both sides from the mover's view, each in its own point numbers.

    `hits`, `after`, `has_contact` and `flaw` are backgammon's, where the mover's point p is the opponent's 25 − p. Code
    that serves every game calls the `Variant`'s methods of the same names.
    """

    mover: Side
    opponent: Side

    @classmethod
    def of(cls, board: Board, seat: Seat) -> "Position":
        """Return the board as `seat` sees it when on roll."""
        return cls(board.white, board.orange) if seat == "white" else cls(board.orange, board.white)

    def board(self, seat: Seat) -> Board:
        """Convert to a board by colour, with `seat` as the mover."""
        return Pair(self.mover, self.opponent) if seat == "white" else Pair(self.opponent, self.mover)

    def flipped(self) -> "Position":
        return Position(self.opponent, self.mover)

    def hits(self, point: int) -> bool:
        """Whether landing on the mover's `point` hits a blot."""
        return OFF < point < BAR and self.opponent[BAR - point] == 1

    def after(self, steps: Iterable[Step]) -> "Position":
        """The position once the steps are made, still from the mover's view. Legality is not checked."""
        mover, opponent = list(self.mover), list(self.opponent)
        for source, target in steps:
            mover[source] -= 1
            mover[target] += 1
            if OFF < target < BAR and opponent[BAR - target] == 1:
                opponent[BAR - target] = 0
                opponent[BAR] += 1
        return Position(tuple(mover), tuple(opponent))

    def has_contact(self) -> bool:
        return rearmost(self.mover) + rearmost(self.opponent) > BAR

    def flaw(self) -> str | None:
        """Return why the position is impossible on a real board, or None if it is possible."""
        for side in self:
            if len(side) != BAR + 1 or min(side) < 0 or sum(side) != CHECKERS:
                return tr("a side has more than {most} checkers", most=CHECKERS)
        if any(self.mover[point] and self.opponent[BAR - point] for point in range(1, BAR)):
            return tr("both sides stand on one point")
        return None


_START = side_of({24: 2, 13: 5, 8: 3, 6: 5})
OPENING = Position(_START, _START)
OPENING_BOARD = OPENING.board("white")

"""Exact equities for short bear-offs, and for other races with few checkers left.

A search estimates the cube's worth with Janowski's formula, which is wrong by up to 0.1 in a game's last few rolls.
"""

from collections import deque
from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from barpoint.engine.evaluator import evaluator_for
from barpoint.engine.stakes import Stakes, cube_of, cubes_from, stakes_with
from barpoint.engine.value import Value, average_roll
from barpoint.rules.dice import Dice
from barpoint.rules.position import BAR, Board, Position, Side, side_of
from barpoint.rules.scoring import KINDS
from barpoint.rules.seats import SEATS, Pair, other
from barpoint.rules.situation import Situation

_MOST_POSITIONS = 1000
"""The most positions of one side that are solved. Six checkers anywhere at home have 924."""
_MOST_EQUITIES = 3_500_000
"""The largest table: one side's positions × the other's × the cubes that can follow. It bounds time and memory."""
_TABLES_KEPT = 3


class Bearoff:
    """A race that is solved exactly. It gives the equity of any later situation of the same game."""

    def __init__(self, starts: Pair[Sequence[Side]], cubes: Sequence[Situation]) -> None:
        from barpoint.engine.race_table import RaceTable

        self._cubes = cubes
        just_to_win = Stakes(dict.fromkeys(KINDS, 1), None)
        self._table = RaceTable(starts, [*stakes_with(cubes), Pair(just_to_win, just_to_win)])

    def holds(self, starts: Pair[Sequence[Side]], cube: Situation) -> bool:
        """Whether the table covers all of these sides with this cube."""
        return cube in self._cubes and all(self._table.holds(seat, side) for seat in SEATS for side in starts[seat])

    def reaches(self, situation: Situation) -> bool:
        """Whether the table covers this situation."""
        return self.holds(Pair(*([situation.board[seat]] for seat in SEATS)), cube_of(situation))

    def before_roll(self, situation: Situation) -> Value:
        """Return the value for the player on roll, who may still double."""
        equity = self._table.equity(situation.board, situation.turn, self._cubes.index(cube_of(situation)))
        win = (1 + self._table.equity(situation.board, situation.turn, -1)) / 2
        return evaluator_for(situation).before_roll(situation, 1)._replace(equity=equity, win=win)

    def after_play(self, situation: Situation, after: Position) -> Value:
        return self.before_roll(situation.after_play(after)).flipped()

    def without_double(self, situation: Situation) -> Value:
        return self.before_roll(situation)._replace(equity=average_roll(self.roll_equities(situation)))

    def roll_equities(self, situation: Situation) -> dict[Dice, float]:
        """The equity of each roll's best play."""
        board, seat, cube = situation.board, situation.turn, self._cubes.index(cube_of(situation))
        return {
            dice: -min(self._table.equity(board.put(seat, side), other(seat), cube) for side in sides)
            for dice, sides in self._table.plays(seat, board[seat]).items()
        }


# A review or a game asks about one race many times over.
_solved: deque[Bearoff] = deque(maxlen=_TABLES_KEPT)


def solve(situation: Situation, afters: Sequence[Position] = ()) -> Bearoff | None:
    """Solve the situation's race exactly, or return None if there is contact or the race is too long.

    With `afters`, solve those positions that its roll can leave instead: all or none, since an exact equity cannot be
    compared with an estimate.
    """
    boards: list[Board] = [position.board(situation.turn) for position in afters or [situation.position]]
    if any(situation.rules.has_contact(Position.of(board, "white")) for board in boards):
        return None
    starts: Pair[Sequence[Side]] = Pair(*([board[seat] for board in boards] for seat in SEATS))
    white, orange = (count_positions(starts[seat]) for seat in SEATS)
    cubes = cubes_from(situation)
    if max(white, orange) > _MOST_POSITIONS or white * orange * (len(cubes) + 1) > _MOST_EQUITIES:
        return None
    if known := next((each for each in _solved if each.holds(starts, cubes[0])), None):
        return known
    _solved.append(Bearoff(starts, cubes))
    return _solved[-1]


def solve_ending(situation: Situation) -> Bearoff:
    """Solve every bear-off with this cube and score, up to as many checkers a side as the limits allow."""
    checkers = situation.rules.checkers
    sides = (side_of({6: left}, checkers) for left in range(min(6, checkers), 0, -1))
    return next(filter(None, (solve(replace(situation, board=Pair(side, side))) for side in sides)))


def count_positions(sides: Sequence[Side]) -> int:
    """How many positions can follow from these, at most.

    >>> from barpoint.rules.position import side_of
    >>> [count_positions([side_of(points)]) for points in ({4: 6}, {6: 4}, {6: 6})]
    [210, 210, 924]
    """
    checkers = ([point for point in range(BAR, -1, -1) for _ in range(side[point])] for side in sides)
    # Place the checkers from the rearmost on. `ways[p]` counts the placings so far whose last checker is on point p.
    ways = [0] * BAR + [1]
    for points in zip(*checkers, strict=True):
        ways = list(accumulate(reversed(ways)))[::-1][: max(points) + 1]
    return sum(ways)

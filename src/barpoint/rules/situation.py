"""A position with its cube, score and rules: what a position ID holds, and what the engine is asked about."""

import math
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from barpoint.rules.dice import Dice
from barpoint.rules.position import OPENING_BOARD, Board, Position
from barpoint.rules.scoring import POINTS, Kind
from barpoint.rules.seats import Pair, Seat, other
from barpoint.rules.variants import VARIANTS, GameName, Variant

MAX_CUBE = 4096
"""The largest cube that other programs read."""

WhyNoDouble = Literal["no_cube", "crawford", "opponents_cube", "cube_limit", "dead_cube"]
"""The reasons why a player may not double. A cube is dead when its value already wins that player the match."""


class Situation(Struct, frozen=True, kw_only=True):
    """All that a decision depends on: the checkers, who is on roll, the dice, the cube, the score and the rules."""

    board: Board = OPENING_BOARD
    turn: Seat = "white"
    """Who is on roll. While a double is pending, the doubler."""
    dice: Dice | None = None
    doubled: bool = False
    """Whether a double awaits its answer. `cube` is then still the value before the double."""
    cube: int = 1
    owner: Seat | None = None
    max_cube: int = MAX_CUBE
    """The value at which the cube can no longer be turned; 1 means play without a cube."""
    length: int = 0
    """The match length; 0 in money play."""
    score: Pair[int] = Pair(0, 0)
    crawford: bool = False
    jacoby: bool = False
    beavers: bool = False
    max_points: float | None = None
    """The most that a game can pay at a table with a limit, in wagers.

    `max_cube` is then the first cube value that reaches it. Position IDs do not hold it.
    """
    variant: GameName = "standard"

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def position(self) -> Position:
        """The checkers as the player on roll sees them."""
        return Position.of(self.board, self.turn)

    def after_play(self, after: Position) -> "Situation":
        """Return the situation once a play has left the position `after`, with the opponent about to roll."""
        return replace(self, board=after.board(self.turn), turn=other(self.turn), dice=None)

    def may_double(self) -> bool:
        """Whether the player on roll has the right to double before throwing."""
        return self.why_no_double() is None

    def may_beaver(self) -> bool:
        """Whether a double from this cube, pending or not, could be answered with a beaver."""
        return self.beavers and not self.length and 2 * self.cube < self.max_cube

    def gammons_count(self) -> bool:
        """Whether a gammon scores extra. Under the Jacoby rule it does not in money play, until the cube is turned."""
        return not self.jacoby or bool(self.length) or self.owner is not None or self.max_cube == 1

    def points_for(self, kind: Kind) -> int:
        """What a win of this kind is worth now."""
        return self.cube * (POINTS[kind] if self.gammons_count() else 1)

    def paid_for(self, kind: Kind, cube: int) -> float:
        """Return the wagers that a win of this kind pays with this cube, up to the limit, if gammons count."""
        return min(cube * POINTS[kind], self.max_points or math.inf)

    def payment_is_cut(self) -> bool:
        """Whether the table's limit is less than the highest win would pay with the present cube."""
        return self.max_points is not None and self.cube * POINTS[self.rules.kinds[-1]] > self.max_points

    def why_no_double(self) -> WhyNoDouble | None:
        if self.max_cube == 1 or self.length == 1:
            return "no_cube"
        if self.crawford:
            return "crawford"
        if self.owner not in (None, self.turn):
            return "opponents_cube"
        if self.cube >= self.max_cube:
            return "cube_limit"
        return "dead_cube" if 0 < self.length <= self.score[self.turn] + self.cube else None

"""What stands on a free board. Stored as JSON: add fields only with defaults, and rename none."""

from msgspec import Struct
from msgspec.structs import replace

from barpoint.rules.position import Position
from barpoint.rules.scoring import Kind, has_won
from barpoint.rules.seats import SEATS, Seat
from barpoint.rules.situation import MAX_CUBE, Situation
from barpoint.rules.variants import Variant

Faces = tuple[int | None, int | None]
"""What each die shows; None until it is thrown."""

Win = tuple[Seat, Kind]


class Layout(Struct, frozen=True):
    """The checkers, cube, score and dice on a free board: all that Undo restores.

    The dice are kept apart from `situation`, because they can be thrown one at a time.
    """

    situation: Situation = Situation()
    faces: Faces = (None, None)
    earlier_win: Win | None = None
    """A win already reached. It stands, whatever the loser moves afterwards, until the winner puts a checker back."""

    @classmethod
    def of(cls, situation: Situation) -> "Layout":
        return cls(replace(situation, dice=None), situation.dice or (None, None))

    def with_dice(self) -> Situation:
        """Return the situation, with the dice if both have been thrown."""
        first, second = self.faces
        return replace(self.situation, dice=(first, second) if first and second else None)

    def win(self) -> Win | None:
        """Return who has won and how, or None if nobody has."""
        board = self.situation.board
        if self.earlier_win and has_won(board[self.earlier_win[0]]):
            return self.earlier_win
        winners = [seat for seat in SEATS if has_won(board[seat])]
        ending = self.situation.rules.ending(Position.of(board, winners[0])) if len(winners) == 1 else None
        return (winners[0], ending.kind) if ending else None


def start_of(rules: Variant) -> Situation:
    """Return a game's starting position, with the cube in use if the game usually has it."""
    return Situation(board=rules.start, variant=rules.game, max_cube=MAX_CUBE if rules.cube == "on" else 1)

"""What stands on a free board. Stored as JSON: add fields only with defaults, and rename none."""

from msgspec import Struct
from msgspec.structs import replace

from barpoint.rules.scoring import Kind, has_won, kind_of_loss
from barpoint.rules.seats import SEATS, Seat, other
from barpoint.rules.situation import Situation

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
        return (winners[0], kind_of_loss(board[other(winners[0])])) if len(winners) == 1 else None

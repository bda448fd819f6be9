"""What Undo needs to take one change back. A hundred are stored with every move, so each holds only what differs."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from msgspec import Struct, convert, to_builtins

from barpoint.freeboard.layout import Faces, Layout, Win
from barpoint.rules.situation import Situation


class Reversal(Struct, frozen=True, array_like=True, omit_defaults=True):
    """The difference that turns a layout back into the one before it.

    Stored as a JSON array: add fields only at the end.
    """

    faces: Faces
    checkers: dict[int, int] = {}
    """The earlier count of each place whose count changed. White's places are numbered first, then orange's."""
    earlier_win: Win | None = None
    settings: dict[str, Any] = {}
    """The earlier value, as JSON, of each of the situation's other fields that changed."""

    @classmethod
    def between(cls, earlier: Layout, later: Layout) -> "Reversal":
        places = enumerate(zip(_checkers(earlier), _checkers(later), strict=True))
        old, new = to_builtins(earlier.situation), to_builtins(later.situation)
        return cls(
            faces=earlier.faces,
            checkers={place: was for place, (was, now) in places if was != now},
            earlier_win=earlier.earlier_win,
            settings={name: was for name, was in old.items() if name != "board" and was != new[name]},
        )

    def applied_to(self, later: Layout) -> Layout:
        """Return the layout from before the change."""
        checkers = [self.checkers.get(place, now) for place, now in enumerate(_checkers(later))]
        side = len(checkers) // 2
        board = {"white": checkers[:side], "orange": checkers[side:]}
        fields = to_builtins(later.situation) | self.settings | {"board": board}
        return Layout(convert(fields, Situation), self.faces, self.earlier_win)


def reversals_of(layouts: Sequence[Layout]) -> tuple[Reversal, ...]:
    return tuple(Reversal.between(*pair) for pair in pairwise(layouts))


def _checkers(layout: Layout) -> tuple[int, ...]:
    return (*layout.situation.board.white, *layout.situation.board.orange)

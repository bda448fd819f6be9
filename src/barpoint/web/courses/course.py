"""What a course is made of. The learner is always white, and every answer is written down, so none needs the engine."""

from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct

from barpoint.messages import Phrase
from barpoint.rules.dice import Dice
from barpoint.rules.position import Position, Step, side_of
from barpoint.rules.seats import Pair
from barpoint.rules.situation import Situation
from barpoint.rules.variant import GameName, VariantName
from barpoint.rules.variants import VARIANTS

Points = Mapping[int, int]
"""One side's checkers, by its own point numbers. The rest are off."""


class Problem(Struct, frozen=True, kw_only=True):
    """A position to solve. `right` and `wrong` are what the page says to an answer."""

    situation: Situation
    task: Phrase
    right: Phrase
    wrong: Phrase


class PlayProblem(Problem, frozen=True, kw_only=True):
    """A roll to play on the board."""

    answer: tuple[Step, ...]
    accepts: Callable[[Position], bool] | None = None
    """Whether a play that leaves this position is right too."""


class CountProblem(Problem, frozen=True, kw_only=True):
    """A number to choose: the opponent's rolls that hit, or the learner's pip count."""

    counted: Literal["shots", "pips"]
    choices: tuple[int, ...]
    answer: int


class CubeProblem(Problem, frozen=True, kw_only=True):
    """A cube action to choose."""

    answer: Literal["double", "no_double", "take", "pass"]


class Lesson(Struct, frozen=True, kw_only=True):
    name: str
    """Names the lesson in addresses, as in `/learn#move-lesson`."""
    title: Phrase
    teaching: tuple[Phrase, ...]
    problems: tuple[Problem, ...]
    arrows: bool = False
    """Whether the board shows each side's way round."""


class Start(Struct, frozen=True):
    """A button at the end of a course, and the terms of the table that it opens."""

    label: Phrase
    icon: str
    table: Mapping[str, int | str | bool]


class Course(Struct, frozen=True, kw_only=True):
    path: str
    title: Phrase
    lead: Phrase
    """Its `{swatch}` and `{name}` are filled with the learner's colour."""
    lessons: tuple[Lesson, ...]
    farewell: Phrase
    starts: tuple[Start, ...]
    variant: VariantName = "standard"
    sequel: "Course | None" = None
    advises: bool = False
    """Whether it teaches good play and not only the rules. It is then closed whenever analysis is."""


def to_play(own: Points, opponent: Points, dice: Dice | None = None, game: GameName = "standard") -> Situation:
    """Set up a position with no cube."""
    checkers = VARIANTS[game].checkers
    board = Pair(side_of(own, checkers), side_of(opponent, checkers))
    return Situation(board=board, dice=dice, max_cube=1, variant=game)


def to_double(own: Points, opponent: Points) -> Situation:
    """Set up a money game in which the learner may double."""
    return Situation(board=Pair(side_of(own), side_of(opponent)))


def to_answer(own: Points, opponent: Points) -> Situation:
    """Set up a money game in which the opponent has doubled."""
    return Situation(board=Pair(side_of(own), side_of(opponent)), turn="orange", doubled=True)


START: Points = {24: 2, 13: 5, 8: 3, 6: 5}

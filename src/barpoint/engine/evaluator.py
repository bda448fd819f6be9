"""The one interface to a neural net and its search, and which of the two evaluators serves a game."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, Protocol

from barpoint.engine import sage
from barpoint.engine.value import EngineName, MoveFilter, PositionType, Trials, Value
from barpoint.rules.dice import Dice
from barpoint.rules.position import Position
from barpoint.rules.situation import Situation
from barpoint.rules.variant import GameName

Search = Literal["narrow", "wide"]
"""How many plays are searched deeply: enough to judge the one that was made, or to find and list the best."""


class Evaluator(Protocol):
    """What the engine asks of `sage` and of `own.evaluator`. Values are for the player on roll."""

    RACE_ERROR: float
    """By how much it may misjudge the gap between two plays in a race."""

    def before_roll(self, situation: Situation, plies: int) -> Value:
        """Return the value of a situation in which the player may still double. The game may be over."""

    def after_plays(self, situation: Situation, afters: Sequence[Position], plies: int) -> list[Value]:
        """Return the value of each position that a play leaves."""

    def best_plays(self, situation: Situation, rolls: Sequence[Dice]) -> list[tuple[Position, Value]]:
        """Return the position after each roll's best play at 1 ply, and its value."""

    def cube_values(self, situation: Situation, plies: int) -> tuple[Value, float]:
        """Return the value of not doubling, and the equity of a double that is taken."""

    def move_filters(self, situation: Situation, search: Search) -> Sequence[MoveFilter]:
        """Return which plays it can afford to search at 2 plies, and then at 3."""

    def position_type(self, situation: Situation) -> PositionType:
        """Return the game plan of the player on roll."""

    def play_out(self, situation: Situation, trials: int, seed: int) -> Trials | None:
        """Play games out as `trials.play_out` does, if it has a quicker way for this situation."""


_backgammon_engine: EngineName = "bgsage" if sage.is_installed() else "own"


def use_for_backgammon(engine: EngineName) -> None:
    """Choose backgammon's engine in this process."""
    global _backgammon_engine
    _backgammon_engine = engine


def run_with(engine: EngineName, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
    """Call a function with this engine for backgammon. Every question to a worker comes this way."""
    use_for_backgammon(engine)
    return function(*args)


def engine_for(game: GameName, for_backgammon: EngineName | None = None) -> EngineName:
    """Return the engine that judges a game, where backgammon's is the one given, or else this process's."""
    return for_backgammon or _backgammon_engine if game == "standard" else "own"


def evaluator_for(situation: Situation) -> Evaluator:
    if engine_for(situation.variant) == "bgsage":
        return sage
    from barpoint.engine.own import evaluator  # numpy is slow to load, and the server has no use for it

    return evaluator


def probe() -> None:
    """Load backgammon's engine and run one small search. On x86 without AVX2, bgsage kills the process."""
    evaluator_for(Situation()).before_roll(Situation(), 2)


def position_type(situation: Situation) -> PositionType:
    return evaluator_for(situation).position_type(situation)

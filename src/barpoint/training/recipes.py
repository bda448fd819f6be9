"""How each net is made."""

from typing import Literal, NamedTuple

from barpoint.rules.variant import GameName

Teacher = Literal["itself", "bgsage", "exact solution"]


class Recipe(NamedTuple):
    teacher: Teacher
    units: tuple[int, ...]
    """The sizes of the hidden layers."""
    rounds: int
    """A round is 16 turns of 2,048 games, and one pass of learning from them."""
    rate: float
    """The first learning rate. It falls to 0."""
    baseline_games: int = 0
    """For a net that teaches itself: the games of the baseline that it begins from."""
    keeps_baseline: bool = False
    """Whether the baseline stays as it is, to shortlist the plays and to be the net's second opinion.

    In long nardy, a net whose shortlists drifted with it forgot the baseline's way of playing, and then lost to it.
    """


RECIPES: dict[GameName, Recipe] = {
    "standard": Recipe("bgsage", (384, 96, 32), 400, 2e-3),
    "hypergammon": Recipe("exact solution", (192, 96, 32), 300, 2e-3),
    "plakoto": Recipe("itself", (256, 64, 32), 1100, 7e-4, 1_000_000),
    "fevga": Recipe("itself", (256, 64, 32), 1100, 7e-4, 1_000_000),
    "long_nardy": Recipe("itself", (256, 64, 32), 270, 7e-4, 1_000_000, keeps_baseline=True),
}

"""The engine's errors. Each message is a sentence that a player can read."""

from barpoint.errors import Explained


class EngineAway(Explained):
    """The engine cannot run here, or gave no answer."""


class Unanalysable(Explained, ValueError):
    """The position, play or match is not one that the engine can analyse."""

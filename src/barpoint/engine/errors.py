"""How the engine says no. Each message is a sentence that a player can read."""


class EngineAway(Exception):
    """The engine cannot run here, or gave no answer."""


class Unanalysable(ValueError):
    """The question is not one that the engine can take."""

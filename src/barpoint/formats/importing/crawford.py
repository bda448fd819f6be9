"""Finding the Crawford game from the scores, which is all that a .mat file gives."""

from barpoint.formats.record import MatchRecord
from barpoint.rules.seats import Pair


def is_crawford_score(length: int, score: Pair[int], previous: Pair[int] | None) -> bool:
    """Whether the Crawford rule, if in use, falls on a game at this score."""
    if previous and length - 1 in (previous.white, previous.orange):
        return False
    return (score.white == length - 1) != (score.orange == length - 1)


def follows_crawford_rule(match: MatchRecord) -> bool:
    """Whether every game at a Crawford score was played as the Crawford game."""
    previous = (None, *(game.score for game in match.games))
    return all(
        game.crawford
        for game, before in zip(match.games, previous, strict=False)
        if is_crawford_score(match.length, game.score, before)
    )

"""Backgammon Galaxy's money games, whose files give the most that can be lost as if it were a match length."""

from barpoint.formats.importing.transcript import Transcript
from barpoint.messages import tr
from barpoint.rules.seats import Pair

_LIMITS = (2, 4, 8, 16, 32, 64)


def detect_money_game(transcript: Transcript) -> None:
    """Change the transcript to money play if it is a money game that Galaxy has headed as a match.

    The site exports only finished play, so a lone game that leaves the “match” undecided was never part of one.
    """
    game, *others = transcript.games
    if others or transcript.length not in _LIMITS or game.score != Pair(0, 0) or not game.ending:
        return
    if game.ending.ends_match or (game.ending.points or 0) >= transcript.length:
        return
    transcript.notes.append(
        tr(
            "Backgammon Galaxy heads a money game “{length} point match”. "
            "This one is read as money play with the Jacoby rule.",
            length=transcript.length,
        )
    )
    transcript.length, transcript.jacoby = 0, True

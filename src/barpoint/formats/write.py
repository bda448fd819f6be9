"""Writing a match file."""

from typing import Literal

from msgspec.structs import replace

from barpoint.formats.mat.write import write_mat
from barpoint.formats.record import GameRecord, MatchRecord
from barpoint.formats.sgf.write import write_sgf
from barpoint.rules.seats import Pair
from barpoint.rules.variants import Variant

FileFormat = Literal["mat", "sgf", "txt"]
"""A file's ending. Every game has "txt", which has the layout of a .mat file."""


def usual_format(rules: Variant) -> FileFormat:
    return "mat" if "match_file" in rules.features else "txt"


def write_match(match: MatchRecord, format: FileFormat) -> str:  # noqa: A002
    """Return the match as the text of a file, to be stored as UTF-8."""
    if format != "txt":
        match.rules.require("match_file", "format")
    if not match.games:
        # Neither format can name the players outside a game.
        first = match.rules.in_game(1)
        match = replace(match, games=(GameRecord(score=Pair(0, 0), actions=(), start=first.start, variant=first.game),))
    return write_sgf(match) if format == "sgf" else write_mat(match)

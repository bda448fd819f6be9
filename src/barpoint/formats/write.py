"""Writing a match file that other programs read."""

from typing import Literal

from msgspec.structs import replace

from barpoint.formats.mat.write import write_mat
from barpoint.formats.record import GameRecord, MatchRecord
from barpoint.formats.sgf.write import write_sgf
from barpoint.rules.seats import Pair
from barpoint.rules.variants import VARIANTS


def write_match(match: MatchRecord, format: Literal["mat", "sgf"]) -> str:  # noqa: A002
    """Return the match as the text of a .mat or SGF file, to be stored as UTF-8."""
    for game in match.games:
        VARIANTS[game.variant].require("match_file")
    if not match.games:
        # Neither format can name the players outside a game.
        match = replace(match, games=(GameRecord(score=Pair(0, 0), actions=()),))
    return write_mat(match) if format == "mat" else write_sgf(match)

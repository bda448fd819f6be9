"""Reading a match file, whatever its name, encoding or program."""

import re

from barpoint.formats.binary.read import parse_binary
from barpoint.formats.errors import UnreadableFile
from barpoint.formats.importing.assemble import assemble
from barpoint.formats.importing.decode import decode
from barpoint.formats.mat.read import GAME_HEADING, parse_mat
from barpoint.formats.record import MatchRecord
from barpoint.formats.saved_position import SavedPosition
from barpoint.formats.sgf.read import parse_sgf
from barpoint.messages import tr

MAX_FILE_BYTES = 5_000_000
_MOST_LINES = 100_000
_SGF_START = re.compile(r"^[ \t]*+\(\s*+[;(]", re.MULTILINE)


def read_file(data: bytes, language: str = "") -> MatchRecord | SavedPosition:
    """Read a match or a position from a file's bytes, or raise UnreadableFile.

    The user's language helps to guess the character set.
    """
    if len(data) > MAX_FILE_BYTES:
        raise UnreadableFile(
            tr("The file is over {most} MB, far more than any match needs.", most=MAX_FILE_BYTES // 1_000_000)
        )
    if binary := parse_binary(data):
        return binary if isinstance(binary, SavedPosition) else assemble(binary)
    text = decode(data, language)
    if not text.strip():
        raise UnreadableFile(tr("The file is empty."))
    if text.count("\n") > _MOST_LINES:
        raise UnreadableFile(tr("The file has over {most:,} lines, far more than any match needs.", most=_MOST_LINES))
    sgf = _SGF_START.search(text)
    # Above an SGF tree there may be a title; below a game's heading, what looks like a tree is a player's name.
    if sgf and not any(GAME_HEADING.fullmatch(line.strip()) for line in text[: sgf.start()].split("\n")):
        return assemble(parse_sgf(text, sgf.start()))
    return assemble(parse_mat(text))

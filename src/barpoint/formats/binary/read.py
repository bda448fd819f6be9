"""Recognising an .xg or .bgf file by its first bytes, and reading it."""

import re
import struct
import zlib
from collections.abc import Callable

from msgspec import MsgspecError

from barpoint.formats.errors import UnreadableFile
from barpoint.formats.importing.transcript import Transcript
from barpoint.formats.saved_position import SavedPosition
from barpoint.messages import tr

_BGF_HEADER = re.compile(rb'\{[^\n]{0,500}"format"\s*:\s*"BGF"')
_DAMAGE = (AssertionError, EOFError, LookupError, MsgspecError, RecursionError, ValueError, struct.error, zlib.error)
"""The exceptions that a damaged file can cause, since gammonview has no error of its own."""


def parse_binary(data: bytes) -> Transcript | SavedPosition | None:
    """Parse an eXtreme Gammon or BGBlitz file, or return None if the data is neither."""
    parse: Callable[[bytes], Transcript | SavedPosition]
    if data.startswith(b"RGMH"):
        from barpoint.formats.binary.xg import parse_xg

        program, parse = "eXtreme Gammon", parse_xg
    elif _BGF_HEADER.match(data):
        from barpoint.formats.binary.bgf import parse_bgf

        program, parse = "BGBlitz", parse_bgf
    else:
        return None
    try:
        found = parse(data)
    except UnreadableFile:
        raise
    except _DAMAGE:
        raise UnreadableFile(
            tr(
                "This {program} file is damaged, or of a kind that Barpoint does not know. "
                "Open it there and export the match as text.",
                program=program,
            )
        ) from None
    if isinstance(found, Transcript) and not found.games:
        raise UnreadableFile(tr("There is no game in this {program} file.", program=program))
    return found

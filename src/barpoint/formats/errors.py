"""Why a file or an ID was refused, in words for the player who brought it."""

from barpoint.errors import Explained
from barpoint.messages import Phrase, tr


class UnreadableFile(Explained, ValueError):
    """A match file cannot be read. The message gives the cause and, where it is known, the line.

    >>> str(UnreadableFile(tr("there is no game in it."), line=3))
    'Line 3: there is no game in it.'
    """

    def __init__(self, cause: Phrase, line: int | None = None) -> None:
        super().__init__(tr("Line {line}: {cause}", line=line, cause=cause) if line else cause)
        self.line = line


class OverLimit(UnreadableFile):
    """The file is refused for its size, even if it is otherwise valid."""


class BadId(Explained, ValueError):
    """The text is not a position ID, or holds an impossible position."""


def quoted(text: str) -> str:
    """Quote a piece of a file, shortened and made safe to show in a message or a terminal."""
    shown = "".join(char if char.isprintable() else "?" for char in " ".join(text[:200].split()))
    return f"“{shown[:40]}…”" if len(shown) > 40 else f"“{shown}”"

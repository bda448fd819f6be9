"""Messages copied from a chat, which come with their time and sender."""

import re
from collections.abc import Iterable, Iterator

from barpoint.formats.rosters import words
from barpoint.formats.rosters.words import plain

_STAMP = r"\[[^\]]{0,25}\d[:.]\d\d[^\]]{0,25}\]"
_WHATSAPP = re.compile(rf"(?:{_STAMP}|\d[\d./-]{{5,9}},? \d\d?:\d\d(?: ?[APap][Mm])? -) (?P<sender>[^:]+): ?")
_TELEGRAM = re.compile(rf"(?P<sender>.+), {_STAMP}:?$")


def stamp_of(line: str) -> re.Match[str] | None:
    return _WHATSAPP.match(line) or _TELEGRAM.match(line)


def messages(lines: Iterable[str]) -> Iterator[str]:
    """Yield each line without its time and sender. A message such as "I'm in" gives its sender instead."""
    sender = ""
    for line in lines:
        if stamp := stamp_of(line):
            sender, line = stamp["sender"], line[stamp.end() :]
        joins = sender and line and (plain(line) in words.COMING or line in ("+", "+1") or line[0] in "👍✋🙋")
        yield sender if joins and len(line.split()) < 5 else line

"""What a reader makes of one line or row: a name, or the reason why it has none."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from barpoint.messages import Phrase, tr
from barpoint.name_keys import name_key

TITLE = tr("This looks like a title or a heading.")
TOTAL = tr("This looks like a total.")
MESSAGE = tr("This looks like a message, not a name.")
NO_NAME = tr("There is no name here.")
FURTHER_COLUMN = tr("This looks like a further column, not a name.")
ABSENT = tr("This player is marked as not coming.")


class Entry(NamedTuple):
    line: int
    text: str
    name: str = ""
    reason: Phrase | None = None


def without_repeats(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Yield the entries, giving a reason to each whose name has come before."""
    seen = set[str]()
    for entry in entries:
        if entry.reason:
            yield entry
        elif (key := name_key(entry.name)) in seen:
            yield entry._replace(reason=tr("{name} is in the list already.", name=entry.name))
        else:
            seen.add(key)
            yield entry

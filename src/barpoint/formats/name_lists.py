"""Reading the players' names from a list as it was pasted."""

from msgspec import Struct

from barpoint.formats.errors import OverLimit
from barpoint.formats.rosters.cells import may_be_name
from barpoint.formats.rosters.columns import Columns, Table, as_table, name_columns, read_body
from barpoint.formats.rosters.delimited import delimiter_of, split_rows
from barpoint.formats.rosters.entries import FURTHER_COLUMN, TITLE, Entry, without_repeats
from barpoint.formats.rosters.lines import read_lines
from barpoint.messages import Phrase, tr

MAX_CHARACTERS = 100_000
MAX_LINES = 2_000
MAX_NAMES = 4_000


class Dropped(Struct, frozen=True):
    """A line, or one of several names on it, that was left out. Lines are counted from 1."""

    line: int
    text: str
    reason: Phrase


class NameList(Struct, frozen=True):
    names: list[str]
    dropped: list[Dropped]


def read_names(text: str) -> NameList:
    r"""Return the names in a pasted list, and what was left out. Raise OverLimit if the list is too long.

    The names are not checked against the club's rules, such as their greatest length.

    >>> read_names("Thursday 7pm:\n1. Ann ✅\n2. 50 Cent\n3. ANN").names
    ['Ann', '50 Cent']
    """
    if len(text) > MAX_CHARACTERS or len(text.splitlines()) > MAX_LINES:
        raise OverLimit(
            tr(
                "A list can have at most {lines:,} lines and {characters:,} characters. Paste only the names.",
                lines=MAX_LINES,
                characters=MAX_CHARACTERS,
            )
        )
    found = list(without_repeats(_entries(text)))
    return NameList(
        [entry.name for entry in found if not entry.reason],
        [Dropped(entry.line, entry.text, entry.reason) for entry in found if entry.reason],
    )


def _entries(text: str) -> list[Entry]:
    if delimiter := delimiter_of(text):
        table = as_table(split_rows(text, delimiter))
        if (columns := name_columns(table)) != Columns() or table.headings.cells:
            titles = [Entry(row.number, " ".join(row.filled), reason=TITLE) for row in table.titles]
            unsure = _beside_names(table) if delimiter == "," and columns == Columns(name=0) else []
            return sorted([*titles, *read_body(table, columns), *unsure], key=lambda entry: entry.line)
    return read_lines(text, MAX_NAMES)


def _beside_names(table: Table) -> list[Entry]:
    """Return the second column's cells that could be players. With no headings, nothing says that they are not."""
    rows = [] if table.headings.cells else table.body
    return [Entry(row.number, row.cell(1), reason=FURTHER_COLUMN) for row in rows if may_be_name(row.cell(1))]

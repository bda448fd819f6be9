"""Splitting text into rows of cells, if it is a table."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice

from barpoint.formats.errors import UnreadableFile
from barpoint.formats.rosters import words
from barpoint.formats.rosters.cells import may_be_name, visible
from barpoint.formats.rosters.chats import stamp_of
from barpoint.formats.rosters.columns import Row, as_table
from barpoint.formats.rosters.limits import MAX_COLUMNS, check_size
from barpoint.formats.rosters.markers import unmarked
from barpoint.formats.rosters.words import plain
from barpoint.messages import tr

_DELIMITERS = "\t;|,،，"
_LINES_SAMPLED = 60
_LONGEST_SAMPLE = 200_000
_SPANISH_SURNAME = re.compile(r"(?:ez|ía|iz|án|ín|ón) ")


def delimiter_of(text: str) -> str | None:
    """Return what separates the columns of a text, or None if it is a list with no columns.

    Commas also separate names, so they make columns only under headings, or where a column holds no names.

    >>> delimiter_of("Ann;1500,5\\nBob;1600,5"), delimiter_of("Ann, Bob\\nCy, Di")
    (';', None)
    """
    top = "".join(islice(filter(str.strip, io.StringIO(text[:_LONGEST_SAMPLE], newline=None)), _LINES_SAMPLED))
    if any(stamp_of(visible(line)) for line in top.splitlines()):
        return None
    for delimiter in filter(top.__contains__, _DELIMITERS):
        if "\n" not in top.strip() and top.count(delimiter) >= MAX_COLUMNS:
            continue
        table = as_table(split_rows(top, delimiter))
        if len(table.headings.filled) > 1:
            return delimiter
        wide = [row for row in table.body if len(row.filled) > 1]
        if len(wide) * 2 < len(table.body) or not wide:
            continue
        if len(table.body) == 1 and sum(map(may_be_name, wide[0].filled)) > (2 if delimiter == "\t" else 1):
            continue
        if delimiter == "\t" or all(map(_is_record, wide)) or _begin_with_whole_names(table.body):
            return delimiter
    return None


def _is_record(row: Row) -> bool:
    # A comma between digits, with no other in the line, is a decimal comma.
    return not all(map(may_be_name, row.filled)) and not re.search(r" \d{4}$", row.filled[0])


def _begin_with_whole_names(rows: Sequence[Row]) -> bool:
    """Say whether rows are like "Ann Lee, Leeds", and not like "García López, José" or "Ann Lee, Bob Ray"."""
    if len(rows) < 2 or len({len(row.filled) for row in rows}) > 1:
        return False
    firsts = [item.text for item in unmarked([row.filled[0] for row in rows])]
    whole = all(" " in first and plain(first.split()[0]) not in words.PARTICLE for first in firsts)
    short = sum(" " not in row.filled[1] for row in rows) >= len(rows) / 2
    # Longer rows are more likely several players each, unless a town or the like comes twice.
    further = [cell for row in rows for cell in row.filled[1:]]
    columned = len(further) == len(rows) or len(set(further)) < len(further)
    return whole and short and columned and not any(":" in first or _SPANISH_SURNAME.search(first) for first in firsts)


def split_rows(text: str, delimiter: str) -> list[Row]:
    """Return the rows that are not empty. If its quotation marks do not pair up, they are read as part of the text."""
    try:
        return _rows(text, delimiter, quoted=True)
    except csv.Error:
        try:
            return _rows(text, delimiter, quoted=False)
        except csv.Error:
            raise UnreadableFile(tr("This is not a list of names: it has a line that is far too long.")) from None


def _rows(text: str, delimiter: str, *, quoted: bool) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=None),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    rows, width = [], 0
    for number, cells in enumerate(reader, 1):
        if any(cells):
            width = max(width, len(cells))
            check_size(number, width)
            rows.append(Row(number, tuple(map(visible, cells))))
    return [row for row in rows if any(row.cells)]

"""Finding a table's headings, and the columns that hold its names."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from barpoint.formats.rosters import entries, words
from barpoint.formats.rosters.cells import (
    first_name_first,
    full_name,
    has_letters,
    is_sentence,
    is_title,
    is_total,
    may_be_name,
    undecorated,
)
from barpoint.formats.rosters.entries import Entry
from barpoint.formats.rosters.markers import unmarked
from barpoint.formats.rosters.remarks import bare_name
from barpoint.formats.rosters.words import Words, plain

_ROWS_SEARCHED = 30
_ROWS_SAMPLED = 50
_LONGEST_CELL = 300
_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")
_OF_NAMES = (words.NAME, words.FIRST_NAME, words.LAST_NAME, words.NICKNAME)
_OF_OTHERS = (words.RATING, words.EXPERIENCE, words.POINTS, words.OTHER_HEADING)


class Row(NamedTuple):
    """A row that is not empty, numbered from 1 as its spreadsheet shows it. It may be shorter than others."""

    number: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and 0 <= column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Columns(Struct, frozen=True):
    """Which column holds what, counted from 0 for column A."""

    name: int | None = None
    first_name: int | None = None
    last_name: int | None = None
    rating: int | None = None
    experience: int | None = None


class Table(NamedTuple):
    titles: Sequence[Row]
    """The rows above the body, the headings among them."""
    headings: Row
    """Empty if the table has none."""
    body: Sequence[Row]

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in (self.headings, *self.body)), default=0)

    def sample(self, column: int) -> list[str]:
        """Return the filled cells at the top of a column."""
        return [cell for row in self.body[:_ROWS_SAMPLED] if (cell := row.cell(column))]

    def headed(self, heading: Words) -> list[int]:
        return [column for column, cell in enumerate(self.headings.cells) if _heading_key(cell) in heading]


def _heading_key(cell: str) -> str:
    return plain(re.sub(r"(?<=\w) ?[(（\[].*", "", cell[:100]))


def _known_headings(cells: Sequence[str]) -> int:
    return sum(cell == "#" or any(_heading_key(cell) in each for each in _OF_NAMES + _OF_OTHERS) for cell in cells)


def is_heading_line(text: str) -> bool:
    """Say whether a line is made of headings alone, such as "No. Name Rating"."""
    key = plain(text)
    parts = [key] if _known_headings([key]) else key.split()
    return _known_headings(parts) == len(parts) and any(part in each for part in parts for each in _OF_NAMES)


def as_table(rows: Sequence[Row]) -> Table:
    """Divide rows into titles, headings and body."""
    top = rows[:_ROWS_SEARCHED]
    wide = sum(len(row.filled) > 1 for row in top) > len(top) / 2
    start = next((at for at, row in enumerate(top) if not _is_title_row(row, wide=wide)), 0)
    scores = [_heading_score(row, first=at <= start) for at, row in enumerate(top)]
    best = max(range(len(top)), key=lambda at: (scores[at], len(top[at].filled), -at), default=0)
    if top and (scores[best] or _has_unknown_headings(top[(best := start) :])):
        return Table(rows[: best + 1], rows[best], rows[best + 1 :])
    return Table(rows[:start], Row(0, ()), rows[start:])


def _is_title_row(row: Row, *, wide: bool) -> bool:
    text = " ".join(row.filled)
    if len(row.filled) > 1:
        return row.filled[0].endswith(":") or plain(row.filled[0]) in words.LABEL
    return is_title(text) or is_sentence(text) or not has_letters(text) or (wide and len(text.split()) > 3)


def _heading_score(row: Row, *, first: bool) -> int:
    """Count the known headings in a row, or give 0 if it is more likely a member who is called Player."""
    known = _known_headings(row.filled)
    if known > 1:
        return (
            known
            if any(_heading_key(cell) in each for cell in row.filled for each in _OF_NAMES + _OF_OTHERS[:2])
            else 0
        )
    named = any(_heading_key(cell) in each for cell in row.filled for each in (*_OF_NAMES[:1], words.RATING))
    return int(named and first and all(may_be_name(cell) for cell in row.filled))


def _has_unknown_headings(rows: Sequence[Row]) -> bool:
    """Say whether the first row has words over two or more columns that have none below it."""
    first, below = rows[0], rows[1:]
    columns = [cells for at in range(len(first.cells)) if (cells := [row.cell(at) for row in below if row.cell(at)])]
    return all(map(may_be_name, first.filled)) and sum(not any(map(may_be_name, cells)) for cells in columns) > 1


def name_columns(table: Table) -> Columns:
    """Return the columns of the names, by their headings or else by what they hold. There may be none."""
    names, firsts, lasts, nicknames = (
        [column for column in table.headed(each) if any(map(has_letters, table.sample(column)))] for each in _OF_NAMES
    )
    if firsts and lasts:
        return Columns(first_name=firsts[0], last_name=lasts[0])
    # Beside "Surname", "Name" means the first name; beside "Vorname" it means the last.
    if names and (firsts or lasts) and not _repeats(table, names[0], (firsts or lasts)[0]):
        return Columns(first_name=(firsts or names)[0], last_name=(lasts or names)[0])
    if headed := names or firsts or lasts or nicknames:
        return Columns(name=headed[0])
    others = {column for each in _OF_OTHERS for column in table.headed(each)}
    wordy = [column for column in range(table.width) if column not in others and _holds_names(table.sample(column))]
    if not wordy:
        return Columns()
    fullest = max(len(set(table.sample(column))) for column in wordy)
    first = next(column for column in wordy if len(set(table.sample(column))) > fullest / 2)
    if first + 1 in wordy and _are_halves(table.sample(first), table.sample(first + 1)):
        if re.match("[\u4e00-\u9fff]", table.sample(first)[0]):
            return Columns(first_name=first + 1, last_name=first)
        return Columns(first_name=first, last_name=first + 1)
    return Columns(name=first)


def _repeats(table: Table, whole: int, part: int) -> bool:
    """Say whether one column's names already include the other's."""
    return all(row.cell(part) in row.cell(whole) for row in table.body[:_ROWS_SAMPLED])


def _holds_names(cells: Sequence[str]) -> bool:
    named = [cell for cell in cells if may_be_name(cell) and not re.fullmatch(r"[A-Za-z]{0,3}[-#]?\d+|[A-Za-z]", cell)]
    return len(named) > len(cells) / 2


def _are_halves(left: Sequence[str], right: Sequence[str]) -> bool:
    """Say whether two columns without headings are first and last names, and not names and their towns."""
    single = sum(" " not in cell for cell in left) > len(left) / 2
    codes = all(cell.isupper() and len(cell) <= 3 for cell in right) and not all(map(str.isupper, left))
    return single and not codes and len(right) > len(left) / 2 and len(set(right)) > len(right) / 2


def read_body(table: Table, columns: Columns) -> Iterator[Entry]:
    """Yield an entry for each row of a table's body."""
    firsts = [columns.first_name, *table.headed(words.MIDDLE_NAME)]
    lasts = [columns.last_name, *table.headed(words.SECOND_LAST_NAME)]

    width = table.width

    def written(row: Row) -> str:
        if columns.name is not None:
            return row.cell(columns.name)[:_LONGEST_CELL]
        first, last = (" ".join(filter(None, map(undecorated, map(row.cell, part)))) for part in (firsts, lasts))
        return full_name(first, last)[:_LONGEST_CELL]

    for row, item in zip(table.body, unmarked([written(row) for row in table.body]), strict=True):
        # A cell whose formula failed, such as #REF!, names nobody.
        filled, name = row.filled, "" if _ERROR.search(written(row)) else first_name_first(bare_name(item.text))
        text, alone = " ".join(filled), len(filled) == 1 and width > 1
        if alone and not name and not table.headings.cells:
            name = bare_name(unmarked(filled)[0].text)
        if filled == table.headings.filled and len(filled) > 1:
            yield Entry(row.number, text, reason=entries.TITLE)
        elif is_total(filled[0]) or is_total(name):
            yield Entry(row.number, text, reason=entries.TOTAL)
        elif len(filled) == 1 and (is_sentence(name) or (alone and is_title(text) and " " in text)):
            yield Entry(row.number, text, reason=entries.MESSAGE)
        else:
            yield Entry(row.number, text, name, None if has_letters(name) else entries.NO_NAME)

"""Reading a club's members from the sheets of its roster."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from barpoint.formats.errors import UnreadableFile, quoted
from barpoint.formats.rosters import entries, words
from barpoint.formats.rosters.cells import has_letters
from barpoint.formats.rosters.columns import Columns, Row, Table, as_table, name_columns, read_body
from barpoint.formats.rosters.entries import Entry, without_repeats
from barpoint.formats.rosters.numbers import read_experience, read_rating
from barpoint.formats.rosters.rating_columns import experience_columns, rating_columns
from barpoint.formats.rosters.sheets import Sheet, read_sheets
from barpoint.formats.rosters.words import plain
from barpoint.messages import Phrase, tr

_SAMPLES = 3
_LONGEST_SAMPLE = 60


class Member(Struct, frozen=True):
    row: int
    name: str
    rating: float | None = None
    experience: int | None = None


class LeftOut(Struct, frozen=True):
    row: int
    detail: Phrase


class Column(Struct, frozen=True):
    """A column that is not empty, as a page shows it. `index` is its number in `Columns`."""

    index: int
    letter: str
    heading: str
    samples: list[str]


class Roster(Struct, frozen=True):
    sheets: list[str]
    sheet: int
    """Which of `sheets` was read."""
    columns: list[Column]
    taken: Columns
    members: list[Member]
    refused: list[LeftOut]
    """Rows that may be members, but cannot be taken as they stand."""
    skipped: list[LeftOut]
    """Titles, headings, totals and notes."""
    question: Phrase | None = None
    """What the caller must choose, if the file does not say. Until then there are no members."""


def read_roster(data: bytes, language: str = "", sheet: int | None = None, columns: Columns | None = None) -> Roster:
    """Read a roster's file, as `read_sheets` and then `find_members` do."""
    return find_members(read_sheets(data, language), sheet, columns)


def find_members(sheets: Sequence[Sheet], sheet: int | None = None, columns: Columns | None = None) -> Roster:
    """Return the members in one of the sheets. The sheet and its columns are guessed unless they are given.

    Raise UnreadableFile if the given ones do not fit. Names are not checked against the club's rules.
    """
    if sheet is not None and not 0 <= sheet < len(sheets):
        raise UnreadableFile(tr("The file has no such sheet."))
    if sheet is None and len(sheets) > 1:
        guessed = _likeliest([_read(sheets, index, None) for index in range(len(sheets))])
        if columns is None:
            return guessed
        sheet = guessed.sheet
    return _read(sheets, sheet or 0, columns)


def _likeliest(rosters: Sequence[Roster]) -> Roster:
    """Return the sheet that is most like a roster, with a question if another is as likely and has other members."""

    def likeness(roster: Roster) -> tuple[bool, ...]:
        named = {roster.taken.name, roster.taken.first_name} - {None}
        headed = any(column.heading for column in roster.columns if column.index in named)
        title = plain(roster.sheets[roster.sheet])
        return bool(named), roster.taken.rating is not None, headed, title in words.NAME

    def people(roster: Roster) -> set[tuple[str, float | None]]:
        return {(member.name, member.rating) for member in roster.members}

    best = max(rosters, key=lambda roster: (likeness(roster), len(roster.members)))
    for other in rosters:
        if likeness(other) == likeness(best) and not people(other) <= people(best):
            first, second = (quoted(best.sheets[index]) for index in sorted((best.sheet, other.sheet)))
            question = tr("The sheets {first} and {second} both list people. Choose one.", first=first, second=second)
            return replace(best, members=[], refused=[], question=question)
    return best


def _read(sheets: Sequence[Sheet], index: int, given: Columns | None) -> Roster:
    sheet = sheets[index]
    table = as_table(sheet.rows) if sheet.left_out is None else Table((), Row(0, ()), sheet.rows)
    taken, question = _guess(table) if given is None else (_checked(given, table), None)
    found, figures = [], {}
    if not question:
        for row, entry in zip(table.body, read_body(table, taken), strict=True):
            try:
                if not entry.reason:
                    _check_width(row, table, sheet.delimiter)
                    rating, experience = row.cell(taken.rating), row.cell(taken.experience)
                    figures[entry] = read_rating(rating), read_experience(experience)
            except UnreadableFile as error:
                entry = entry._replace(reason=tr("{name}: {problem}", name=quoted(entry.name), problem=error.detail))
            found.append(entry)
    found = list(without_repeats(found))
    titles = [Entry(row.number, "", reason=entries.TITLE) for row in table.titles]
    return Roster(
        sheets=[each.name for each in sheets],
        sheet=index,
        columns=_shown_columns(table),
        taken=taken,
        members=[Member(entry.line, entry.name, *figures[entry]) for entry in found if not entry.reason],
        refused=_left_out(filter(_is_doubtful, found)),
        skipped=_left_out([*titles, *(sheet.left_out or ()), *(entry for entry in found if not _is_doubtful(entry))]),
        question=question,
    )


def _is_doubtful(entry: Entry) -> bool:
    """Say whether a row may be meant as a member. One that has only its running number is not."""
    more = has_letters(entry.text) or sum(map(str.isdecimal, entry.text)) > 3
    return bool(entry.name) or (entry.reason is entries.NO_NAME and more)


def _left_out(found: Iterable[Entry]) -> list[LeftOut]:
    return sorted((LeftOut(entry.line, entry.reason) for entry in found if entry.reason), key=lambda each: each.row)


def _check_width(row: Row, table: Table, delimiter: str | None) -> None:
    if delimiter == "," and table.headings.cells and any(row.cells[len(table.headings.cells) :]):
        raise UnreadableFile(tr("This row has more cells than there are headings. Look for a stray comma."))


def _guess(table: Table) -> tuple[Columns, Phrase | None]:
    names, ratings = name_columns(table), rating_columns(table)
    if not table.body:
        return names, tr("There is nobody in this list, only titles or headings.")
    if names == Columns():
        return names, tr("No column of names was found. Choose one, or give it the heading “Name”.")
    if len(ratings) > 1:
        first, second = map(_letter, ratings[:2])
        return names, tr("Columns {first} and {second} may both be ratings. Choose one.", first=first, second=second)
    taken = replace(names, rating=next(iter(ratings), None))
    experiences = experience_columns(table, taken.rating)
    if len(experiences) > 1:
        first, second = map(_letter, experiences[:2])
        return taken, tr("Columns {first} and {second} may both be experience. Choose one.", first=first, second=second)
    return replace(taken, experience=next(iter(experiences), None)), None


def _checked(columns: Columns, table: Table) -> Columns:
    chosen = [column for column in astuple(columns) if column is not None]
    if not all(0 <= column < table.width for column in chosen):
        raise UnreadableFile(tr("The sheet has no such column."))
    if len(set(chosen)) < len(chosen):
        raise UnreadableFile(tr("A column can be chosen for only one thing."))
    if (columns.name is None) == (columns.first_name is None and columns.last_name is None):
        raise UnreadableFile(tr("Choose either a column of whole names, or columns of first and last names."))
    return columns


def _shown_columns(table: Table) -> list[Column]:
    shown = []
    for index in range(table.width):
        heading = table.headings.cell(index)[:_LONGEST_SAMPLE]
        samples = [cell[:_LONGEST_SAMPLE] for cell in table.sample(index)[:_SAMPLES]]
        if heading or samples:
            shown.append(Column(index, _letter(index), heading, samples))
    return shown


def _letter(index: int) -> str:
    """Return a column's letters in a spreadsheet.

    >>> _letter(0), _letter(27)
    ('A', 'AB')
    """
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)

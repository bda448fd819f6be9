"""From the bytes of a spreadsheet, a CSV file or a list to rows of cells."""

import io
import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple
from zipfile import BadZipFile

from barpoint.formats.encodings import code_pages, detected_encoding
from barpoint.formats.errors import OverLimit, UnreadableFile
from barpoint.formats.rosters.cells import CONTACT, visible
from barpoint.formats.rosters.columns import Row
from barpoint.formats.rosters.delimited import delimiter_of, split_rows
from barpoint.formats.rosters.entries import Entry
from barpoint.formats.rosters.extents import check_extents
from barpoint.formats.rosters.limits import MAX_BYTES, MAX_ROWS, TOO_MANY_BYTES, check_size
from barpoint.formats.rosters.lines import read_lines
from barpoint.messages import tr

_LONGEST_CELL = 1_000
_LONGEST_LIST = 1_000_000
_ZIP = b"PK\x03\x04"
_XLS = b"\xd0\xcf\x11\xe0"
_OTHER_DOCUMENT = re.compile(r"\s*(?:%PDF|\{\\rtf|<(?:\?xml|!doctype|html|table))", re.IGNORECASE)
_FIGURE = re.compile(r"(?<![\w+$€£:/.,])\d+(?:[.,]\d+)*(?![\w:/])")
_NOT_A_ROSTER = tr("This file is damaged, or is no spreadsheet or list. Save it as .xlsx, .ods or CSV.")


class Sheet(NamedTuple):
    name: str
    """Empty for a text file."""
    rows: Sequence[Row]
    delimiter: str | None = None
    left_out: Sequence[Entry] | None = None
    """Only for a list with no columns: its lines that name nobody. Each row is then a name and its numbers."""


def read_sheets(data: bytes, language: str = "") -> list[Sheet]:
    """Return the visible sheets that are not empty, or raise UnreadableFile. Text makes one sheet.

    The user's language helps to guess the character set. Run this in a worker process with a cap on its memory: the
    extent of an .xls file and the length of repeated text are known only once calamine has loaded them.
    """
    if len(data) > MAX_BYTES:
        raise OverLimit(TOO_MANY_BYTES)
    sheets = _workbook(data) if data.startswith((_ZIP, _XLS)) else [_text(data, language)]
    if filled := [sheet for sheet in sheets if sheet.rows or sheet.left_out]:
        return filled
    raise UnreadableFile(tr("The file is empty."))


def _workbook(data: bytes) -> list[Sheet]:
    # Imported here to keep start-up quick.
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    sheets, cells = [], 0
    try:
        if data.startswith(_ZIP):
            check_extents(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                height, width = (last + 1 for last in sheet.end or (-1, -1))
                check_size(height, width, cells)
                cells += height * width
                values: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                rows = (Row(number, tuple(map(_shown, row))) for number, row in enumerate(values, 1))
                sheets.append(Sheet(visible(about.name), [row for row in rows if any(row.cells)]))
    except OverLimit:
        raise
    except PasswordError:
        raise UnreadableFile(tr("This spreadsheet has a password. Save a copy without one.")) from None
    # RuntimeError is zipfile's word for an encrypted part or an unknown method.
    except (CalamineError, BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise UnreadableFile(_NOT_A_ROSTER) from None
    return sheets


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    # An error, such as #REF!, has its text in `value`.
    return visible(str(getattr(value, "value", value))[:_LONGEST_CELL])


def _text(data: bytes, language: str) -> Sheet:
    # DOS marks the end of a file with Ctrl-Z.
    text = data.decode(detected_encoding(data, code_pages(language).text), "replace").rstrip("\x1a\0").lstrip("\ufeff")
    if "\0" in text or _OTHER_DOCUMENT.match(text):
        raise UnreadableFile(_NOT_A_ROSTER)
    if delimiter := delimiter_of(text):
        return Sheet("", split_rows(text, delimiter), delimiter)
    if len(text) > _LONGEST_LIST:
        raise OverLimit(tr("A list with no columns can have at most {most:,} characters.", most=_LONGEST_LIST))
    check_size(len(text.rstrip().splitlines()), 1)
    found = read_lines(text, most=MAX_ROWS)
    rows = [Row(entry.line, (entry.name, *_figures(entry))) for entry in found if not entry.reason]
    return Sheet("", rows, left_out=[entry for entry in found if entry.reason])


def _figures(entry: Entry) -> list[str]:
    """Return the first two numbers after the name on a line, which may be a rating and experience."""
    after = entry.text.rpartition(entry.name.split()[-1])[2]
    return _FIGURE.findall(CONTACT.sub("", after[:200]))[:2]

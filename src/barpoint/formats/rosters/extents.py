"""Measuring the sheets of an .xlsx or .ods file before it is opened.

Calamine sets memory aside for every cell up to the last filled one, and a file of a few hundred bytes can put that one
a million rows down.
"""

import io
import re
from contextlib import suppress
from xml.parsers import expat
from zipfile import ZipFile

from barpoint.formats.errors import OverLimit
from barpoint.formats.rosters.limits import MAX_CELLS, MAX_UNPACKED_BYTES, check_size
from barpoint.messages import tr

_MOST_TAGS = 6 * MAX_CELLS
_MOST_PARTS = 2_000
_REFERENCE = re.compile(r"([A-Za-z]+)(\d+)")


def check_extents(data: bytes) -> None:
    """Raise OverLimit if a zipped spreadsheet unpacks to too much, or fills cells past the limits."""
    too_large = OverLimit(
        tr(
            "The file holds too much once it is unpacked: the limit is {most} MB of ordinary cells. "
            "Copy the members into a file of their own.",
            most=MAX_UNPACKED_BYTES // 1_000_000,
        )
    )
    with ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise too_large
        extent, tags = _Extent(), 0
        for part in parts:
            with archive.open(part) as file:
                content = file.read(part.file_size)
            if (tags := tags + content.count(b"<")) > _MOST_TAGS:
                raise too_large
            extent.end_sheet()
            parser = expat.ParserCreate()
            parser.StartElementHandler = extent.element
            # Pictures are no XML. A damaged sheet is for calamine to refuse.
            with suppress(expat.ExpatError):
                parser.Parse(content, True)


class _Extent:
    """Follows the rows and cells of each sheet, and checks how far the filled ones reach."""

    def __init__(self) -> None:
        self._cells_before = self._height = self._width = self._row = self._column = 0

    def element(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self._column += 1
                if reference := _REFERENCE.fullmatch(attributes.get("r", "")):
                    self._row, self._column = int(reference[2]), _column_number(reference[1])
            case "v" | "is" if self._row:
                self._fill()
            case "table-cell" | "covered-table-cell":
                self._column += int(attributes.get("table:number-columns-repeated", 1))
                if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                    self._fill()
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "table-row":
                self._row, self._column = self._row + int(attributes.get("table:number-rows-repeated", 1)), 0
            case "table":
                self.end_sheet()

    def end_sheet(self) -> None:
        self._cells_before += self._height * self._width
        self._height = self._width = self._row = self._column = 0

    def _fill(self) -> None:
        if self._row > self._height or self._column > self._width:
            self._height, self._width = max(self._height, self._row), max(self._width, self._column)
            check_size(self._height, self._width, self._cells_before)


def _column_number(letters: str) -> int:
    """Return the number of the column with these letters.

    >>> _column_number("A"), _column_number("AB")
    (1, 28)
    """
    number = 0
    for letter in letters[:4].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number

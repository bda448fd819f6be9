"""A bulletin as an Excel workbook, with a sheet for each table."""

import io
import re
from functools import cache
from typing import Any

from barpoint.name_keys import name_key
from barpoint.web.language import reader
from barpoint.web.sharing.bulletin import Bulletin, Struck, Table

_NOT_IN_A_SHEETS_NAME = re.compile(r"[\[\]:*?/\\']")
_LONGEST_SHEET_NAME = 31


def workbook(bulletin: Bulletin) -> bytes:
    from xlsxwriter import Workbook

    file, language = io.BytesIO(), reader.get()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"title": language.say(bulletin.title)})
        names = _sheet_names([language.say(table.title) for table in bulletin.tables])
        for name, table in zip(names, bulletin.tables, strict=True):
            sheet = book.add_worksheet(name)
            _fill(book, sheet, table)
            sheet.freeze_panes(1, 0)
            sheet.repeat_rows(0)
            sheet.autofit()
            if language.direction == "rtl":
                sheet.right_to_left()
    return file.getvalue()


def _fill(book: Any, sheet: Any, table: Table) -> None:
    """Write a table's cells. Text is written as text, or a name could become a formula or a link.

    A number keeps all its decimals, so that sums come out right, and its format only rounds what is shown.
    """

    @cache
    def style(places: int, *, struck: bool) -> Any:
        return book.add_format({"num_format": f"0.{'0' * places}" if places else "0", "font_strikeout": struck})

    say, bold = reader.get().say, book.add_format({"bold": True})
    for across, column in enumerate(table.columns):
        sheet.write_string(0, across, say(column.heading), bold)
        for down, row in enumerate(table.rows, 1):
            if (cell := row[across]) is None:
                continue
            if isinstance(cell, str):
                sheet.write_string(down, across, say(cell))
            else:
                number, struck = (cell.points, True) if isinstance(cell, Struck) else (cell, False)
                sheet.write_number(down, across, number, style(column.places if number % 1 else 0, struck=struck))


def _sheet_names(titles: list[str]) -> list[str]:
    """Return names that Excel accepts: short, distinct, and without its few forbidden signs.

    >>> _sheet_names(["A/B", "Cup"]), _sheet_names(["Cup", "CUP"])
    (['A B', 'Cup'], ['1 Cup', '2 CUP'])
    """
    names = [_shortened(_NOT_IN_A_SHEETS_NAME.sub(" ", title)) for title in titles]
    if all(names) and len({*map(name_key, names), "history"}) == len(names) + 1:  # Excel keeps "History" for itself
        return names
    return [_shortened(f"{number} {name}") for number, name in enumerate(names, 1)]


def _shortened(name: str) -> str:
    """Cut a name to Excel's limit, which counts UTF-16 units."""
    return name.encode("utf-16-le")[: 2 * _LONGEST_SHEET_NAME].decode("utf-16-le", "ignore").strip()

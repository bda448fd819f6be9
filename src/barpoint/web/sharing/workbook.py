"""A bulletin as an Excel workbook, with a sheet for each table and one for its events."""

import io
import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, tzinfo
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

from barpoint.messages import tr, trc
from barpoint.name_keys import name_key
from barpoint.web.language import reader
from barpoint.web.sharing.bulletin import Bulletin, Event, Struck, Table, dotted

_NOT_IN_A_SHEETS_NAME = re.compile(r"[\[\]:*?/\\']")
_LONGEST_SHEET_NAME = 31
_SHORT_DATE = 14  # the built-in format that follows the reader's own settings


def workbook(bulletin: Bulletin, time_zone: str = "") -> bytes:
    """Write a workbook, with its dates in the time zone of this IANA name."""
    from xlsxwriter import Workbook

    file, language = io.BytesIO(), reader.get()
    zone, titles = _zone(time_zone), [table.title for table in bulletin.tables]
    if bulletin.events:
        titles.append(tr("Events"))
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"title": language.say(bulletin.title)})
        sheets = [book.add_worksheet(name) for name in _sheet_names([language.say(title) for title in titles])]
        for sheet, table in zip(sheets, bulletin.tables, strict=False):
            _fill(book, sheet, table, zone)
        if bulletin.events:
            _list_events(book, sheets[-1], bulletin.events, zone)
        for sheet in sheets:
            sheet.freeze_panes(1, 0)
            sheet.repeat_rows(0)
            sheet.autofit()
            if language.direction == "rtl":
                sheet.right_to_left()
    return file.getvalue()


def _zone(name: str) -> tzinfo:
    """Return the time zone of this name, or UTC if this machine knows none."""
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return UTC


def _day(at: int, zone: tzinfo) -> date:
    return datetime.fromtimestamp(at / 1000, zone).date()


def _list_events(book: Any, sheet: Any, events: Sequence[Event], zone: tzinfo) -> None:
    bold, short_date = book.add_format({"bold": True}), book.add_format({"num_format": _SHORT_DATE})
    headings = trc("of an event", "Name"), dotted(tr("Date"), "UTC" if zone is UTC else None), tr("Entrants")
    for across, heading in enumerate(headings):
        sheet.write_string(0, across, reader.get().say(heading), bold)
    for down, event in enumerate(events, 1):
        sheet.write_string(down, 0, event.name)
        if event.date:
            sheet.write_datetime(down, 1, _day(event.date, zone), short_date)
        sheet.write_number(down, 2, event.players)


def _fill(book: Any, sheet: Any, table: Table, zone: tzinfo) -> None:
    """Write a table's cells. Text is written as text, or a name could become a formula or a link.

    A number keeps all its decimals, so that sums come out right, and its format only rounds what is shown.
    """

    @cache
    def style(places: int, *, struck: bool) -> Any:
        return book.add_format({"num_format": f"0.{'0' * places}" if places else "0", "font_strikeout": struck})

    say, bold = reader.get().say, book.add_format({"bold": True})
    for across, column in enumerate(table.columns):
        day = _day(column.date, zone).isoformat() if column.date else None
        sheet.write_string(0, across, dotted(column.heading, day), bold)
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

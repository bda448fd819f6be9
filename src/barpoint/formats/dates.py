"""The day on which a match was played, as files and their names give it."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time

_YEAR_FIRST = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:[-./_](\d\d?)[-./_](\d\d?)|[-./_]?(\d\d)[-./_]?(\d\d))(?!\d)")
_YEAR_LAST = re.compile(r"\b(\w{1,9})([-./ ]) ?(\w{1,9})[-./, ]{1,2}((?:19|20)\d\d)(?!\d)")
_ORDERS = ("%d %m %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


def dates_meant(written: str) -> set[date]:
    """Return the dates that the text could mean: two if the day and the month could be either way round.

    >>> [sorted(map(str, dates_meant(text))) for text in ("2024.2.1", "01.02.2024", "Feb 1, 2024", "01/02/2024")]
    [['2024-02-01'], ['2024-02-01'], ['2024-02-01'], ['2024-01-02', '2024-02-01']]
    """
    dates = set(_year_first(written)[:1])
    if not dates and (found := _YEAR_LAST.search(written)):
        # Nobody who writes dots puts the month first.
        for order in _ORDERS if found[2] == "." else (*_ORDERS, "%m %d %Y"):
            with suppress(ValueError):
                dates.add(datetime.strptime(" ".join(found.group(1, 3, 4)), order).replace(tzinfo=UTC).date())
    return dates


def date_in_name(file_name: str) -> date | None:
    """Return the date in a file's name, if any. Of several it takes the last, since a folder's comes first.

    >>> str(date_in_name("2020-01-01/Ann-Bob_20240917.xg"))
    '2024-09-17'
    """
    return next(reversed(_year_first(file_name)), None)


def _year_first(text: str) -> list[date]:
    dates = []
    for found in _YEAR_FIRST.findall(text):
        with suppress(ValueError):
            dates.append(date(*map(int, filter(None, found))))
    return dates


def noon_of(day: date) -> int:
    """Return noon UTC of a day, in milliseconds. That moment falls on the same day in nearly every time zone."""
    return int(datetime.combine(day, time(12), UTC).timestamp()) * 1000


def day_of(milliseconds: int) -> date:
    """Return the day, in UTC, on which a moment falls."""
    return datetime.fromtimestamp(milliseconds / 1000, UTC).date()

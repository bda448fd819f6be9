"""Reading ratings and experience, however their numbers are written."""

import re
import unicodedata

from barpoint.formats.errors import UnreadableFile, quoted
from barpoint.formats.rosters import words
from barpoint.formats.rosters.words import plain
from barpoint.messages import tr

LOWEST_RATING = 100
HIGHEST_RATING = 4_000
MOST_EXPERIENCE = 1_000_000

_ARABIC_MARKS = str.maketrans("٫٬،", ".',")
_GROUPED = re.compile(r"(\d{1,3}(?P<mark>[., '’])\d{3}(?:(?P=mark)\d{3})*)(?:(?!(?P=mark))[.,](\d+))?")
# Persian also writes the decimal point as a slash.
_PLAIN = re.compile(r"(\d+)(?:[.,/](\d*))?([eE]\+?0?\d)?")


def readings(cell: str) -> list[float]:
    """Return the numbers that a cell may mean, with a mark of thousands before a decimal point.

    >>> readings("1.500"), readings("1 523,5"), readings("۱۵۰۰٫۲۵"), readings("soon")
    ([1500.0, 1.5], [1523.5], [1500.25], [])
    """
    text = unicodedata.normalize("NFKC", cell[:40]).translate(_ARABIC_MARKS).lstrip("'+")
    found = []
    if grouped := _GROUPED.fullmatch(text):
        found.append(float(f"{grouped[1].replace(grouped['mark'], '')}.{grouped[3] or 0}"))
    if (simple := _PLAIN.fullmatch(text)) and not ("/" in text and text.isascii()):
        found.append(float(f"{simple[1]}.{simple[2] or 0}{simple[3] or ''}"))
    return found


def _is_blank(cell: str) -> bool:
    return not cell.startswith("#") and (not plain(cell) or plain(cell) in words.NO_VALUE)


def read_rating(cell: str) -> float | None:
    """Return a rating, or None for a blank, a dash or 0. Its range tells whether "1.500" has a decimal point."""
    found = readings(cell)
    if found == [0] or (not found and _is_blank(cell)):
        return None
    for number in found:
        if LOWEST_RATING <= number <= HIGHEST_RATING:
            return number
    raise UnreadableFile(
        tr(
            "The rating {value} is not a number from {least:,} to {most:,}.",
            value=quoted(cell),
            least=LOWEST_RATING,
            most=HIGHEST_RATING,
        )
    )


def read_experience(cell: str) -> int | None:
    """Return an experience, or None for a blank or a dash. It is a whole number, so "1.500" is 1500."""
    for number in readings(cell):
        if number.is_integer() and number <= MOST_EXPERIENCE:
            return int(number)
    if _is_blank(cell):
        return None
    raise UnreadableFile(
        tr("The experience {value} is not a whole number from 0 to {most:,}.", value=quoted(cell), most=MOST_EXPERIENCE)
    )

"""Finding the columns of a table that hold ratings and experience."""

from collections.abc import Sequence
from itertools import pairwise

from barpoint.formats.rosters import words
from barpoint.formats.rosters.columns import Table
from barpoint.formats.rosters.numbers import readings
from barpoint.formats.rosters.words import Words, plain

_USUAL_RATINGS = 800, 2_600
_YEARS = range(1920, 2040)


def rating_columns(table: Table) -> list[int]:
    """Return the columns that are likeliest to hold the ratings. More than one means that the table does not say."""
    if headed := _headed(table, words.RATING):
        return headed
    likely = [column for column in _unknown(table) if _look_like_ratings(_numbers(table, column))]
    return [column for column in likely if column in table.headed(words.POINTS)] or likely


def experience_columns(table: Table, rating: int | None) -> list[int]:
    """Return the columns headed as experience or, with no headings, a last column of numbers after the ratings."""
    if table.headings.cells or rating is None:
        return _headed(table, words.EXPERIENCE)
    after = [column for column in range(rating + 1, table.width) if _numbers(table, column)]
    return after if len(after) == 1 and all(n.is_integer() and n < 100_000 for n in _numbers(table, after[0])) else []


def _headed(table: Table, heading: Words) -> list[int]:
    """Return the filled columns with exactly such a heading, or else those whose heading includes it."""
    keys = {column: plain(cell[:100]) for column, cell in enumerate(table.headings.cells) if _is_filled(table, column)}
    exact = [column for column, key in keys.items() if key in heading and not {*"+±Δ"} & {*table.headings.cell(column)}]
    return exact or [column for column, key in keys.items() if heading.count_in(key) > words.NOT_CURRENT.count_in(key)]


def _is_filled(table: Table, column: int) -> bool:
    return any(row.cell(column) for row in table.body)


def _unknown(table: Table) -> list[int]:
    """Return the columns whose heading, if any, leaves it open that they hold ratings."""
    others = words.OTHER_HEADING, words.EXPERIENCE, words.NOT_CURRENT
    keys = (plain(table.headings.cell(column)[:100]) for column in range(table.width))
    return [column for column, key in enumerate(keys) if not any(each.count_in(key) for each in others)]


def _numbers(table: Table, column: int) -> list[float]:
    """Return the numbers at the top of a column, if most of its cells are numbers."""
    cells = table.sample(column)
    numbers = [found[0] for found in map(readings, cells) if found]
    return numbers if len(numbers) >= len(cells) / 2 else []


def _look_like_ratings(numbers: Sequence[float]) -> bool:
    """Say whether numbers are in the range of ratings, and are neither years nor a count of rows."""
    if len(numbers) > 2 and (all(n in _YEARS for n in numbers) or all(b == a + 1 for a, b in pairwise(numbers))):
        return False
    low, high = _USUAL_RATINGS
    given = [number for number in numbers if number]
    return sum(low <= number <= high for number in given) > len(given) * 0.6

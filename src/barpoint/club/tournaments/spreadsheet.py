"""The standings as CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator

from barpoint.club.names import shown_name
from barpoint.club.schemas.tournaments import TournamentView
from barpoint.languages.language import Language
from barpoint.messages import tr, trc

_BYTE_ORDER_MARK = "\ufeff"  # without it Excel does not read UTF-8
_FORMULA = re.compile(r'[\s"]*[-=+@]')


def standings_csv(tournament: TournamentView, language: Language) -> str:
    text = io.StringIO()
    text.write(_BYTE_ORDER_MARK + ",".join(_headings(language)) + "\r\n")
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for row in _rows(tournament, language):
        rows.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue()


def _headings(language: Language) -> list[str]:
    return language.say(tr("rank,name,wins,losses,tie_break,prize,withdrawn")).split(",")


def _rows(tournament: TournamentView, language: Language) -> Iterator[list[str | float | None]]:
    """Yield a row of cells for each entrant. Numbers stay plain in every language, so that a spreadsheet can
    sum them.
    """
    entrants = {entrant.id: entrant for entrant in tournament.entrants}
    for row in tournament.standings:
        entrant = entrants[row.entrant]
        withdrawn = language.say(trc("withdrawn", "yes") if entrant.withdrawn else trc("withdrawn", "no"))
        name = language.say(shown_name(entrant.name, bot=False))
        yield [row.rank, name, row.wins, row.losses, row.tie_break, row.prize, withdrawn]


def as_text(name: str) -> str:
    """Put an apostrophe wherever a spreadsheet could find a formula in a CSV's field.

    One whose list separator is a semicolon ignores the quotes around the field, and starts a cell after each.

    >>> as_text("=1+1"), as_text("Ann;=1+1;"), as_text("Ann-Marie; Bo")
    ("'=1+1", "Ann;'=1+1;", 'Ann-Marie; Bo')
    """
    parts = name.split(";")
    return ";".join(f"'{part}" if _FORMULA.match(unicodedata.normalize("NFKC", part)) else part for part in parts)

"""A title and some tables, from which an embed, a workbook and the lines for a chat are all made."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from barpoint.web.language import reader


class Struck(NamedTuple):
    """Points that do not count."""

    points: float


Cell = str | float | Struck | None
Row = Sequence[Cell]
Role = Literal["rank", "name", "figure", "wide", "remark", "workbook"]


class Column(NamedTuple):
    heading: str
    role: Role = "figure"
    """An embed drops a `wide` column if it is narrow, writes a `remark` under the name, and never has `workbook`."""
    places: int = 0
    """The most decimals that are shown."""
    date: int | None = None
    """A time whose day a workbook adds to the heading."""

    @property
    def is_embedded(self) -> bool:
        return self.role not in ("remark", "workbook")

    def text(self, cell: Cell) -> str:
        """Write one of its cells in the reader's language."""
        if isinstance(cell, str):
            return reader.get().say(cell)
        if cell is None:
            return ""
        return reader.get().decimal(cell.points if isinstance(cell, Struck) else cell, self.places)


class Table(NamedTuple):
    title: str
    columns: list[Column]
    rows: list[Row]
    line: Callable[[list[str]], str] | None = None
    """Makes a row's line for a chat from its cells' texts. Without it, a chat gets nothing of this table."""
    embedded: bool = True

    def texts(self, row: Row) -> list[str]:
        return [column.text(cell) for column, cell in zip(self.columns, row, strict=True)]

    def embedded_rows(self) -> Iterator[tuple[list[tuple[Role, str]], str]]:
        """Yield each row as an embed shows it: the role and text of each cell, and the remark under its name."""
        shown = [(index, column) for index, column in enumerate(self.columns) if column.is_embedded]
        remarks = [index for index, column in enumerate(self.columns) if column.role == "remark"]
        for row in self.rows:
            cells = [(column.role, column.text(row[index])) for index, column in shown]
            yield cells, "".join(self.columns[index].text(row[index]) for index in remarks)


class Event(NamedTuple):
    name: str
    date: int | None
    players: int


class Bulletin(NamedTuple):
    title: str
    facts: list[str]
    tables: list[Table]
    starts_at: int | None = None
    """Only an embed shows it, since only a browser knows its reader's time zone."""
    events: Sequence[Event] = ()
    """Only a workbook lists them."""


def dotted(*parts: str | None) -> str:
    """Join facts on one line in the reader's language, leaving out the empty ones."""
    language = reader.get()
    return language.separator.join(language.say(part) for part in parts if part)


def ranked_line(rank: str, name: str, *facts: str) -> str:
    """Write a line such as "1. Ann · 12.5"."""
    return f"{rank}{'. ' if rank else ''}{dotted(reader.get().isolated(name), *facts)}"


def record_line(texts: list[str]) -> str:
    """Write the line of a row that starts with a rank, a name, wins and losses."""
    rank, name, wins, losses, *_ = texts
    return ranked_line(rank, name, scoreline(wins, losses))


def scoreline(first: str, second: str) -> str:
    return f"{first}–{second}"

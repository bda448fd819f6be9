"""A bulletin as a few lines of plain text, for a chat group."""

from barpoint.messages import trn
from barpoint.web.language import reader
from barpoint.web.sharing.bulletin import Bulletin, Table, dotted

_MOST_ROWS = 10
_LEAST_ROWS_A_TABLE = 3


def chat_lines(bulletin: Bulletin, link: str) -> str:
    """Return the title, the first rows of each table, and the link to the rest."""
    tables = [table for table in bulletin.tables if table.line and table.rows]
    paragraphs = [[dotted(bulletin.title), dotted(*bulletin.facts)]]
    for table in tables:
        title = dotted(table.title) if len(tables) > 1 else ""
        paragraphs.append([title, *_first_rows(table, max(_LEAST_ROWS_A_TABLE, _MOST_ROWS // len(tables)))])
    return "\n\n".join("\n".join(filter(None, lines)) for lines in [*paragraphs, [link]])


def _first_rows(table: Table, most: int) -> list[str]:
    assert table.line
    shown = table.rows[: most + 1 if len(table.rows) == most + 1 else most]  # "and 1 more" would take a line too
    lines = [table.line(table.texts(row)) for row in shown]
    if left := len(table.rows) - len(shown):
        lines.append(reader.get().say(trn("and {count} more", "and {count} more", left)))
    return lines

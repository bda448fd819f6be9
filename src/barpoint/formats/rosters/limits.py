"""How large a roster's file may be."""

from barpoint.formats.errors import OverLimit
from barpoint.messages import tr

MAX_BYTES = 10_000_000
TOO_MANY_BYTES = tr("A roster's file can be {most} MB at most.", most=MAX_BYTES // 1_000_000)
MAX_UNPACKED_BYTES = 64_000_000
MAX_ROWS = 10_000
MAX_COLUMNS = 256
MAX_CELLS = 500_000
"""In all sheets together, counting the empty cells above and to the left of filled ones."""


def check_size(rows: int, columns: int, cells_before: int = 0) -> None:
    """Raise OverLimit if a sheet is too large, alone or with the cells of the sheets before it."""
    if rows > MAX_ROWS or columns > MAX_COLUMNS or cells_before + rows * columns > MAX_CELLS:
        raise OverLimit(
            tr(
                "A roster can have at most {rows:,} rows, {columns:,} columns and {cells:,} cells. "
                "Copy the members into a file of their own.",
                rows=MAX_ROWS,
                columns=MAX_COLUMNS,
                cells=MAX_CELLS,
            )
        )

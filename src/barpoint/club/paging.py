"""Cutting a long list into pages."""

from collections.abc import Sequence
from typing import Protocol, TypeVar


class _Numbered(Protocol):
    @property
    def id(self) -> int: ...


Row = TypeVar("Row", bound=_Numbered)


PAGE = 20


def paged(rows: Sequence[Row]) -> tuple[list[Row], int | None]:
    """Return one page of rows, and the cursor for the next or None. Pass one row more than a page, if there is one."""
    return list(rows[:PAGE]), rows[PAGE - 1].id if len(rows) > PAGE else None

"""Reading Caddy's log."""

import msgspec
from msgspec import Struct


class _Problem(Struct, frozen=True):
    detail: str = ""


class Entry(Struct, frozen=True):
    msg: str
    error: str = ""
    problem: _Problem | None = None

    @property
    def reason(self) -> str:
        """What went wrong. Builds of Caddy differ in where they put a certificate authority's words."""
        return self.problem.detail if self.problem else self.error


def entry_in(line: bytes) -> Entry:
    """Read one line. Caddy writes JSON, except for an error that ends it."""
    try:
        return msgspec.json.decode(line, type=Entry)
    except ValueError:
        return Entry(line.decode(errors="replace").strip())

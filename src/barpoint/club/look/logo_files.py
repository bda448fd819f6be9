"""The files that a logo is kept as, and their addresses."""

from typing import NamedTuple

from barpoint.store.look import Look

HEADER = "header.webp"
TAB_ICON = "tab.png"
PREVIEW = "preview.jpg"
ICONS = {192: "icon-192.png", 512: "icon-512.png"}
NAMES = HEADER, TAB_ICON, PREVIEW, *ICONS.values()

HEADER_HEIGHT = 32
"""The most that a logo is high in a page's header, in CSS pixels."""


class Logo(NamedTuple):
    files: dict[str, bytes]
    header_width: int


def path_of(look: Look, name: str) -> str | None:
    """Return the path of one of the logo's files, or None if there is no logo. It changes with the logo."""
    return f"/look/{look.logo}/{name}" if look.logo else None

"""The name, headline, colour, logo and games that a club has chosen."""

from collections.abc import Mapping

from msgspec import Struct
from sqlalchemy import Connection, delete, insert, select, true, update

from barpoint.store.db.schema import logo_files, look


class Look(Struct, frozen=True):
    """What a club has chosen. Each text is empty if it has chosen nothing."""

    name: str = ""
    headline: str = ""
    accent: str = ""
    """A colour, as #rrggbb."""
    logo: str = ""
    """A fingerprint of the logo's files."""
    logo_width: int = 0
    """The logo's width in a page's header, in CSS pixels."""
    withheld_games: str = ""
    """The variants that are not offered, with spaces between. So a game that a later release adds is offered."""


def load(connection: Connection, *, lock: bool = False) -> Look:
    query = select(*(look.c[field] for field in Look.__struct_fields__))
    return Look(*connection.execute(query.with_for_update() if lock else query).one())


def set_text(connection: Connection, field: str, text: str) -> None:
    connection.execute(update(look).values({field: text}))


def set_logo(connection: Connection, fingerprint: str, width: int, files: Mapping[str, bytes]) -> None:
    connection.execute(update(look).values(logo=fingerprint, logo_width=width))
    connection.execute(delete(logo_files))
    for name, content in files.items():
        connection.execute(insert(logo_files).values(name=name, content=content))


def logo_file(connection: Connection, name: str) -> tuple[str, bytes] | None:
    """Return the logo's fingerprint and the content of one of its files, or None if there is no such file."""
    query = select(look.c.logo, logo_files.c.content).join_from(look, logo_files, true())
    row = connection.execute(query.where(logo_files.c.name == name)).first()
    return (row.logo, row.content) if row else None

"""The club's own words on its home page."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, or_, select, update

from barpoint.store.db.schema import club_texts

TextKind = Literal["announcement", "welcome"]


class ClubTexts(Struct, frozen=True):
    """The announcement and the welcome on the home page. Each is plain text, and empty if there is none."""

    announcement: str = ""
    welcome: str = ""


def shown(connection: Connection, now: int) -> ClubTexts:
    current = or_(club_texts.c.expires_at.is_(None), club_texts.c.expires_at > now)
    rows = connection.execute(select(club_texts).where(current))
    return ClubTexts(**{row.kind: row.text for row in rows})


def write(connection: Connection, kind: TextKind, text: str, expires_at: int | None = None) -> None:
    connection.execute(update(club_texts).where(club_texts.c.kind == kind).values(text=text, expires_at=expires_at))

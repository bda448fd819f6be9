"""What moderators read, and what the holder of a one-time link does."""

from typing import Literal

from msgspec import Struct

from barpoint.store.chat import Message
from barpoint.store.moderation.acts import Act
from barpoint.store.moderation.links import OpenLink
from barpoint.store.moderation.members import MemberRecord as MemberRecord
from barpoint.store.moderation.members import Only as Only
from barpoint.store.moderation.texts import ClubTexts as ClubTexts
from barpoint.store.players import Person


class MemberRecords(Struct, frozen=True):
    members: list[MemberRecord]
    next: int | None


class Acts(Struct, frozen=True):
    acts: list[Act]
    """An act's `by` is null when the host did it."""
    next: int | None


class PlayerReport(Struct, frozen=True, kw_only=True):
    id: int
    at: int
    by: Person
    player: Person
    name: str | None
    """The player's name at the time, unless they have since deleted their account."""
    reason: str
    table: str | None
    message: int | None
    talk: list[Message]
    link: str | None
    """The shared collection that it is about."""
    quoted: str | None
    """What was written there at the time."""
    closed: Act | None
    """The moderator's act that closed the report."""


class PlayerReports(Struct, frozen=True):
    reports: list[PlayerReport]
    next: int | None


class OpenLinks(Struct, frozen=True):
    links: list[OpenLink]


class NewLink(Struct, frozen=True):
    id: int
    token: str
    expires_at: int


class LinkPurpose(Struct, frozen=True):
    kind: Literal["reset", "admission", "claim", "setup", "login"]
    name: str | None
    expires_at: int

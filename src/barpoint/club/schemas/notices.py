"""Notices, and the frames of a player's own socket."""

from msgspec import Struct

from barpoint.store.jobs import NoticeKind as NoticeKind
from barpoint.store.players import Person
from barpoint.table.state import Status, TournamentMatch


class Notice(Struct, frozen=True, kw_only=True):
    id: int
    at: int
    kind: NoticeKind
    table: str | None
    tournament: str | None
    read: bool
    text: str
    url: str


class Notices(Struct, frozen=True):
    notices: list[Notice]
    unread: int
    next: int | None


class UnreadNotice(Struct, frozen=True):
    id: int
    kind: NoticeKind
    url: str


class AwaitingMatch(Struct, frozen=True, kw_only=True):
    """One of the player's tournament tables that waits, or is being played live."""

    table: str
    url: str
    pairing: TournamentMatch
    opponent: Person
    status: Status
    ready: bool
    """Whether the player has confirmed."""
    opponent_ready: bool
    slow: bool
    show_ms_left: int | None
    """Null once it is being played, and for an arranged match."""


class NoticeFrame(Struct, frozen=True, tag="notice"):
    notice: Notice


class UnreadFrame(Struct, frozen=True, tag="unread"):
    notices: list[UnreadNotice]
    matches: list[AwaitingMatch]
    """The most urgent first."""

"""The roster, what an import did to it, and the links and merges of its members."""

from msgspec import Struct

from barpoint.formats.rosters.columns import Columns as Columns
from barpoint.formats.rosters.members import Column
from barpoint.rules.variant import RatingPool
from barpoint.store.members import RosterEntry as RosterEntry
from barpoint.store.members import Shown as Shown
from barpoint.store.players import Named


class RosterPage(Struct, frozen=True):
    members: list[RosterEntry]
    next: int | None
    total: int
    """How many members the roster has, whatever was searched for."""
    unclaimed: int
    """How many of them have no login."""


class AddedMember(Struct, frozen=True):
    id: int | None
    """Null in a preview."""
    name: str
    rating: float
    experience: int


class NameHolder(Named, frozen=True):
    """Someone who has a row's name and is not on the roster, with the row's own rating and experience."""

    guest: bool
    may_join: bool
    rating: float | None
    experience: int | None


class RefusedRow(Struct, frozen=True, omit_defaults=True):
    row: int
    detail: str
    holder: NameHolder | None = None


class Imported(Struct, frozen=True, kw_only=True):
    added: list[AddedMember]
    known: list[Named]
    """Those who were members already. Nothing about them changes."""
    refused: list[RefusedRow]
    skipped: list[RefusedRow]
    """Titles, headings, totals and notes."""
    sheets: list[str]
    sheet: int
    """Which of `sheets` was read."""
    columns: list[Column]
    taken: Columns
    question: str | None
    """What the caller must choose before anyone can be imported. Only a preview has one."""


class NewClaimLink(Named, frozen=True):
    token: str
    qr: list[str]
    """The link's QR code, a string of 0 and 1 for each row, without its margin."""


class NewClaimLinks(Struct, frozen=True):
    links: list[NewClaimLink]
    expires_at: int


class MergedRecord(Named, frozen=True):
    rating: float
    experience: int
    results: int
    events: int
    pools: dict[RatingPool, float]
    """Its ratings in the pools other than backgammon's."""


class Merge(Struct, frozen=True):
    """Two records as they were, and the one that they make."""

    gone: MergedRecord
    kept: MergedRecord
    merged: MergedRecord

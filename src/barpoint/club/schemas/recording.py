"""Replies about matches that are being recorded from a real board."""

from msgspec import Struct

from barpoint.club.schemas.history import Scene
from barpoint.formats.draft import Draft, DraftEntry, DraftTerms, DraftVariant, EntryType, Misfit
from barpoint.rules.graph import Node
from barpoint.rules.position import Step
from barpoint.rules.seats import Pair, Seat


class RecordedMoment(Scene, frozen=True, kw_only=True):
    """A game between two entries."""

    due: Seat | None
    """Whose decision is next. Null before the opening roll, and once the game is over."""
    possible: tuple[EntryType, ...]
    """The entries that would fit here."""


class RecordedLine(Struct, frozen=True, kw_only=True):
    entry: DraftEntry
    before: RecordedMoment
    seat: Seat
    steps: tuple[Step, ...] | None
    """A roll's play, forced or as entered. Null while it is still to be chosen."""
    notation: str
    illegal: bool
    has_choice: bool
    misfit: Misfit | None


class RecordedGame(Struct, frozen=True, kw_only=True):
    score: Pair[int]
    """Before the game."""
    crawford: bool
    winner: Seat | None
    points: int | None
    match_over: bool
    """Whether the match has been won or resigned, in this game or before it."""
    lines: int
    misfits: int


class OfferedPlay(Struct, frozen=True):
    steps: tuple[Step, ...]
    notation: str


class PlaysOffered(Struct, frozen=True, kw_only=True):
    line: int
    plays: list[OfferedPlay]
    """The likeliest first. The graph also has any that are left out."""
    by_engine: bool
    """Whether the engine put them in order, and not a rule of thumb."""
    graph: list[Node]


class Recording(Struct, frozen=True, kw_only=True):
    """A draft, with one of its games in full."""

    id: str
    seq: int
    terms: DraftTerms
    games: list[RecordedGame]
    """If the last game that was entered is over and the match is not, an empty one follows it."""
    game: int
    """Which of them `lines` belong to, from 0."""
    lines: list[RecordedLine]
    end: RecordedMoment
    offer: PlaysOffered | None = None


class ListedDraft(Struct, frozen=True):
    id: str
    at: int
    """When it was last changed."""
    terms: DraftTerms
    games: int


class OpenPairing(Struct, frozen=True, kw_only=True):
    """A match of a tournament at the board, which has no record yet."""

    tournament: str
    name: str
    pairing: int
    round: int
    players: Pair[str]
    length: int
    variant: DraftVariant


class Recordings(Struct, frozen=True):
    drafts: list[ListedDraft]
    pairings: list[OpenPairing]
    """Those that the caller may attach a record to, in their latest tournaments."""


class Recorded(Struct, frozen=True):
    review: str
    """The id of the match in the library, and of its review."""


class OwnDraft(Struct, frozen=True):
    id: str
    at: int
    draft: Draft

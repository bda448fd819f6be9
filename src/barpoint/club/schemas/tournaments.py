"""Tournaments. `white`, `orange`, `winner` and `entrant` are entrants' ids."""

from typing import Literal

from msgspec import Struct

from barpoint.rules.seats import Pair
from barpoint.store.players import Person
from barpoint.store.reviews import ReviewStatus
from barpoint.table.state import Status as TableStatus
from barpoint.tournament.state import Bracket, Cancellation, Format, How, Status, TournamentTerms

Next = Literal["start", "play", "wait", "done"]


class EntrantView(Struct, frozen=True, kw_only=True):
    id: int
    player: int | None
    """The player's id, or null for someone with no account."""
    name: str
    withdrawn: bool
    guest: bool
    rating: float | None


class PairingView(Struct, frozen=True, kw_only=True):
    id: int
    round: int
    bracket: Bracket
    position: int
    white: int
    orange: int | None
    """Null for a bye or a vacant place."""
    table: str | None
    winner: int | None
    """An entrant's id, as `white` and `orange` are. Null until decided, and if both lost."""
    how: How | None
    """Null until decided. At the board, a result entered with no reason is `played`."""
    score: Pair[int] | None
    reason: str | None
    table_status: TableStatus | None
    """Only while the pairing is undecided."""
    shown: Pair[bool] | None
    """Which of the players have sent `ready`, while the table waits."""
    show_ms_left: int | None
    """How long the players may still take to show up, while the table waits."""
    review: ReviewStatus | None


class SlotView(Struct, frozen=True, kw_only=True):
    """A place in a knockout's bracket. Its winner goes to `position // 2` of the next round, as white if it is even."""

    bracket: Bracket
    round: int
    position: int
    pairing: int | None
    white: int | None
    orange: int | None
    vacant: Pair[bool]
    """Nobody will come. A side that is null and not vacant is still to be decided."""


class StandingView(Struct, frozen=True, kw_only=True):
    rank: int
    entrant: int
    wins: int
    losses: int
    tie_break: int | None
    """Swiss: the sum of the opponents' wins. Round robin: wins among those tied."""
    prize: int
    """0 until the tournament has finished."""


class TournamentAnnouncement(Struct, frozen=True):
    id: int
    at: int
    text: str


class Allowed(Struct, frozen=True, kw_only=True):
    enter: bool
    direct: bool
    """Announce, extend the time to show up, and enter names at the board."""
    as_moderator: bool = False
    """What they direct is logged, with the reason that they give."""
    start: bool
    cancel: bool
    withdraw: list[int]
    """Entrants."""
    rule: list[int]
    """Pairings whose result the caller may enter or correct."""


class Standpoint(Struct, frozen=True, kw_only=True):
    """What a tournament means for the caller."""

    entrant: int | None
    next: Next | None
    """None for someone who is not entered."""
    play: list[int]
    """Their undecided pairings."""
    waiting_for: list[int]
    """With `next` at "wait", the pairings that must end first."""
    may: Allowed


class TournamentHeading(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    format: Format
    status: Status
    director: Person
    terms: TournamentTerms
    """Its options, other than `name` and `starts_at`. They can be sent again as they are."""
    created_at: int
    starts_at: int | None
    ended_at: int | None
    entrant_count: int
    most_entrants: int
    pot: int
    round: int
    rounds: int
    """As planned for its present entrants."""


class ListedTournament(TournamentHeading, frozen=True, kw_only=True):
    entered: bool


class TournamentList(Struct, frozen=True):
    tournaments: list[ListedTournament]
    next: int | None


class TournamentView(TournamentHeading, frozen=True, kw_only=True):
    seq: int
    cancelled: Cancellation | None
    """Why it was cancelled, if it was."""
    entrants: list[EntrantView]
    pairings: list[PairingView]
    """Each is listed once its players are known."""
    slots: list[SlotView]
    """Every place in a knockout's brackets, later rounds included."""
    standings: list[StandingView]
    consolation_winner: int | None
    announcements: list[TournamentAnnouncement]
    """Newest first."""
    you: Standpoint


class TournamentFrame(Struct, frozen=True, tag="tournament"):
    tournament: TournamentView


class Placing(Struct, frozen=True, kw_only=True):
    """How a player did in a finished tournament."""

    id: str
    name: str
    format: Format
    at: int
    entrant_count: int
    rank: int
    prize: int
    withdrawn: bool
    won_consolation: bool


class Trophies(Struct, frozen=True):
    first: int
    second: int
    third: int
    consolation: int

"""Casual matches that two members have played at a real board."""

from msgspec import Struct

from barpoint.rules.variant import VariantName
from barpoint.store.players import Person


class CasualMatch(Struct, frozen=True, kw_only=True):
    """A match that waits to be confirmed, as the caller sees it."""

    id: int
    opponent: Person
    won: bool
    """Whether the caller won."""
    length: int
    variant: VariantName
    at: int
    expires_at: int
    yours_to_confirm: bool
    """True if the opponent recorded it, and false if the caller did."""


class CasualMatches(Struct, frozen=True):
    matches: list[CasualMatch]
    """Oldest first."""


class CasualRating(Struct, frozen=True):
    """The caller's rating, in the game's pool, after a match that they have confirmed."""

    rating: float
    rating_change: float

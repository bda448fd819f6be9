"""Showing a tournament, a season or the rating list outside the club's pages."""

from typing import Literal, NamedTuple

from msgspec import Struct

from barpoint.rules.variant import RatingPool


class Shared(NamedTuple):
    """Names a tournament, a season or the rating list."""

    kind: Literal["tournament", "season", "ratings"]
    id: str = ""
    pool: RatingPool = "backgammon"
    """Which rating list it is."""

    @property
    def page(self) -> str:
        """The path of its own page."""
        if self.kind != "ratings":
            return f"/{self.kind}s/{self.id}"
        return "/leaderboard" if self.pool == "backgammon" else f"/leaderboard?pool={self.pool}"


class SharingView(Struct, frozen=True):
    text: str
    """A few lines for a chat group, in the caller's language, with a link at their end."""
    embed: str | None
    """The path of the page that other websites may frame, or null unless a moderator has allowed that."""

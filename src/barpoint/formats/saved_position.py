"""A file that holds one position and no play, as eXtreme Gammon's .xgp does."""

from typing import NamedTuple

from barpoint.formats.record import MatchRecord, game_from
from barpoint.rules.seats import Pair
from barpoint.rules.situation import Situation


class SavedPosition(NamedTuple):
    players: Pair[str]
    situation: Situation

    def as_match(self) -> MatchRecord:
        """Return a match of one game that starts from the position, which is how .mat and SGF hold a position."""
        now = self.situation
        return MatchRecord(
            players=self.players,
            length=now.length,
            games=(game_from(now),),
            max_cube=now.max_cube,
            jacoby=now.jacoby,
            beavers=now.beavers,
            variant=now.variant,
        )

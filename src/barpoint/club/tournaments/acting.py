"""A caller at work on a locked tournament: whether they may direct it, and the log of what a moderator does."""

from collections.abc import Collection, Sequence
from functools import cached_property

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.authority import LONGEST_REASON, Authority
from barpoint.club.caller import Caller
from barpoint.club.names import clean_text
from barpoint.club.tournaments.snapshot import moderators_for
from barpoint.store import entrants, tournaments
from barpoint.store.entrants import Listed
from barpoint.store.moderation.acts import ActKind
from barpoint.tournament.checks import entrant_in
from barpoint.tournament.entries import those_out
from barpoint.tournament.state import Tournament


class Acting:
    def __init__(self, connection: Connection, tournament: Tournament, caller: Caller, reason: str | None) -> None:
        self.connection = connection
        self.tournament = tournament
        self.player = caller.player
        self.by_key = caller.by_key
        self.roster = entrants.roster(connection, tournament.id)
        moderators = moderators_for(connection, self.roster)
        self.role = permissions.role_in(tournament, self.roster, moderators, caller.player, by_key=caller.by_key)
        self._reason = reason

    @property
    def is_director(self) -> bool:
        return self.player.id == self.tournament.director

    @cached_property
    def out(self) -> set[int]:
        """The entrants who could only go on by entering again."""
        return those_out(self.tournament, tournaments.undecided_tables(self.connection, self.tournament, waiting=False))

    def listed(self, entrant: int) -> Listed:
        return self.roster[entrant_in(self.tournament, entrant).id]

    def direct(self, act: ActKind, about: Sequence[int] = (), concerned: Collection[int] = ()) -> None:
        """Check that the caller may do something that concerns these entrants, and log it for each that it is about."""
        permissions.check_direct(self.role, concerned)
        people = [self.roster[each] for each in about if each in self.roster]
        for listed in people:
            self.log(act, listed.player, None if listed.player else listed.name)
        if not people:
            self.log(act)

    def log(self, act: ActKind, player: int | None = None, name: str | None = None, earlier: str | None = None) -> None:
        """Log an act about a player, or about an entrant with only a name, if the caller directs as a moderator."""
        if self.role.as_moderator:
            by, id_ = (
                Authority(self.player.id, clean_text(self._reason or "", "reason", LONGEST_REASON)),
                self.tournament.id,
            )
            by.log(self.connection, act, player, detail=id_, tournament=id_, entrant=name, earlier=earlier)

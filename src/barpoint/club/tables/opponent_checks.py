"""Why two people cannot play each other just now, found without trying to seat them."""

from collections.abc import Collection, Iterable

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.errors import NotNow, Refusal, TooMany
from barpoint.messages import tr
from barpoint.store import lobby
from barpoint.store.ledger import DAY_MS
from barpoint.table.stakes import can_cover, host_cannot_cover
from barpoint.table.state import State, Table, Terms


def opponent_gone() -> NotNow:
    return NotNow("opponent_gone", tr("Your opponent has left the club."))


class OpponentChecks:
    """Finds what would stop any two of the players `ids` from playing. It takes no locks, so seating checks again."""

    def __init__(self, connection: Connection, caps: Limits, ids: Collection[int]) -> None:
        self._connection = connection
        self._caps = caps
        self._free_tokens = lobby.free_tokens_of(connection, ids)
        self._apart = lobby.kept_apart(connection, ids)

    def between(self, one: int, another: int, terms: Terms) -> Refusal | None:
        """Return what would refuse these two a table on these terms, at any wager."""
        if one not in self._free_tokens or another not in self._free_tokens:
            return opponent_gone()
        if another in self._apart[one]:
            return permissions.blocked()
        if terms.rated:
            played = lobby.count_rated_between(self._connection, one, another, wall_ms() - DAY_MS)
            try:
                self._caps.check(limits.RATED_BY_PAIR, played)
            except TooMany as refusal:
                return refusal
        return None

    def at(self, table: Table, guest: int) -> Refusal | None:
        """Return what would refuse `guest` the free seat at the table's wager, apart from their own tokens."""
        host = table.occupant("white").player
        refusal = self.between(host, guest, table.terms)
        return refusal or (None if self.covers(host, table.wager) else host_cannot_cover(table.wager))

    def covers(self, player: int, wager: int) -> bool:
        return can_cover(wager, self._free_tokens[player])


def for_player(connection: Connection, caps: Limits, table: Table, player: int) -> Refusal | None:
    """Return what stops this player's next step with the other: filling the free seat, or a rematch."""
    host, guest = table.occupant("white").player, table.players.orange
    if table.terms.one_login or table.pairing:
        return None
    if table.status == "finished" and guest:
        return OpponentChecks(connection, caps, (host, guest)).between(host, guest, table.terms)
    newcomer = table.terms.invited if player == host else player
    if table.status == "waiting" and newcomer and not guest:
        return OpponentChecks(connection, caps, (host, newcomer)).at(table, newcomer)
    return None


def of_challenges(connection: Connection, caps: Limits, states: Iterable[State]) -> dict[str, Refusal]:
    """Return, by table id, why the unanswered challenges among these tables cannot be accepted. Most can."""
    challenges = [
        (table.refereed(), table.terms.invited)
        for table in states
        if table.status == "waiting" and table.terms.invited and not table.players.orange
    ]
    if not challenges:
        return {}
    ids = {player for table, invited in challenges for player in (table.occupant("white").player, invited)}
    checks = OpponentChecks(connection, caps, ids)
    return {table.id: refusal for table, invited in challenges if (refusal := checks.at(table, invited))}

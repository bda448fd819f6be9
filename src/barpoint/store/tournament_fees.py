"""The tokens that a tournament holds, returns and pays."""

from collections import Counter
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection

from barpoint.store import ledger, players
from barpoint.store.ledger import Entry
from barpoint.table.stakes import DAILY_FLOOR
from barpoint.tournament import events as e
from barpoint.tournament.state import Tournament

DIRECTORS_FEE = DAILY_FLOOR
"""The highest fee for which a director who is no moderator may enter someone else."""
DIRECTORS_FEES_A_DAY = 2 * DIRECTORS_FEE
"""The most that all such directors together may charge one player in a day: enough for an entry and a re-entry."""


class NotAgreed(Exception):
    """A director's entry would charge this player more than is allowed without their agreement."""

    def __init__(self, player: int) -> None:
        super().__init__(player)
        self.player = player


def owed(tournament: Tournament) -> Counter[int]:
    """Return the fees of each player's entries, by player id."""
    fee = tournament.terms.fee
    return Counter({each.player: fee * each.fees for each in tournament.entrants.values() if each.player and fee})


def move(connection: Connection, before: Tournament, after: Tournament, events: Sequence[e.Event], at: int) -> None:
    """Make the ledger follow a change of entries, of the fee or to the end. Raises `ledger.Overdrawn` or NotAgreed."""
    held, due = owed(before), owed(after)
    more = due - held
    players.lock_players(connection, more)
    for player in sorted(more):
        ledger.top_up(connection, player, at)
    unasked = {player: more.pop(player) for player in _entered_by_director(after, events) & more.keys()}
    _hold(connection, after, "hold", more, at)
    _hold(connection, after, "directors_hold", unasked, at)
    for player, fee in sorted(unasked.items()):
        if fee > DIRECTORS_FEE or ledger.held_by_directors(connection, player, at) > DIRECTORS_FEES_A_DAY:
            raise NotAgreed(player)
    _hold(connection, after, "release", held - due, at)
    if after.over and not before.over:
        _settle(connection, after, at)


def _entered_by_director(tournament: Tournament, events: Sequence[e.Event]) -> set[int]:
    entries = (each for each in events if isinstance(each, e.Entered | e.Reentered) and each.by == "director")
    return {player for each in entries if (player := tournament.entrants[each.entrant].player)}


def _hold(
    connection: Connection, tournament: Tournament, reason: ledger.Reason, amounts: Mapping[int, int], at: int
) -> None:
    """Hold these amounts of the players' tokens, or release them."""
    sign = -1 if reason == "release" else 1
    entries = [
        entry
        for player, amount in amounts.items()
        for entry in (Entry(player, "tokens", -sign * amount), Entry(player, "held", sign * amount))
    ]
    if entries:
        ledger.post(connection, reason, entries, at, tournament=tournament.id)


def _settle(connection: Connection, tournament: Tournament, at: int) -> None:
    """Pay the prizes from the fees, or return the fees if there are no prizes.

    The pot passes through the bank, so that a statement shows the fee and the prize separately.
    """
    if not tournament.prizes:
        return _hold(connection, tournament, "release", owed(tournament), at)
    fees = [Entry(player, "held", -amount) for player, amount in owed(tournament).items()]
    prizes = [Entry(tournament.entrants[id_].player, "tokens", tokens) for id_, tokens in tournament.prizes.items()]
    ledger.post(connection, "fee", [*fees, Entry(None, "tokens", tournament.pot)], at, tournament=tournament.id)
    ledger.post(connection, "prize", [*prizes, Entry(None, "tokens", -tournament.pot)], at, tournament=tournament.id)

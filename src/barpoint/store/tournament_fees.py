"""The tokens that a tournament holds, returns and pays."""

from collections import Counter
from collections.abc import Mapping

from sqlalchemy import Connection

from barpoint.store import ledger, players
from barpoint.store.ledger import Entry
from barpoint.tournament.state import Tournament


def owed(tournament: Tournament) -> Counter[int]:
    """Return the fees of each player's entries, by player id."""
    fee = tournament.terms.fee
    return Counter({each.player: fee * each.entries for each in tournament.entrants.values() if each.player and fee})


def move(connection: Connection, before: Tournament, after: Tournament, at: int) -> None:
    """Make the ledger follow a change of entries, of the fee or to the end. Raises `ledger.Overdrawn`."""
    held, due = owed(before), owed(after)
    more = due - held
    players.lock_players(connection, more)
    for player in sorted(more):
        ledger.top_up(connection, player, at)
    _hold(connection, after, "hold", more, at)
    _hold(connection, after, "release", held - due, at)
    if after.over and not before.over:
        _settle(connection, after, at)


def _hold(
    connection: Connection, tournament: Tournament, reason: ledger.Reason, amounts: Mapping[int, int], at: int
) -> None:
    """Hold these amounts of the players' tokens, or release them."""
    sign = 1 if reason == "hold" else -1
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

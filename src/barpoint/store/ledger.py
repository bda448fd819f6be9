"""The double-entry ledger of tokens. Each movement's entries sum to 0, and players' rows carry running totals."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from sqlalchemy import BigInteger, Connection, bindparam, func, insert, select, update

from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import ledger, players
from barpoint.table.stakes import DAILY_FLOOR

Reason = Literal["welcome", "top_up", "grant", "hold", "directors_hold", "release", "wager", "fee", "prize"]
DAY_MS = 86_400_000


class Overdrawn(Exception):
    def __init__(self, player: int) -> None:
        super().__init__(player)
        self.player = player


class Entry(NamedTuple):
    player: int | None
    """The player whose tokens change. None is the club's bank, which issues tokens and so stands below zero."""
    pocket: Literal["tokens", "held"]
    amount: int


class LedgerEntry(Struct, frozen=True, omit_defaults=True):
    """One line of a player's statement."""

    id: int
    at: int
    reason: Reason
    amount: int
    table: str | None
    tournament: str | None = None


def _adding_to(pocket: str) -> Prepared:
    balance = players.c[pocket] + bindparam("amount", type_=BigInteger)
    return Prepared(update(players).where(players.c.id == bindparam("player"), balance >= 0).values({pocket: balance}))


_ADD_TO = {pocket: _adding_to(pocket) for pocket in ("tokens", "held")}
_ENTER = Prepared(insert(ledger), "at", "reason", "table_id", "tournament", *Entry._fields)


def post(
    connection: Connection,
    reason: Reason,
    entries: Sequence[Entry],
    at: int,
    table_id: str | None = None,
    *,
    tournament: str | None = None,
) -> None:
    """Record entries that sum to 0, and update the players' balances. Raises Overdrawn if one would go below 0."""
    assert sum(entry.amount for entry in entries) == 0
    # In id order, or two transactions with the same players could deadlock.
    for player, pocket, amount in sorted(entry for entry in entries if entry.player is not None):
        if not _ADD_TO[pocket].run(connection, {"player": player, "amount": amount}):
            assert player is not None
            raise Overdrawn(player)
    rows = [
        {"at": at, "reason": reason, "table_id": table_id, "tournament": tournament, **entry._asdict()}
        for entry in entries
    ]
    _ENTER.run_each(connection, rows)


def issue(connection: Connection, reason: Reason, player: int, amount: int, at: int) -> None:
    """Pay a player tokens from the club's bank."""
    post(connection, reason, [Entry(None, "tokens", -amount), Entry(player, "tokens", amount)], at)


_OWNED = players.c.tokens + players.c.held
_CLAIM_TOP_UP = Prepared(
    update(players)
    .where(players.c.id == bindparam("player"), _OWNED < DAILY_FLOOR, players.c.topped_up_day < bindparam("today"))
    .values(topped_up_day=bindparam("today"))
    .returning(_OWNED)
)


def top_up(connection: Connection, player: int, at: int) -> None:
    """Once a UTC day, bring a player who owns less than the floor up to it."""
    for (owned,) in _CLAIM_TOP_UP.rows(connection, {"player": player, "today": at // DAY_MS}):
        issue(connection, "top_up", player, DAILY_FLOOR - owned, at)


def held_by_directors(connection: Connection, player: int, at: int) -> int:
    """Sum the fees held from a player on this UTC day for entries that a director made."""
    held = ledger.c.player == player, ledger.c.reason == "directors_hold", ledger.c.pocket == "held"
    total = select(func.sum(ledger.c.amount)).where(*held, ledger.c.at >= at // DAY_MS * DAY_MS)
    return int(connection.scalar(total) or 0)


def statement(connection: Connection, player: int, before: int | None, most: int | None) -> list[LedgerEntry]:
    """Return the entries that changed a player's total, newest first. Holds and releases are left out."""
    query = select(
        ledger.c.id, ledger.c.at, ledger.c.reason, ledger.c.amount, ledger.c.table_id, ledger.c.tournament
    ).where(ledger.c.player == player, ledger.c.reason.not_in(["hold", "directors_hold", "release"]))
    if before is not None:
        query = query.where(ledger.c.id < before)
    return [LedgerEntry(*row) for row in connection.execute(query.order_by(ledger.c.id.desc()).limit(most))]

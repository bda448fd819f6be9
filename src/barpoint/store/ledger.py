"""Tokens. Every movement is a set of entries that sum to nothing; the players' rows carry the running totals."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, insert, select, update

from barpoint.store.schema import ledger, players
from barpoint.table.stakes import DAILY_FLOOR

Reason = Literal["welcome", "top_up", "grant", "hold", "release", "wager"]
DAY_MS = 86_400_000


class Overdrawn(Exception):
    def __init__(self, player: int) -> None:
        super().__init__(player)
        self.player = player


class Entry(NamedTuple):
    player: int | None
    """None is the club's bank, which issues tokens and so stands below zero."""
    pocket: Literal["tokens", "held"]
    amount: int


def post(
    connection: Connection, reason: Reason, entries: Sequence[Entry], at: int, table_id: str | None = None
) -> None:
    assert sum(entry.amount for entry in entries) == 0
    # In id order, or two transactions with the same players could deadlock.
    for player, pocket, amount in sorted(entry for entry in entries if entry.player is not None):
        balance = players.c[pocket] + amount
        changed = connection.execute(
            update(players).where(players.c.id == player, balance >= 0).values({pocket: balance})
        )
        if changed.rowcount != 1:
            assert player is not None
            raise Overdrawn(player)
    rows = [{"at": at, "reason": reason, "table_id": table_id, **entry._asdict()} for entry in entries]
    connection.execute(insert(ledger), rows)


def issue(connection: Connection, reason: Reason, player: int, amount: int, at: int) -> None:
    post(connection, reason, [Entry(None, "tokens", -amount), Entry(player, "tokens", amount)], at)


def top_up(connection: Connection, player: int, at: int) -> None:
    """Once a UTC day, bring a player who owns less than the floor up to it."""
    owned, today = players.c.tokens + players.c.held, at // DAY_MS
    due = update(players).where(players.c.id == player, owned < DAILY_FLOOR, players.c.topped_up_day < today)
    if (before := connection.scalar(due.values(topped_up_day=today).returning(owned))) is not None:
        issue(connection, "top_up", player, DAILY_FLOOR - before, at)


def statement(connection: Connection, player: int, before: int | None, most: int | None) -> list[dict[str, Any]]:
    """What changed the player's fortune, newest first. Holding and releasing a limit does not."""
    query = select(ledger.c.id, ledger.c.at, ledger.c.reason, ledger.c.amount, ledger.c.table_id.label("table")).where(
        ledger.c.player == player, ledger.c.reason.not_in(["hold", "release"])
    )
    if before is not None:
        query = query.where(ledger.c.id < before)
    return [row._asdict() for row in connection.execute(query.order_by(ledger.c.id.desc()).limit(most))]

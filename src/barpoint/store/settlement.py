"""What a table's start and end do to tokens and ratings, inside the transaction of that move."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from barpoint.errors import NotNow
from barpoint.formats.record import recorded_as
from barpoint.messages import tr
from barpoint.rules.seats import SEATS, Pair, Seat
from barpoint.store import ledger, results
from barpoint.store.ledger import Entry
from barpoint.store.library import entries
from barpoint.store.players import cards_of
from barpoint.table.events import Event, Rolled
from barpoint.table.state import Over, Table


class Rated(NamedTuple):
    """A player's rating after a table, and how much the table changed it."""

    after: float
    change: float


def hold_stakes(connection: Connection, table: Table, at: int) -> None:
    if not table.limit:
        return
    try:
        ledger.post(connection, "hold", _holding(table, table.limit), at, table.id)
    except ledger.Overdrawn as overdrawn:
        name = cards_of(connection, [overdrawn.player])[overdrawn.player].name
        detail = tr(
            "{name} can no longer cover the limit of {limit}, so the table cannot start.", name=name, limit=table.limit
        )
        raise NotNow("cannot_cover", detail) from None


def settle(connection: Connection, table: Table, events: list[Event], at: int) -> dict[int, Rated]:
    """Pay out a finished table, add it to its players' results and libraries, and return their new ratings."""
    assert isinstance(table.phase, Over)
    if table.is_practice:
        return {}
    result = table.phase.result
    match = results.Match(
        players=Pair(*(table.occupant(seat).player for seat in SEATS)),
        winner=result.winner,
        at=at,
        length=table.terms.length,
        how=result.how,
        rated=table.counts_for_rating,
        pool=table.terms.rules.pool,
        kind=result.kind,
        points=result.points,
        tokens=result.tokens,
        dice=Pair(*(_dice_totals(events, seat) for seat in SEATS)),
        table_id=table.id,
    )
    rows = results.record(connection, [match])
    entries.add_table(connection, rows, recorded_as(table.terms.rules))
    if table.limit:
        ledger.post(connection, "release", _holding(table, -table.limit), at, table.id)
        payment = [Entry(match.win.loser, "tokens", -result.tokens), Entry(match.win.winner, "tokens", result.tokens)]
        ledger.post(connection, "wager", payment, at, table.id)
    return {row["player"]: Rated(row["rating"], row["rating_change"]) for row in rows if match.rated}


def _holding(table: Table, amount: int) -> list[Entry]:
    """Return the ledger entries that hold `amount` from each player, or release it if it is negative."""
    ids = [table.occupant(seat).player for seat in SEATS]
    return [entry for player in ids for entry in (Entry(player, "tokens", -amount), Entry(player, "held", amount))]


def _dice_totals(events: Iterable[Event], seat: Seat) -> Mapping[str, int]:
    """Count a seat's doubles and each face that it rolled. Opening throws, which are shared, are left out."""
    rolls = [event.dice for event in events if isinstance(event, Rolled) and event.seat == seat]
    faces = [face for roll in rolls for face in roll]
    return {"doubles": sum(a == b for a, b in rolls)} | {f"face_{face}": faces.count(face) for face in range(1, 7)}

"""What a table's start and end do to tokens and ratings, inside the transaction of that move."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection, exists, insert, select, update

from barpoint.errors import NotNow
from barpoint.messages import tr
from barpoint.rules.seats import SEATS, Seat, other
from barpoint.store import ledger
from barpoint.store.db.schema import players, results
from barpoint.store.ledger import Entry
from barpoint.store.library import entries
from barpoint.store.players import cards_of
from barpoint.table.events import Event, Rolled
from barpoint.table.ratings import Standing, rating_changes
from barpoint.table.state import Over, Result, Table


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
    ids = {seat: table.occupant(seat).player for seat in SEATS}
    winner, loser = ids[result.winner], ids[other(result.winner)]
    rated = _rate(connection, table, result, winner, loser) if table.counts_for_rating else {}
    if table.limit:
        ledger.post(connection, "release", _holding(table, -table.limit), at, table.id)
        payment = [Entry(loser, "tokens", -result.tokens), Entry(winner, "tokens", result.tokens)]
        ledger.post(connection, "wager", payment, at, table.id)
    rows = [
        {
            "table_id": table.id,
            "player": player,
            "seat": seat,
            "opponent": ids[other(seat)],
            "at": at,
            "won": player == winner,
            "kind": result.kind,
            "how": result.how,
            "points": result.points,
            "length": table.terms.length,
            "tokens": result.tokens if player == winner else -result.tokens,
            "rating": rated[player].after if rated else None,
            "rating_change": rated[player].change if rated else None,
            **_dice_totals(events, seat),
        }
        for seat, player in ids.items()
        if player > 0
    ]
    connection.execute(insert(results), rows)
    entries.add_table(connection, rows)
    return rated


def _holding(table: Table, amount: int) -> list[Entry]:
    """Return the ledger entries that hold `amount` from each player, or release it if it is negative."""
    ids = [table.occupant(seat).player for seat in SEATS]
    return [entry for player in ids for entry in (Entry(player, "tokens", -amount), Entry(player, "held", amount))]


def _rate(connection: Connection, table: Table, result: Result, winner: int, loser: int) -> dict[int, Rated]:
    both = select(players.c.id, players.c.rating, players.c.experience).where(players.c.id.in_([winner, loser]))
    locked = connection.execute(both.order_by(players.c.id).with_for_update(key_share=True))
    standings = {row.id: Standing(row.rating, row.experience) for row in locked}
    changes = rating_changes(standings[winner], standings[loser], table.terms.length, result.kind)
    met = exists().where(results.c.player == winner, results.c.opponent == loser, results.c.rating.is_not(None))
    new_rival = 0 if connection.scalar(select(met)) else 1
    rated = {}
    for player, change in zip((winner, loser), changes, strict=True):
        rating = standings[player].rating + change
        experience = standings[player].experience + (table.terms.length or 1)
        values = {"rating": rating, "experience": experience, "rivals": players.c.rivals + new_rival}
        connection.execute(update(players).where(players.c.id == player).values(values))
        rated[player] = Rated(rating, change)
    return rated


def _dice_totals(events: Iterable[Event], seat: Seat) -> dict[str, Any]:
    """Count a seat's doubles and each face that it rolled. Opening throws, which are shared, are left out."""
    rolls = [event.dice for event in events if isinstance(event, Rolled) and event.seat == seat]
    faces = [face for roll in rolls for face in roll]
    return {"doubles": sum(a == b for a, b in rolls)} | {f"face_{face}": faces.count(face) for face in range(1, 7)}

"""Recording results, whether they come from a table, a real board or a ruling. Each player of a match gets a row."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, and_, delete, insert, select

from barpoint.rules.scoring import Kind
from barpoint.rules.seats import SEATS, Pair, Seat, other
from barpoint.rules.variant import RatingPool
from barpoint.store import ratings
from barpoint.store.db.schema import results
from barpoint.store.ratings import Step, Win
from barpoint.table.state import How as TableHow

How = TableHow | Literal["board", "ruling"]

WON_AS_PLAYED = results.c.won != and_(results.c.table_id.is_not(None), results.c.how == "ruling")
"""Whether a row's player won before any ruling reversed their table. Ratings go by this."""


class Match(Struct, frozen=True, kw_only=True):
    """A finished game or match. It comes from a table, from a tournament's pairing, or is a casual one."""

    players: Pair[int]
    winner: Seat
    at: int
    length: int
    how: How
    rated: bool
    pool: RatingPool
    kind: Kind = "normal"
    points: int = 0
    tokens: int = 0
    dice: Pair[Mapping[str, int]] = Pair({}, {})
    """Each seat's counts of its dice, by column."""
    table_id: str | None = None
    tournament: str | None = None
    pairing: int | None = None
    casual: int | None = None

    @property
    def win(self) -> Win:
        return Win(self.players[self.winner], self.players[other(self.winner)], self.length, self.kind, self.pool)


_SHARED = "at", "length", "how", "pool", "kind", "points", "table_id", "tournament", "pairing", "casual"


def record(connection: Connection, matches: Sequence[Match]) -> list[dict[str, Any]]:
    """Store results, rate those that are rated in the order given, and return the rows. The computer gets none."""
    wins = [match.win for match in matches if match.rated]
    steps = iter(ratings.rate(connection, wins) if wins else ())
    rows = []
    for match in matches:
        step = next(steps) if match.rated else {}
        rows += [_row(match, seat, step) for seat in SEATS if match.players[seat] > 0]
    if rows:
        connection.execute(insert(results), rows)
    return rows


def take_back(connection: Connection, which: ColumnElement[bool]) -> None:
    """Delete these rows, and undo what they did to ratings."""
    moved = ratings.take_back(connection, which)
    connection.execute(delete(results).where(which))
    ratings.recount_rivals(connection, moved)


def take_back_casual(connection: Connection, id_: int) -> list[int]:
    """Take back a casual match, and return its players, the winner first. Of two transactions, only one gets them."""
    which = results.c.casual == id_
    query = select(results.c.player).where(which).order_by(results.c.won.desc()).with_for_update()
    if pair := list(connection.scalars(query)):
        take_back(connection, which)
    return pair


def _row(match: Match, seat: Seat, steps: Mapping[int, Step]) -> dict[str, Any]:
    player, won = match.players[seat], seat == match.winner
    return {
        "player": player,
        "seat": seat,
        "opponent": match.players[other(seat)],
        "won": won,
        "tokens": match.tokens if won else -match.tokens,
        **{name: getattr(match, name) for name in _SHARED},
        **steps.get(player, Step())._asdict(),
        **match.dice[seat],
    }

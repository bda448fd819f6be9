"""What a tournament's table shows that can change after it has ended: the tournament's name, and a ruling."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from barpoint.rules.seats import Seat
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import tournaments, verdicts
from barpoint.table.state import State


class Verdict(NamedTuple):
    """The ruling that stands on a table's match."""

    winner: Seat
    reason: str | None
    by_moderator: bool


class InTournament(NamedTuple):
    name: str
    """The tournament's present name."""
    verdict: Verdict | None


_LOAD = Prepared(
    select(tournaments.c.name, *(verdicts.c[name] for name in Verdict._fields))
    .outerjoin_from(tournaments, verdicts, verdicts.c.table_id == bindparam("table_id"))
    .where(tournaments.c.code == bindparam("tournament"))
)
_REMOVE = Prepared(delete(verdicts).where(verdicts.c.table_id == bindparam("table_id")))
_ADD = Prepared(insert(verdicts), "table_id", *Verdict._fields)


def load(connection: Connection, state: State) -> InTournament | None:
    rows = state.pairing and _LOAD.rows(connection, {"table_id": state.id, "tournament": state.pairing.tournament})
    if not rows:
        return None
    name, winner, reason, by_moderator = rows[0]
    return InTournament(name, Verdict(winner, reason, bool(by_moderator)) if winner else None)


def set_verdicts(connection: Connection, by_table: Mapping[str, Verdict | None]) -> None:
    """Replace these tables' verdicts. The caller must touch the tables, so that their pages hear of it."""
    for table_id, verdict in by_table.items():
        _REMOVE.run(connection, {"table_id": table_id})
        if verdict:
            _ADD.run(connection, {"table_id": table_id, **verdict._asdict()})

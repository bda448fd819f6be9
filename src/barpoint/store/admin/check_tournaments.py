"""Auditing tournaments: each snapshot against its events, its entrants, its tables and the ledger."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from typing import Any

from sqlalchemy import Connection, Row, exists, func, select

from barpoint.errors import Unavailable
from barpoint.store import official_results
from barpoint.store.db.schema import (
    entrants,
    ledger,
    name_holders,
    outbox,
    tables,
    tournament_changes,
    tournaments,
    verdicts,
)
from barpoint.store.jobs import AdvanceTournament
from barpoint.store.tournament_fees import owed
from barpoint.store.tournaments import Placed, columns_of, decode_events, decode_state, entrant_columns
from barpoint.tournament import swiss
from barpoint.tournament.events import first_state, next_state
from barpoint.tournament.state import Tournament


def tournament_faults(connection: Connection, at_stake: Counter[int]) -> Iterator[str]:
    """Yield a line for each fault in a tournament, and add the fees that are held to `at_stake`."""
    lost = select(ledger.c.tournament).where(
        ledger.c.tournament.is_not(None), ~exists().where(tournaments.c.code == ledger.c.tournament)
    )
    for code in connection.scalars(lost.distinct()):
        yield f"tournament {code}: it is missing, but has rows in ledger"
    for row in connection.execute(select(tournaments), execution_options={"yield_per": 50}):
        try:
            state = decode_state(row.snapshot, row.format)
        except Unavailable:
            yield f"tournament {row.code}: it was written by a newer release of Barpoint; upgrade to read it"
            continue
        except (ValueError, TypeError) as error:
            yield f"tournament {row.code}: its snapshot cannot be read ({error})"
            continue
        if not state.over:
            at_stake.update(owed(state))
        for fault in (
            *_row_faults(connection, row, state),
            *_history_faults(connection, state),
            *_token_faults(connection, state),
            *_table_faults(connection, state),
            *_holder_faults(connection, state),
            *_verdict_faults(connection, state),
            *_result_faults(connection, state),
        ):
            yield f"tournament {row.code}: {fault}"


def _row_faults(connection: Connection, row: Row[Any], state: Tournament) -> Iterator[str]:
    for name, value in columns_of(state).items():
        if getattr(row, name) != value:
            yield f"its {name} column says {getattr(row, name)}, but its snapshot {value}"
    copied = entrant_columns(state)
    wanted: set[tuple[Any, ...]] = {(id_, state.entrants[id_].player, *copied[id_].values()) for id_ in copied}
    query = select(*(entrants.c[name] for name in ("id", "player", *Placed._fields, "wins", "length_won")))
    found = {tuple(each) for each in connection.execute(query.where(entrants.c.tournament == row.code))}
    for entrant in sorted({each[0] for each in found ^ wanted}):
        yield f"the row of entrant {entrant} is missing, or not as in its snapshot"


def _holder_faults(connection: Connection, state: Tournament) -> Iterator[str]:
    query = select(name_holders.c.entrant, name_holders.c.player).where(name_holders.c.tournament == state.id)
    for id_, player in connection.execute(query):
        if id_ not in state.entrants or (state.entrants[id_].player and not state.official) or state.entrant_of(player):
            yield f"player {player} holds the name of entrant {id_}, which they cannot have picked"


def _verdict_faults(connection: Connection, state: Tournament) -> Iterator[str]:
    """Yield the tables that show another winner than their pairing has. Those that 0.2.0 ruled on show none."""
    seated = {pairing.table: pairing for pairing in state.pairings.values() if pairing.table}
    query = select(verdicts.c.table_id, verdicts.c.winner).where(verdicts.c.table_id.in_(seated))
    for table_id, seat in connection.execute(query):
        pairing = seated[table_id]
        if pairing.winner != (pairing.white if seat == "white" else pairing.orange):
            yield f"the table of pairing {pairing.id} shows a ruling for {seat}, who has not won it"


def _result_faults(connection: Connection, state: Tournament) -> Iterator[str]:
    present = official_results.recorded(connection, state.id)
    wanted = official_results.due(connection, state, present, 0)
    wrong = [id_ for id_ in present | wanted if present.get(id_) != wanted.get(id_)]
    for id_ in sorted(wrong + [each.id for each in official_results.at_odds_with_table(connection, state)]):
        yield f"the result recorded for pairing {id_} is missing, or not as in its snapshot"


def _history_faults(connection: Connection, state: Tournament) -> Iterator[str]:
    query = select(tournament_changes).where(tournament_changes.c.tournament == state.id)
    history = connection.execute(query.order_by(tournament_changes.c.seq)).all()
    if [change.seq for change in history] != list(range(state.seq + 1)):
        yield f"it has {len(history)} changes, but should have those numbered 0 to {state.seq}"
        return
    try:
        opening, *later = (decode_events(change.events, change.format) for change in history)
        replayed = reduce(next_state, later, first_state(state.id, opening))
    except Exception as error:  # damaged events can break the replay in any way
        yield f"its events cannot be replayed ({error!r})"
        return
    if differing := [name for name in state.__struct_fields__ if getattr(state, name) != getattr(replayed, name)]:
        yield f"its snapshot differs from its events in {', '.join(differing)}"


def _token_faults(connection: Connection, state: Tournament) -> Iterator[str]:
    if state.prizes and (paid := sum(state.prizes.values())) != state.pot:
        yield f"its prizes sum to {paid}, but its pot is {state.pot}"
    wanted: dict[tuple[int | None, str], int] = {}
    for entrant in state.entrants.values():
        fee = state.terms.fee * entrant.fees
        returned = fee if state.over and not state.prizes else 0
        wanted[entrant.player, "tokens"] = state.prizes.get(entrant.id, 0) + returned - fee
        wanted[entrant.player, "held"] = 0 if state.over else fee
    sums = select(ledger.c.player, ledger.c.pocket, func.sum(ledger.c.amount)).where(ledger.c.tournament == state.id)
    rows = connection.execute(sums.group_by(ledger.c.player, ledger.c.pocket))
    found = {(player, pocket): amount for player, pocket, amount in rows}
    for key in wanted | found:
        if (entered := found.get(key, 0)) != (amount := wanted.get(key, 0)):
            whose, which = f"player {key[0]}" if key[0] else "the bank", "held" if key[1] == "held" else "free"
            yield f"the ledger moves {entered} {which} tokens for {whose}, not {amount}"


def _table_faults(connection: Connection, state: Tournament) -> Iterator[str]:
    seated = {pairing.table: pairing for pairing in state.pairings.values() if pairing.table}
    query = select(tables.c.id, tables.c.status, tables.c.white, tables.c.orange).where(tables.c.id.in_(seated))
    rows = {row.id: row for row in connection.execute(query)}
    stalled = swiss.is_due(state)
    for table_id, pairing in seated.items():
        row = rows.get(table_id)
        if row is None or [row.white, row.orange] != [state.entrants[each].player for each in pairing.entrants]:
            yield f"the table of pairing {pairing.id} is missing, or has other players"
        elif row.status not in ("waiting", "playing"):
            stalled |= not (pairing.outcome or state.over)
        elif pairing.outcome or state.over:
            yield f"pairing {pairing.id} is over, but its table is {row.status}"
    job = select(outbox.c.id).where(outbox.c.kind == AdvanceTournament.kind, outbox.c.lane == state.id)
    if stalled and not connection.scalar(job.limit(1)):
        yield "it is due to go on, but has no job in the outbox"

"""The tournament matches that await a player, which every page shows."""

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club.schemas.notices import AwaitingMatch
from barpoint.rules.seats import SEATS, other
from barpoint.store import heartbeat, lobby, players, tournaments
from barpoint.table.state import Table, Waiting, seat_of


def awaiting(connection: Connection, player: int) -> list[AwaitingMatch]:
    """Return the player's tournament tables that wait, and the live ones in play, the most urgent first.

    An arranged match waits for weeks, so it is left out unless a player has confirmed or its agreed time has come.
    """
    if not (names := tournaments.running_for(connection, player)):
        return []
    now = heartbeat.club_time(connection)
    own = [state.refereed() for state in lobby.unfinished_of(connection, [player]) if state.pairing]
    idle = _idle(connection, own)
    matches = [
        match for table in own if table.id not in idle and (match := _match(connection, table, player, names, now))
    ]
    return sorted(matches, key=lambda match: (match.slow, _can_wait(match), match.show_ms_left or 0))


def _can_wait(match: AwaitingMatch) -> bool:
    return match.pairing.arranged and match.status == "waiting"


def _idle(connection: Connection, tables: list[Table]) -> set[str]:
    """Return the ids of the arranged matches at which nobody is ready, and whose agreed time is not now."""
    empty = {
        table.id: table.pairing.tournament
        for table in tables
        if table.pairing and table.pairing.arranged and not any(table.occupant(seat).seed for seat in SEATS)
    }
    return empty.keys() - {
        pairing.table
        for tournament_id in set(empty.values())
        for pairing in tournaments.load(connection, tournament_id).undecided
        if pairing.arrangement and pairing.arrangement.nearness == "come"
    }


def _match(connection: Connection, table: Table, player: int, names: dict[str, str], now: int) -> AwaitingMatch | None:
    seat, phase, pairing = seat_of(table.players, player), table.phase, table.pairing
    if not (seat and pairing) or (table.terms.slow and table.status != "waiting"):
        return None
    opponent = table.occupant(other(seat)).player
    return AwaitingMatch(
        table=table.id,
        url=f"/t/{table.id}",
        pairing=replace(pairing, name=names.get(pairing.tournament, pairing.name)),
        opponent=players.people_of(connection, [opponent])[opponent],
        status=table.status,
        ready=table.occupant(seat).seed is not None,
        opponent_ready=table.occupant(other(seat)).seed is not None,
        slow=table.terms.slow,
        show_ms_left=max(0, phase.deadline - now) if isinstance(phase, Waiting) and not pairing.arranged else None,
    )

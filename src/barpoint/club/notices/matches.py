"""The tournament matches that await a player, which every page shows."""

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club.schemas.notices import AwaitingMatch
from barpoint.rules.seats import other
from barpoint.store import heartbeat, lobby, players, tournaments
from barpoint.table.state import Table, Waiting, seat_of


def awaiting(connection: Connection, player: int) -> list[AwaitingMatch]:
    """Return the player's tournament tables that wait, and the live ones in play, the most urgent first."""
    if not (names := tournaments.running_for(connection, player)):
        return []
    now = heartbeat.club_time(connection)
    matches = [
        match
        for table in lobby.unfinished_refereed(connection, player)
        if (match := _match(connection, table, player, names, now))
    ]
    return sorted(matches, key=lambda match: (match.slow, match.show_ms_left or 0))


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
        slow=table.terms.slow,
        show_ms_left=max(0, phase.deadline - now) if isinstance(phase, Waiting) else None,
    )

"""Marking a guest who registers as a program."""

from sqlalchemy import Connection

from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.tables.dispatcher import Dispatcher
from barpoint.store import heartbeat, lobby, outbox, players, tables, tournaments
from barpoint.store.jobs import AdvanceTournament
from barpoint.store.tables import Moment
from barpoint.table.commands import Leave
from barpoint.table.state import seat_of


def mark_as_bot(connection: Connection, dispatcher: Dispatcher, player: int) -> None:
    """Mark a player as a bot, and take them out of their tournaments and unstarted "Play now" tables.

    Their tables must be locked already.
    """
    players.mark_bot(connection, player)
    for tournament_id in tournaments.ids_of(connection, player, current=True):
        outbox.add(connection, AdvanceTournament(tournament_id))
    now = Moment(heartbeat.club_time(connection), wall_ms())
    for table in lobby.unfinished_of(connection, [player]):
        if table.terms.seeking and table.status == "waiting" and seat_of(table.players, player):
            dispatcher.change(connection, tables.load(connection, table.id), player, Leave(), now)

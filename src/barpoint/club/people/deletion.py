"""Taking a player out of the club, and away from every table, in one transaction."""

from sqlalchemy import Connection

from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.tables.dispatcher import Dispatcher
from barpoint.club.tournaments.changes import Changes, only
from barpoint.errors import NotNow
from barpoint.messages import tr
from barpoint.store import (
    casual,
    collections,
    drills,
    heartbeat,
    lobby,
    notes,
    notices,
    players,
    recordings,
    rollouts,
    seat_names,
    tables,
    tournaments,
)
from barpoint.store.db import codec
from barpoint.store.db.database import allow_long_statements
from barpoint.store.library import entries
from barpoint.store.moderation import acts, links, reports
from barpoint.store.players import Player
from barpoint.store.tables import Moment, Stored
from barpoint.table.commands import Leave
from barpoint.table.referee import Referee
from barpoint.table.state import seat_of
from barpoint.tournament.commands import CatchUp


def delete_player(
    connection: Connection, dispatcher: Dispatcher, player: Player, *, forfeiting: bool = False
) -> set[str]:
    """Erase a player and their data, and return the ids of the tables that changed.

    `player` is as they were when their password was checked. A running game against another person refuses the
    deletion, or with `forfeiting` is lost.
    """
    # Lock tournaments, then tables, then the player. Once the player is locked, no other table can seat them.
    for tournament_id in tournaments.ids_of(connection, player.id, current=True):
        tournaments.load(connection, tournament_id, lock=True)
    _lock_tables(connection, player.id)
    if players.lock_to_erase(connection, player.id) != player.password_hash:
        raise NotNow("password_changed", tr("Your password has just been changed, so nothing was deleted."))
    table_ids = _lock_tables(connection, player.id)
    now = Moment(heartbeat.club_time(connection), wall_ms())
    left = [
        _leave(connection, dispatcher, tables.load(connection, table_id), player.id, now, forfeiting=forfeiting)
        for table_id in table_ids
    ]
    allow_long_statements(connection)
    casual.erase(connection, player.id)
    collections.erase(connection, player.id)
    drills.erase(connection, player.id)
    notes.erase(connection, player.id)
    notices.erase(connection, player.id)
    recordings.erase(connection, player.id)
    rollouts.erase(connection, player.id)
    seat_names.erase(connection, player.id)
    links.end_all_of(connection, player.id)
    acts.erase_names(connection, player.id)
    reports.erase_names(connection, player.id)
    tournaments.erase(connection, player.id)
    entries.erase(connection, player.id)
    players.erase(connection, player.id)
    for tournament_id in tournaments.ids_of(connection, player.id, current=True):
        ended = Changes(dispatcher).make(connection, tournament_id, only(CatchUp()), now).ended
        table_ids += [committed.stored.state.id for committed in ended]
    return {*table_ids, *(earlier for stored in left if stored for earlier, _ in stored.also_changed)}


def _lock_tables(connection: Connection, player: int) -> list[str]:
    table_ids = [state.id for state in lobby.unfinished_of(connection, [player])]
    tables.touch(connection, table_ids)
    return table_ids


def _leave(
    connection: Connection, dispatcher: Dispatcher, stored: Stored, player: int, now: Moment, *, forfeiting: bool
) -> Stored | None:
    state, seat = stored.state, seat_of(stored.state.players, player)
    if state.status not in ("waiting", "playing") or player not in state.people:
        return None  # it changed while its lock was awaited
    if state.kind != "free" and state.status == "playing" and seat:
        if not (state.terms.one_login or forfeiting):
            raise NotNow("still_playing", tr("Finish or give up your games against other people first."))
        referee = Referee(state.refereed(), now.club_ms)
        referee.forfeit(seat, "idle")
        return dispatcher.commit(
            connection, stored, codec.next_state(state, referee.events), referee.events, now
        ).stored
    if state.pairing:
        return None  # their withdrawal will end it
    if seat or state.kind != "free":
        return dispatcher.change(connection, stored, player, Leave(), now).stored
    return None

"""Muting and blocking, and parting two players whom a block finds at one table."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from sqlalchemy import Connection

from barpoint.club.tables.dispatcher import Command, Dispatcher
from barpoint.errors import Forbidden, Invalid, NotNow
from barpoint.freeboard.commands import Permit
from barpoint.freeboard.state import FreeBoard
from barpoint.messages import tr
from barpoint.store import lobby, players
from barpoint.store.db.database import Database
from barpoint.table.commands import Leave
from barpoint.table.state import State


async def ignore(
    database: Database, dispatcher: Dispatcher, player: int, other: int, how: Literal["mute", "block"] | None
) -> None:
    if other == player:
        raise Invalid("own_block", tr("You cannot mute or block yourself."))

    def work(connection: Connection) -> list[State]:
        lobby.lock_pair(connection, player, other)
        players.ignore(connection, player, other, how)
        return lobby.unfinished_of(connection, [player, other]) if how == "block" else []

    for state in await database.write(work):
        for sender, command in _separating_commands(state, player, other):
            with suppress(Forbidden, NotNow):  # they left first, or the game has begun
                await dispatcher.submit(state.id, sender, command)


def _separating_commands(state: State, blocker: int, blocked: int) -> Iterator[tuple[int, Command]]:
    """Yield the commands, each with its sender, that separate two players at a table after a block.

    The blocker calls off a challenge. At any other table the host stays. A running refereed game is played to its end.
    """
    host, guest, pair = state.players.white, state.players.orange, {blocker, blocked}
    if host not in pair:
        return
    (visitor,) = pair - {host}
    if isinstance(state, FreeBoard):
        if visitor in state.permitted:
            yield host, Permit(player=visitor, allowed=False)
        if visitor == guest:
            yield visitor, Leave()
    elif state.status == "waiting":
        if visitor == state.terms.invited:
            yield blocker, Leave()
        elif visitor == guest:
            yield visitor, Leave()

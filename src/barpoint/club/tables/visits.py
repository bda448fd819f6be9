"""Coming back to one's tables: which of them wait, and what has happened at one since the last visit."""

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.runtime.readers import Read, Readers
from barpoint.club.runtime.timekeeper import Timekeeper
from barpoint.club.schemas.history import Change, Visit
from barpoint.club.schemas.tables import Turns
from barpoint.club.tables.views import table_view
from barpoint.store import chat, lobby, players, sizes, tables, visits
from barpoint.store.db import codec
from barpoint.store.db.database import Database
from barpoint.store.tables import Stored
from barpoint.store.visits import Seen

MOST_CHANGES_SHOWN = 12
"""The most changes shown to a returning player. More pile up only for someone who played on without the page."""


class Visits:
    def __init__(self, database: Database, readers: Readers, keeper: Timekeeper) -> None:
        self._database = database
        self._readers = readers
        self._keeper = keeper

    async def turns(self, player: int) -> Turns:
        return await self._readers.value_of(Read.of(_turns, player, self._keeper.now()))

    async def since_last(self, table_id: str, player: int) -> Visit:
        read = Read.together(_since_last, table_id, player, self._keeper.now())
        return await self._readers.value_of(read.sized_by(_size_since_last, table_id, player))

    async def note(self, table_id: str, player: int, seq: int, message: int) -> None:
        await self._database.write(_note, table_id, player, Seen(seq, message))


def _turns(connection: Connection, player: int, now: int) -> Turns:
    own = lobby.unfinished_refereed(connection, player)
    due = [table for table in own if table.awaited == player and not table.terms.one_device]
    due.sort(key=lambda table: (not table.terms.timed, table.deadline))
    cards = tables.cards_by_table(connection, due)
    return Turns([table_view(Stored(table, cards[table.id], 0, {}, None), now) for table in due])


def _size_since_last(connection: Connection, table_id: str, player: int) -> int:
    """Return the size of the table's whole history if the player has missed any of it, since it is then replayed."""
    missed = visits.last(connection, table_id, player).seq < tables.load(connection, table_id).state.seq
    return sizes.of_table(connection, table_id) if missed else 0


def _since_last(connection: Connection, table_id: str, player: int, now: int) -> Visit:
    stored = tables.load(connection, table_id)
    state, seen = stored.state, visits.last(connection, table_id, player)
    permissions.check_seated(state, player)
    if seen.seq >= state.seq:
        return Visit(seq=seen.seq, chat=seen.chat, before=None, changes=[])
    history = tables.history(connection, table_id)
    first = max(seen.seq, state.seq - MOST_CHANGES_SHOWN) + 1
    before = codec.replayed(state, [change.events for change in history[:first]])
    cards = tables.cards_at(connection, before)  # another may have had the seat then
    return Visit(
        seq=seen.seq,
        chat=seen.chat,
        before=table_view(replace(stored, state=before, cards=cards, ratings={}, rematch=None), now),
        changes=[Change(*change) for change in history[first:]],
    )


def _note(connection: Connection, table_id: str, player: int, seen: Seen) -> None:
    state = tables.load(connection, table_id).state
    permissions.check_seated(state, player)
    lobby.lock_player(connection, player)
    players.lock_players(connection, [player])
    newest = max((message.id for message in chat.latest(connection, table_id, most=1)), default=0)
    visits.note(connection, table_id, player, Seen(min(seen.seq, state.seq), min(seen.chat, newest)))

"""Finding members, acting on them, and reading the log."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from barpoint.club.authority import Authority
from barpoint.club.moderation import acts
from barpoint.club.names import clean_name
from barpoint.club.paging import PAGE, paged
from barpoint.club.people.accounts import Accounts
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.moderation import Acts, MemberRecord, MemberRecords, Only
from barpoint.name_keys import name_key
from barpoint.store import players
from barpoint.store.db.database import Database
from barpoint.store.moderation import acts as log
from barpoint.store.moderation import members
from barpoint.store.players import Player


class Members:
    def __init__(self, database: Database, accounts: Accounts) -> None:
        self._database = database
        self._accounts = accounts

    async def find(self, typed: str, only: Only | None, before: int | None) -> MemberRecords:
        found = await self._database.read(members.find, wall_ms(), name_key(typed), only, before, PAGE + 1)
        return MemberRecords(*paged(found))

    async def one(self, player: int) -> MemberRecord:
        if found := await self._database.read(members.one, wall_ms(), player):
            return found
        raise players.no_such_player()

    async def log(self, reader: int, player: int | None, before: int | None) -> Acts:
        return Acts(*paged(await self._database.read(log.latest, player, before, PAGE + 1, reader=reader)))

    async def set_banned(self, by: Authority, player: int, *, banned: bool) -> None:
        await self._database.write(_act, partial(acts.set_banned, banned=banned), by, player)

    async def silence(self, by: Authority, player: int, minutes: int) -> None:
        await self._database.write(_act, partial(acts.silence, minutes=minutes), by, player)

    async def unsilence(self, by: Authority, player: int) -> None:
        await self._database.write(_act, acts.unsilence, by, player)

    async def grant(self, by: Authority, player: int, tokens: int) -> None:
        await self._database.write(_act, partial(acts.grant, tokens=tokens), by, player)

    async def rename(self, by: Authority, player: int, typed_name: str) -> None:
        rename = partial(acts.rename, name=clean_name(typed_name))
        await self._accounts.change_player(player, lambda connection: _act(connection, rename, by, player))


def _act(
    connection: Connection, act: Callable[[Connection, Authority, Player], None], by: Authority, player: int
) -> None:
    act(connection, by, acts.subject(connection, by, player))

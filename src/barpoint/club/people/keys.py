"""Making, listing and revoking a player's keys."""

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.caller import Caller
from barpoint.club.ids import new_id
from barpoint.club.live.attendance import Attendance
from barpoint.club.names import clean_key_name
from barpoint.club.people import passwords
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.keys import KeyList, NewKey
from barpoint.errors import Unauthenticated
from barpoint.messages import tr
from barpoint.store import keys, players
from barpoint.store.db.database import Database


class Keys:
    def __init__(self, database: Database, attendance: Attendance, caps: Limits) -> None:
        self._database = database
        self._attendance = attendance
        self._caps = caps

    async def listed(self, player: int) -> KeyList:
        return KeyList(await self._database.read(keys.of_player, player, wall_ms()))

    async def make(self, caller: Caller, typed_name: str) -> NewKey:
        permissions.check_manage_account(by_key=caller.by_key)
        player, token = caller.player.id, passwords.new_token()
        key = keys.Key(new_id(), clean_key_name(typed_name), wall_ms(), None)

        def work(connection: Connection) -> None:
            # Lock against a change of password, so that it ends either this login first or the new key afterwards.
            players.locked_password_hash(connection, player)
            if not players.valid_logins(connection, [caller.token_hash]):
                raise Unauthenticated("unknown_caller", tr("Your login has ended, so nothing was done. Log in again."))
            players.drop_unused_logins(connection, player, key.at, keep=caller.token_hash)
            self._caps.check(limits.KEYS, len(keys.of_player(connection, player, key.at)))
            keys.add(connection, player, key, passwords.hash_token(token))

        await self._database.write(work)
        return NewKey(key.id, token)

    async def revoke(self, caller: Caller, key_id: str) -> None:
        def work(connection: Connection) -> str:
            token_hash = keys.token_hash_of(connection, caller.player.id, key_id)
            if token_hash != caller.token_hash:
                permissions.check_manage_account(by_key=caller.by_key)
            players.end_login(connection, caller.player.id, token_hash)
            return token_hash

        revoked = await self._database.write(work)
        # Close this node's sockets that use the key. Other nodes close theirs after their next heartbeat.
        for listener in self._attendance.listeners:
            if listener.token_hash == revoked:
                listener.end("revoked")

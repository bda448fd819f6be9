"""Guests, accounts and logins."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Literal, NamedTuple, TypeVar

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.caller import Caller
from barpoint.club.names import clean_name
from barpoint.club.people import blocking, passwords
from barpoint.club.people.bots import mark_as_bot
from barpoint.club.people.deletion import delete_player
from barpoint.club.people.own_data import everything_about, own_view
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.quotas import Quotas
from barpoint.club.runtime.readers import Read
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.people import Me, OwnData, Welcome
from barpoint.club.tables.dispatcher import Dispatcher
from barpoint.club.tables.rooms import Rooms
from barpoint.errors import Forbidden, NotNow, Unauthenticated, Unavailable
from barpoint.messages import tr
from barpoint.name_keys import name_key, spelling_key
from barpoint.store import identities, ledger, lobby, players, tables
from barpoint.store.db.database import Database
from barpoint.store.identities import Identity
from barpoint.store.library import entries
from barpoint.store.players import NO_PASSWORD, Person, Player
from barpoint.table.stakes import DAILY_FLOOR

T = TypeVar("T")
Credential = str | Identity
"""What an account logs in with: a password, or an identity that a provider has vouched for."""

# Each hash takes 64 MB while it runs.
_HASHING_THREADS = 2
# How often a key's last use is written down. Its owner is shown that time.
_KEY_USE_NOTED_EVERY_MS = 60_000
# For this long after it begins, a login stands in for a password.
_RECENT_MS = 10 * 60_000
# The reply is built in memory, so above this size downloading one's data counts against the limit on library downloads.
LARGE_LIBRARY_BYTES = 10_000_000


class Login(NamedTuple):
    token: str
    player: int


class Accounts:
    def __init__(
        self,
        database: Database,
        dispatcher: Dispatcher,
        rooms: Rooms,
        caps: Limits,
        quotas: Quotas,
        *,
        registration_open: bool,
        members_only: bool,
        passwords_on: bool,
    ) -> None:
        self._database = database
        self._dispatcher = dispatcher
        self._rooms = rooms
        self._caps = caps
        self._quotas = quotas
        self._registration_open = registration_open
        self._members_only = members_only
        self._passwords_on = passwords_on
        self._hashing = ThreadPoolExecutor(_HASHING_THREADS, "argon2")

    def close(self) -> None:
        self._hashing.shutdown(cancel_futures=True)

    async def caller(self, token: str, *, writing: bool = False) -> Caller | None:
        """Return the caller that a token belongs to, or None, and note the token's use. A banned player is refused.

        `writing` says that a write follows: if the database is away, this fails at once rather than wait twice.
        """
        token_hash, now = passwords.hash_token(token), wall_ms()
        if not (found := await self._database.read(players.by_token, token_hash, now)):
            return None
        player, used_at, by_key = found
        if now - used_at >= (_KEY_USE_NOTED_EVERY_MS if by_key else players.USE_NOTED_EVERY_MS):
            try:
                await self._database.write(players.note_use, player.id, token_hash, now)
            except Unavailable as refusal:  # a full disk must not keep anyone from reading
                if writing and refusal.code == "database_away":
                    raise
        permissions.check_not_banned(player)
        return Caller(player, token_hash, by_key)

    async def me(self, player: int) -> Me:
        return await self._database.read(own_view, await self._topped_up(player))

    async def own_data(self, player: Player) -> Read[OwnData]:
        _, library_bytes = await self._database.read(entries.uploaded, player.id)
        if library_bytes > LARGE_LIBRARY_BYTES:
            await self._caps.spend(limits.LIBRARY_DOWNLOADS, player.id)
        return Read.of(everything_about, player).sized("archive")

    async def new_guest(self, typed_name: str | None, address: str) -> Welcome:
        permissions.check_new_guest(members_only=self._members_only)
        name = None if typed_name is None else clean_name(typed_name)
        await self._count_newcomer(address)
        if name:
            return await self.welcome(await self._database.write(_create, name, None))
        digits = 4
        while True:
            number = 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))
            try:
                return await self.welcome(await self._database.write(_create, f"Guest-{number}", None))
            except NotNow:
                digits += 1

    async def register(
        self,
        caller: Caller | None,
        typed_name: str,
        credential: Credential,
        address: str,
        *,
        bot: bool = False,
        admit: Callable[[Connection, int], None] | None = None,
    ) -> Welcome:
        """Create an account and log it in. A caller who is a guest becomes that account.

        `admit` lets someone into a closed club. It is called with the new account in its transaction, and may refuse.
        """
        permissions.check_register(registration_open=self._registration_open or admit is not None)
        name = clean_name(typed_name)
        if caller and caller.player.guest:
            permissions.check_manage_account(by_key=caller.by_key)
            _check_rename(caller.player, name)
        self._check_form(credential)
        registered = await self._database.read(players.is_tied, caller.token_hash) if caller else False
        if registered:
            raise _already_registered()
        # Check the password first, so that a refused one does not count against the address's limit on new players.
        await self._caps.spend(limits.LOGINS_BY_ADDRESS, address)
        await self._check_strength(credential, name)
        await self._count_newcomer(address)
        password_hash = await self._password_hash(credential)

        def admitted(connection: Connection, login: Login) -> Login:
            _link_if_identity(connection, login.player, credential)
            if admit:
                admit(connection, login.player)
            return login

        def create(connection: Connection) -> Login:
            return admitted(connection, _create(connection, name, password_hash, bot=bot))

        if caller is None or not caller.player.guest:
            return await self.welcome(await self._database.write(create))

        def promote(connection: Connection) -> Login:
            guest = caller.player.id
            if players.locked_password_hash(connection, guest) is not None:
                raise _already_registered()
            players.rename(connection, guest, name)
            players.set_password(connection, guest, password_hash)
            if bot:
                mark_as_bot(connection, self._dispatcher, guest)
            login = add_login(connection, guest)
            players.tie_logins(connection, guest, passwords.hash_token(login.token))
            return admitted(connection, login)

        return await self.welcome(await self.change_player(caller.player.id, promote))

    async def log_in(self, name: str, password: str, address: str) -> Welcome:
        permissions.check_passwords(passwords_on=self._passwords_on)
        await self._caps.spend(limits.LOGINS_BY_ADDRESS, address)
        player = await self._database.read(players.by_name, name)
        if not await self._is_password(player, name, password, address) or player is None:
            raise _bad_login()
        permissions.check_not_banned(player)
        return await self.welcome(await self._database.write(_log_in_by_password, player))

    async def log_in_anew(
        self, player: Person, credential: Credential, store: Callable[[Connection, str], None]
    ) -> Welcome:
        """Log in with a new credential. `store` is given the password hash in the same transaction, and may refuse."""
        self._check_form(credential)
        await self._check_strength(credential, player.name)
        password_hash = await self._password_hash(credential)

        def work(connection: Connection) -> Login:
            store(connection, password_hash)
            _link_if_identity(connection, player.id, credential)
            return add_login(connection, player.id)

        return await self.welcome(await self.change_player(player.id, work))

    async def log_out(self, caller: Caller) -> None:
        if caller.player.guest and not caller.by_key:  # a guest cannot log in again to revoke their keys
            await self._database.write(players.end_logins, caller.player.id)
        else:
            await self._database.write(players.end_login, caller.player.id, caller.token_hash)

    async def edit(self, caller: Caller, typed_name: str | None, preferences: dict[str, Any] | None) -> Me:
        player, name = caller.player.id, None if typed_name is None else clean_name(typed_name)
        if name:
            permissions.check_manage_account(by_key=caller.by_key)
            _check_rename(caller.player, name)

        def change(connection: Connection) -> None:
            if name:
                players.rename(connection, player, name)
            if preferences:
                players.merge_preferences(connection, player, preferences)

        await (self.change_player(player, change) if name else self._database.write(change))
        return await self.me(player)

    async def ignore(self, player: int, other: int, how: Literal["mute", "block"] | None) -> Me:
        with self._quotas.using(limits.DAILY_IGNORES, player):
            await blocking.ignore(self._database, self._dispatcher, player, other, how)
        return await self.me(player)

    async def change_password(self, caller: Caller, old_password: str, password: str, address: str) -> None:
        permissions.check_manage_account(by_key=caller.by_key)
        permissions.check_change_password(caller.player)
        self._check_form(password)
        await self.confirm(caller, old_password, address, "old_password")
        await self._hash(passwords.check_not_guessable, password, caller.player.name)
        password_hash = await self._hash(passwords.hash_password, password)

        def change(connection: Connection) -> None:
            if players.locked_password_hash(connection, caller.player.id) != caller.player.password_hash:
                raise Forbidden("wrong_password", tr("Your password has just been changed."), field="old_password")
            players.set_password(connection, caller.player.id, password_hash)
            players.end_logins(connection, caller.player.id, keep=caller.token_hash)

        await self._database.write(change)

    async def delete(self, caller: Caller, password: str, address: str) -> None:
        permissions.check_manage_account(by_key=caller.by_key)
        player = caller.player
        if not player.guest:
            await self.confirm(caller, password, address, "password")
        for table_id in await self._database.write(delete_player, self._dispatcher, player):
            self._rooms.changed(table_id)

    async def _count_newcomer(self, address: str) -> None:
        await self._caps.spend(limits.NEW_PLAYERS, address)
        await self._caps.spend(limits.NEW_PLAYERS_A_DAY, address)

    async def welcome(self, login: Login) -> Welcome:
        return Welcome(login.token, await self.me(login.player))

    async def _topped_up(self, player_id: int) -> Player:
        player, now = await self._database.read(players.by_id, player_id), wall_ms()
        if player.tokens + player.held >= DAILY_FLOOR or player.topped_up_day >= now // ledger.DAY_MS:
            return player
        await self._database.write(ledger.top_up, player_id, now)
        return await self._database.read(players.by_id, player_id)

    async def change_player(self, player: int, change: Callable[[Connection], T]) -> T:
        """Run a change to a player, such as a new name, and refresh the unfinished tables that show them."""

        def work(connection: Connection) -> tuple[T, list[str]]:
            table_ids = [state.id for state in lobby.unfinished_of(connection, [player])]
            tables.touch(connection, table_ids)
            return change(connection), table_ids

        result, table_ids = await self._database.write(work)
        for table_id in table_ids:
            self._rooms.changed(table_id)
        return result

    def uses_password(self, player: Player) -> bool:
        return self._passwords_on and player.has_password

    async def is_recent(self, caller: Caller) -> bool:
        return wall_ms() - await self._database.read(players.logged_in_at, caller.token_hash) < _RECENT_MS

    async def confirm(self, caller: Caller, password: str, address: str, field: str) -> None:
        """Make sure that the caller is the account's owner: by its password or, if it uses none, by a recent login."""
        player = caller.player
        if password:
            permissions.check_passwords(passwords_on=self._passwords_on)
        if self.uses_password(player):
            if not await self._is_password(player, player.name, password, address):
                raise Forbidden("wrong_password", tr("That is not your password."), field=field)
        elif not await self.is_recent(caller):
            raise Forbidden("sign_in_again", tr("Sign in again first, to show that this account is yours."))

    def _check_form(self, credential: Credential) -> None:
        if isinstance(credential, str):
            permissions.check_passwords(passwords_on=self._passwords_on)
            passwords.check_length(credential)

    async def _check_strength(self, credential: Credential, name: str) -> None:
        if isinstance(credential, str):
            await self._hash(passwords.check_not_guessable, credential, name)

    async def _password_hash(self, credential: Credential) -> str:
        return await self._hash(passwords.hash_password, credential) if isinstance(credential, str) else NO_PASSWORD

    async def _is_password(self, player: Player | None, name: str, password: str, address: str) -> bool:
        # Counted by address too, so that a stranger's guesses do not soon lock the owner out.
        key = spelling_key(player.name if player else name)[:100]
        attempts = ((limits.LOGINS_AS_NAME, key, address), (limits.LOGINS_AS_NAME_ANYWHERE, key, ""))
        for attempt in attempts:
            await self._caps.spend(*attempt)
        right = await self._hash(
            passwords.matches, player.password_hash if player and player.has_password else None, password
        )
        for attempt in attempts if right else ():
            await self._caps.forgive(*attempt)
        return right

    async def _hash(self, work: Callable[..., T], *arguments: str | None) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._hashing, work, *arguments)


def _create(connection: Connection, name: str, password_hash: str | None, *, bot: bool = False) -> Login:
    player = players.create(connection, name, name_key(name), password_hash, wall_ms())
    if bot:
        players.mark_bot(connection, player)
    return add_login(connection, player)


def _link_if_identity(connection: Connection, player: int, credential: Credential) -> None:
    if isinstance(credential, Identity):
        identities.link(connection, player, credential)


def _check_rename(player: Player, name: str) -> None:
    if name != player.name:
        permissions.check_speak(player, wall_ms())


def _already_registered() -> NotNow:
    return NotNow("already_registered", tr("This guest has already registered."))


def _bad_login() -> Unauthenticated:
    return Unauthenticated("bad_login", tr("That name and password do not match."), field="password")


def _log_in_by_password(connection: Connection, player: Player) -> Login:
    """Add a login for a player whose password has been checked, unless it changed during that slow check."""
    if players.locked_password_hash(connection, player.id) != player.password_hash:
        raise _bad_login()
    return add_login(connection, player.id)


def add_login(connection: Connection, player: int) -> Login:
    token = passwords.new_token()
    players.add_login(connection, player, passwords.hash_token(token), wall_ms())
    return Login(token, player)

"""Signing in through the club's provider, and linking an account to it."""

import asyncio
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.caller import Caller
from barpoint.club.members.claims import Claims
from barpoint.club.moderation.links import Links
from barpoint.club.people import passwords
from barpoint.club.people.accounts import Accounts, Login, add_login
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.schemas.people import SignInStart, WaysIn, Welcome
from barpoint.club.settings import Settings
from barpoint.club.sign_in import host_links
from barpoint.club.sign_in.attempt import Attempt
from barpoint.club.sign_in.first_name import first_name
from barpoint.errors import Forbidden, NotFound, NotNow
from barpoint.messages import tr
from barpoint.store import identities, players
from barpoint.store.db.database import Database
from barpoint.store.identities import Identity

if TYPE_CHECKING:
    from barpoint.club.sign_in.provider import Provider, Vouched


class SignedIn(NamedTuple):
    token: str
    link_unused: bool = False
    """Whether they came with a one-time link that their account can still use."""
    name_made_up: bool = False


class SignIns:
    def __init__(
        self, database: Database, accounts: Accounts, links: Links, claims: Claims, caps: Limits, settings: Settings
    ) -> None:
        self._database = database
        self._accounts = accounts
        self._links = links
        self._claims = claims
        self._caps = caps
        self._settings = settings
        self._loaded: Provider | None = None

    async def ways_in(self, caller: Caller) -> WaysIn:
        linked = await self._database.read(self._identity_of, caller.player.id) is not None
        return WaysIn(self._accounts.uses_password(caller.player), linked, await self._accounts.is_recent(caller))

    async def proof_of(self, caller: Caller, password: str, address: str) -> str:
        """Check that the caller may link an identity, and return what ties the attempt to their login.

        A link is a lasting way in, so an old login alone is not enough where the account has a password to ask for.
        """
        permissions.check_manage_account(by_key=caller.by_key)
        if caller.player.guest:
            raise Forbidden("account_needed", tr("A guest has no account to link. Sign in instead."))
        ways = await self.ways_in(caller)
        if password or (ways.password and not ways.recent):
            await self._accounts.confirm(caller, password, address, "password")
        return await self._database.read(_proof, caller)

    async def begin(self, attempt: Attempt, address: str) -> SignInStart:
        await self._caps.spend(limits.LOGINS_BY_ADDRESS, address)
        return SignInStart(await (await self._provider()).login_page(attempt))

    async def finish(
        self, attempt: Attempt | None, answer: dict[str, str], caller: Caller | None, address: str
    ) -> SignedIn:
        """Log in whoever the provider vouches for. `answer` is the query that it sent the browser back with."""
        await self._caps.spend(limits.LOGINS_BY_ADDRESS, address)
        provider = await self._provider()
        if attempt is None or answer.get("state") != attempt.state:
            raise _not_begun_here()
        vouched = await provider.vouched(attempt, answer)
        if attempt.proof is not None:
            return SignedIn((await self._database.write(self._link, attempt, caller, vouched.identity)).token)
        kind = (await self._links.purpose(attempt.token, address)).kind if attempt.token else None
        if attempt.token and kind == "reset":
            return SignedIn((await self._links.reset(attempt.token, vouched.identity, address)).token)
        if login := await self._database.write(_log_in, vouched.identity):
            return SignedIn(login.token, link_unused=kind not in (None, "admission"))
        guest = caller if caller and caller.player.guest and attempt.keep_guest else None
        if attempt.token and kind == "claim":
            return SignedIn((await self._claims.claim(attempt.token, vouched.identity, guest, address)).token)
        return await self._register(vouched, attempt.token, guest, address)

    async def unlink(self, caller: Caller) -> None:
        permissions.check_manage_account(by_key=caller.by_key)

        def work(connection: Connection) -> None:
            player = players.lock(connection, caller.player.id)
            if not (identity := self._identity_of(connection, player.id)):
                raise NotFound("not_found", tr("This account is not linked to a provider."))
            if not self._accounts.uses_password(player):
                raise NotNow("last_way_in", tr("That is the only way to log in to this account."))
            identities.unlink(connection, player.id, identity.issuer)
            players.end_logins(connection, player.id, keep=caller.token_hash)

        await self._database.write(work)

    async def use_host_link(self, token: str, address: str) -> Welcome:
        await self._caps.spend(limits.LOGINS_BY_ADDRESS, address)
        return await self._accounts.welcome(await self._database.write(host_links.use, token))

    async def _register(self, vouched: "Vouched", token: str | None, guest: Caller | None, address: str) -> SignedIn:
        name, made_up = await self._database.read(first_name, vouched.names, guest.player if guest else None)
        if token:
            welcome = await self._links.admit(token, guest, name, vouched.identity, address, bot=False)
        else:
            admit = (lambda *_: None) if self._settings.oidc_trust_all else None
            welcome = await self._accounts.register(guest, name, vouched.identity, address, admit=admit)
        return SignedIn(welcome.token, name_made_up=made_up)

    def _link(self, connection: Connection, attempt: Attempt, caller: Caller | None, identity: Identity) -> Login:
        """Link an identity to the caller's account, or confirm the one that it has, and log in afresh."""
        if caller is None or caller.by_key or caller.player.guest:
            raise _not_begun_here()
        player = players.lock(connection, caller.player.id).id
        if attempt.proof != _proof(connection, caller):
            raise _not_begun_here()
        if (linked := self._identity_of(connection, player)) is None:
            identities.link(connection, player, identity)
        elif linked != identity:
            raise Forbidden("other_identity", tr("This account is linked to someone else at that provider."))
        return add_login(connection, player)

    def _identity_of(self, connection: Connection, player: int) -> Identity | None:
        linked = identities.of_player(connection, player)
        return next((each for each in linked if each.issuer == self._settings.oidc_issuer), None)

    async def _provider(self) -> "Provider":
        if not self._settings.oidc_issuer:
            raise NotFound("no_provider", tr("This club has no provider to sign in with."))
        self._loaded = self._loaded or await asyncio.to_thread(_load, self._settings)
        return self._loaded


def _load(settings: Settings) -> "Provider":
    from barpoint.club.sign_in.provider import Provider

    return Provider(settings)


def _proof(connection: Connection, caller: Caller) -> str:
    """Return a digest that holds for one login, until that ends or the password changes.

    The caller cannot make it to get round their password, because they do not know that password's hash.
    """
    began = players.logged_in_at(connection, caller.token_hash)
    return passwords.hash_token(f"{caller.token_hash} {began} {caller.player.password_hash}")


def _log_in(connection: Connection, identity: Identity) -> Login | None:
    if (player := identities.owner(connection, identity)) is None:
        return None
    permissions.check_not_banned(players.lock(connection, player))
    return add_login(connection, player)


def _not_begun_here() -> Forbidden:
    return Forbidden("sign_in_stale", tr("This sign-in has expired, or was begun in another browser. Try again."))

"""One-time links, which reset a password, admit someone to a closed club, or make its first moderator."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.authority import Authority
from barpoint.club.caller import Caller
from barpoint.club.moderation import acts, first_moderator
from barpoint.club.people import passwords
from barpoint.club.people.accounts import Accounts, Credential
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.moderation import LinkPurpose, NewLink, OpenLinks
from barpoint.club.schemas.people import Welcome
from barpoint.errors import NotFound, NotNow
from barpoint.messages import tr
from barpoint.store import claim_links, login_links, outbox
from barpoint.store.db.database import Database
from barpoint.store.jobs import Notify
from barpoint.store.ledger import DAY_MS
from barpoint.store.moderation import links, setup_links
from barpoint.store.moderation.links import OpenLink

_RESET_MS = DAY_MS
_ADMISSION_MS = 14 * DAY_MS


class Links:
    def __init__(self, database: Database, accounts: Accounts, caps: Limits) -> None:
        self._database = database
        self._accounts = accounts
        self._caps = caps

    async def listed(self) -> OpenLinks:
        return OpenLinks(await self._database.read(links.all_open, wall_ms()))

    async def make(self, by: Authority, player: int | None) -> NewLink:
        """Make a one-time link that resets `player`'s password or, without a player, admits a newcomer.

        A reset link replaces any earlier one for that player.
        """
        token, now = passwords.new_token(), wall_ms()
        expires_at = now + (_ADMISSION_MS if player is None else _RESET_MS)

        def work(connection: Connection) -> int:
            assert by.moderator is not None
            if player is not None:
                member = acts.subject(connection, by, player)
                if member.banned:
                    raise NotNow("member_banned", tr("{name} is banned. Lift the ban first.", name=member.name))
                links.end_all_of(connection, player)
            links.drop_expired(connection, now)
            self._caps.check(limits.OPEN_LINKS, len(links.all_open(connection, now)))
            by.log(connection, "admission_link" if player is None else "reset_link", player)
            link_id = links.add(connection, passwords.hash_token(token), player, by.moderator, by.reason, expires_at)
            if player is not None:  # tell them now: using the link ends their logins, and so their push messages
                outbox.add(connection, Notify((player,), "password_link", str(link_id)))
            return link_id

        return NewLink(await self._database.write(work), token, expires_at)

    async def revoke(self, by: Authority, link_id: int) -> None:
        def work(connection: Connection) -> None:
            if not (link := links.by_id(connection, link_id, wall_ms())):
                raise link_gone()
            by.log(connection, "revoke_link", link.player.id if link.player else None)
            _spend(connection, link)

        await self._database.write(work)

    async def purpose(self, token: str, address: str) -> LinkPurpose:
        """Return what a one-time link is for, without using it up."""
        await self._caps.spend(limits.LOGINS_BY_ADDRESS, address)
        token_hash, now = passwords.hash_token(token), wall_ms()
        if claim := await self._database.read(claim_links.by_token, token_hash, now):
            return LinkPurpose("claim", claim.name, claim.expires_at)
        if expires_at := await self._database.read(setup_links.expiry, token_hash, now):
            return LinkPurpose("setup", None, expires_at)
        if login := await self._database.read(login_links.by_token, token_hash, now):
            return LinkPurpose("login", login.name, login.expires_at)
        if not (link := await self._database.read(links.by_token, token_hash, now)):
            raise link_gone()
        if link.player:
            return LinkPurpose("reset", link.player.name, link.expires_at)
        return LinkPurpose("admission", None, link.expires_at)

    async def reset(self, token: str, credential: Credential, address: str) -> Welcome:
        link = await self._open(token, address)
        if not (player := link.player):
            raise link_gone()

        def work(connection: Connection, password_hash: str) -> None:
            by = Authority(link.by.id, link.reason)
            member = acts.subject(connection, by, player.id)
            _spend(connection, link)
            permissions.check_not_banned(member)
            acts.reset_password(connection, by, member, password_hash)
            outbox.add(connection, Notify((member.id,), "password_reset", str(link.id)))

        return await self._accounts.log_in_anew(player, credential, work)

    async def admit(
        self, token: str, caller: Caller | None, name: str, credential: Credential, address: str, *, bot: bool
    ) -> Welcome:
        admit = await self.admission(token, address)
        return await self._accounts.register(caller, name, credential, address, bot=bot, admit=admit)

    async def admission(self, token: str, address: str) -> Callable[[Connection, int], None]:
        """Check a link that lets someone register, and return the step that uses it up for their new account.

        The first moderator's link is such a link, and also promotes them.
        """
        await self._caps.spend(limits.LOGINS_BY_ADDRESS, address)
        token_hash, now = passwords.hash_token(token), wall_ms()
        if await self._database.read(setup_links.expiry, token_hash, now):
            return partial(_promote_first, token_hash)
        if not (link := await self._database.read(links.by_token, token_hash, now)) or link.player:
            raise link_gone()

        def admit(connection: Connection, player: int) -> None:
            _spend(connection, link)
            Authority(link.by.id, link.reason).log(connection, "admitted", player)

        return admit

    async def promote(self, token: str, caller: Caller, address: str) -> None:
        """Make the caller's account the club's first moderator."""
        permissions.check_manage_account(by_key=caller.by_key)
        await self._caps.spend(limits.LOGINS_BY_ADDRESS, address)
        token_hash = passwords.hash_token(token)
        await self._database.write(lambda connection: _promote_first(token_hash, connection, caller.player.id))

    async def _open(self, token: str, address: str) -> OpenLink:
        await self._caps.spend(limits.LOGINS_BY_ADDRESS, address)
        if link := await self._database.read(links.by_token, passwords.hash_token(token), wall_ms()):
            return link
        raise link_gone()


def _spend(connection: Connection, link: OpenLink) -> None:
    if not links.take(connection, link.id):
        raise link_gone()


def _promote_first(token_hash: str, connection: Connection, player: int) -> None:
    if not first_moderator.promote(connection, token_hash, player):
        raise link_gone()


def link_gone() -> NotFound:
    return NotFound("link_gone", tr("This link has been used, has expired or is incomplete."))

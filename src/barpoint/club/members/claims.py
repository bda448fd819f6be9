"""One-time links with which the real person takes over the record of a member with no login."""

from collections.abc import Sequence

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.authority import Authority
from barpoint.club.caller import Caller
from barpoint.club.members import merging
from barpoint.club.moderation.links import link_gone
from barpoint.club.people import passwords
from barpoint.club.people.accounts import Accounts, Credential
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.readers import Read
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.members import Merge, NewClaimLink, NewClaimLinks
from barpoint.club.schemas.people import Welcome
from barpoint.club.tables.rooms import Rooms
from barpoint.errors import NotNow
from barpoint.messages import tr
from barpoint.store import claim_links, members, players
from barpoint.store.claim_links import ClaimLink
from barpoint.store.db.database import Database
from barpoint.store.ledger import DAY_MS
from barpoint.store.players import Named, Person

_VALID_MS = 90 * DAY_MS  # a printed sheet lasts a season


class Claims:
    def __init__(self, database: Database, accounts: Accounts, rooms: Rooms, caps: Limits) -> None:
        self._database = database
        self._accounts = accounts
        self._rooms = rooms
        self._caps = caps

    async def make(self, by: Authority, player: int | None, base: str) -> Read[NewClaimLinks]:
        """Make a link for one member or, without a player, for every member with no login.

        `base` is the club's address, for the QR codes.
        """
        now = wall_ms()

        def work(connection: Connection) -> list[tuple[Named, str]]:
            assert by.moderator is not None
            named = members.without_login(connection) if player is None else [_claimable(connection, player)]
            if tokens := [(member, passwords.new_token()) for member in named]:
                hashes = {member.id: passwords.hash_token(token) for member, token in tokens}
                claim_links.add(connection, hashes, by.moderator, now, now + _VALID_MS)
                by.log(
                    connection, "claim_link" if player else "claim_sheet", player, amount=None if player else len(named)
                )
            return tokens

        tokens = await self._database.write(work)
        return Read.computed(_with_codes, tokens, base, now + _VALID_MS, heavy=len(tokens) > 1)

    async def revoke(self, by: Authority, player: int) -> None:
        def work(connection: Connection) -> None:
            claim_links.end_all_of(connection, _claimable(connection, player).id)
            by.log(connection, "revoke_link", player)

        await self._database.write(work)

    async def claim(self, token: str, credential: Credential, guest: Caller | None, address: str) -> Welcome:
        """Give a member a way to log in, and log them in. A `guest` becomes that member, and keeps their own games."""
        link = await self._open(token, address)
        if guest:
            permissions.check_manage_account(by_key=guest.by_key)
        player, changed = guest.player.id if guest else link.player, list[str]()

        def work(connection: Connection, password_hash: str) -> None:
            by = _locked(connection, token, link, player)
            if guest:
                if not players.by_id(connection, player).guest:
                    raise NotNow("already_registered", tr("This guest has already registered."))
                _, changed[:] = merging.merge(connection, by, link.player, player, registering=True)
            else:
                members.welcome(connection, player, wall_ms())
            players.set_password(connection, player, password_hash)
            players.end_logins(connection, player)
            by.log(connection, "claimed", player)

        welcome = await self._accounts.log_in_anew(Person(player, link.name), credential, work)
        self._refresh(changed)
        return welcome

    async def merge(self, token: str, caller: Caller, address: str, *, preview: bool) -> Merge:
        """Merge a member's record into the caller's account."""
        permissions.check_manage_account(by_key=caller.by_key)
        link, kept = await self._open(token, address), caller.player.id
        if preview:
            return await self._database.read(merging.preview, link.player, kept)

        def work(connection: Connection) -> tuple[Merge, list[str]]:
            by = _locked(connection, token, link, kept)
            by.log(connection, "claimed", kept)
            return merging.merge(connection, by, link.player, kept)

        outcome, changed = await self._database.write(work)
        self._refresh(changed)
        return outcome

    async def _open(self, token: str, address: str) -> ClaimLink:
        await self._caps.spend(limits.LOGINS_BY_ADDRESS, address)
        if link := await self._database.read(claim_links.by_token, passwords.hash_token(token), wall_ms()):
            return link
        raise link_gone()

    def _refresh(self, table_ids: Sequence[str]) -> None:
        for table_id in table_ids:
            self._rooms.changed(table_id)


def _claimable(connection: Connection, player: int) -> Named:
    member = players.lock(connection, player)
    if not member.unclaimed:
        raise NotNow("has_login", tr("{name} has a login already.", name=member.name))
    if member.banned:
        raise NotNow("member_banned", tr("{name} is banned. Lift the ban first.", name=member.name))
    return Named(member.id, member.name)


def _locked(connection: Connection, token: str, link: ClaimLink, claimant: int) -> Authority:
    """Lock a link's member and the claimant, refuse if the link has ended meanwhile, and return who made it."""
    merging.lock(connection, link.player, claimant)
    if claim_links.by_token(connection, passwords.hash_token(token), wall_ms()) != link:
        raise link_gone()
    return Authority(link.moderator, "")


def _with_codes(tokens: Sequence[tuple[Named, str]], base: str, expires_at: int) -> NewClaimLinks:
    import segno

    def code(token: str) -> list[str]:
        # Finding the best mask takes most of the time, and a random token leaves no pattern for it to break up.
        rows = segno.make_qr(f"{base}/link#{token}", error="m", mask=2).matrix
        return ["".join(map(str, row)) for row in rows]

    return NewClaimLinks(
        [NewClaimLink(member.id, member.name, token, code(token)) for member, token in tokens], expires_at
    )

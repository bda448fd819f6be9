"""Handing a guest over to a home-screen app that inherits no cookie, by a ticket that works once."""

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.caller import Caller
from barpoint.club.people import passwords
from barpoint.club.people.accounts import Accounts, Login, add_login
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.people import Welcome
from barpoint.errors import NotFound
from barpoint.messages import tr
from barpoint.store import players, tickets
from barpoint.store.db.database import Database
from barpoint.store.ledger import DAY_MS

_TICKET_MS = 7 * DAY_MS


class Handovers:
    def __init__(self, database: Database, accounts: Accounts, caps: Limits) -> None:
        self._database = database
        self._accounts = accounts
        self._caps = caps

    async def attach(self, token_hash: str, ticket: str) -> None:
        """Attach a handover ticket to a guest's login."""
        await self._database.write(tickets.attach, token_hash, passwords.hash_token(ticket), wall_ms() + _TICKET_MS)

    async def ticket_for(self, guest: Caller, earlier: str) -> str:
        """Return a guest's handover ticket. `earlier` is reused while it has a day left, as an icon may hold it."""
        holder = await self._database.read(tickets.holder, passwords.hash_token(earlier), wall_ms() + DAY_MS)
        if holder == guest.player.id:
            return earlier
        await self.attach(guest.token_hash, ticket := passwords.new_token())
        return ticket

    async def redeem(self, ticket: str, address: str) -> Welcome:
        await self._caps.spend(limits.LOGINS_BY_ADDRESS, address)
        login = await self._database.write(_redeem, passwords.hash_token(ticket))
        return Welcome(login.token, await self._accounts.me(login.player))


def _redeem(connection: Connection, ticket_hash: str) -> Login:
    holder = tickets.holder(connection, ticket_hash, wall_ms())
    player = players.lock(connection, holder) if holder else None
    # An account has a password to log in with, which a ticket must not get round.
    if not player or not player.guest or not tickets.use(connection, ticket_hash):
        raise NotFound("not_found", tr("This ticket has been used, or has run out."), field="ticket")
    permissions.check_not_banned(player)
    return add_login(connection, player.id)

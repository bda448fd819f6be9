"""What a moderator does with the roster, one member at a time."""

from sqlalchemy import Connection

from barpoint.club.authority import Authority
from barpoint.club.members import merging
from barpoint.club.names import clean_name
from barpoint.club.people.deletion import delete_player
from barpoint.club.people.own_data import everything_about
from barpoint.club.runtime.readers import Read
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.members import Merge, RosterEntry, RosterPage, Shown
from barpoint.club.schemas.people import OwnData
from barpoint.club.tables.dispatcher import Dispatcher
from barpoint.club.tables.rooms import Rooms
from barpoint.errors import NotNow
from barpoint.messages import Phrase, tr
from barpoint.name_keys import name_key
from barpoint.store import members, players
from barpoint.store.db.database import Database
from barpoint.store.members import Namesake, Newcomer
from barpoint.store.players import Player

_PAGE = 100


class Roster:
    def __init__(self, database: Database, dispatcher: Dispatcher, rooms: Rooms) -> None:
        self._database = database
        self._dispatcher = dispatcher
        self._rooms = rooms

    async def page(self, shown: Shown, typed: str, skip: int) -> RosterPage:
        return await self._database.read(_page, shown, name_key(typed), skip)

    async def add(self, by: Authority, typed_name: str, rating: float, experience: int) -> RosterEntry:
        return await self._database.write(_add, by, Newcomer(clean_name(typed_name), rating, experience))

    async def admit(self, by: Authority, player: int) -> RosterEntry:
        return await self._database.write(_admit, by, player)

    async def take_off(self, by: Authority, player: int) -> RosterEntry:
        return await self._database.write(_take_off, by, player)

    async def set_start(self, by: Authority, player: int, rating: float, experience: int) -> RosterEntry:
        return await self._database.write(_set_start, by, player, rating, experience)

    async def merge(self, by: Authority, gone: int, kept: int, *, preview: bool) -> Merge:
        if preview:
            return await self._database.read(merging.preview, gone, kept)
        merge, table_ids = await self._database.write(merging.merge, by, gone, kept)
        for table_id in table_ids:
            self._rooms.changed(table_id)
        return merge

    async def download(self, by: Authority, player: int) -> Read[OwnData]:
        """Return all that the club holds about a member with no login, and log that it was asked for."""

        def log(connection: Connection) -> Player:
            member = _without_login(players.lock(connection, player))
            by.log(connection, "download", player)
            return member

        return Read.of(everything_about, await self._database.write(log)).sized("archive")

    async def erase(self, by: Authority, player: int) -> None:
        """Erase a member with no login. Their results stay, without their name."""

        def work(connection: Connection) -> set[str]:
            # It refuses the deletion if the member has chosen a password since they were read.
            member = _without_login(players.by_id(connection, player))
            table_ids = delete_player(connection, self._dispatcher, member, forfeiting=True)
            by.log(connection, "erase", player)
            return table_ids

        for table_id in await self._database.write(work):
            self._rooms.changed(table_id)


def name_in_use(holder: Namesake) -> Phrase:
    """Say why a new member cannot have a name that somebody has."""
    if holder.member:
        return tr("{name} is on the roster already.", name=holder.name)
    if holder.unclaimed:
        return tr("{name} was taken off the roster.", name=holder.name)
    if holder.guest:
        return tr("A guest has the name {name}. Rename the guest to free it.", name=holder.name)
    return tr(
        "An account has the name {name}. If it is your member's, put it on the roster.",
        name=holder.name,
    )


def _page(connection: Connection, shown: Shown, part: str, skip: int) -> RosterPage:
    found = members.page(connection, shown, part, skip, _PAGE + 1, wall_ms())
    following = skip + _PAGE if len(found) > _PAGE else None
    return RosterPage(found[:_PAGE], following, members.count(connection), members.count(connection, "unclaimed"))


def _entry(connection: Connection, player: int) -> RosterEntry:
    return members.entries_of(connection, [player], wall_ms())[0]


def _add(connection: Connection, by: Authority, newcomer: Newcomer) -> RosterEntry:
    holder = members.by_names(connection, [newcomer.name]).get(newcomer.name)
    # A name that a member once had is free for someone who is added by hand.
    if holder and name_key(holder.name) == name_key(newcomer.name):
        raise NotNow("name_taken", name_in_use(holder), field="name")
    (player,) = members.add(connection, [newcomer], wall_ms())
    by.log(connection, "roster_add", player)
    return _entry(connection, player)


def _admit(connection: Connection, by: Authority, player: int) -> RosterEntry:
    joining = players.lock(connection, player)
    merging.check_may_be_member(joining)
    if not joining.member:
        members.admit(connection, [player])
        by.log(connection, "roster_add", player)
    return _entry(connection, player)


def _take_off(connection: Connection, by: Authority, player: int) -> RosterEntry:
    if players.lock(connection, player).member:
        members.take_off(connection, player)
        by.log(connection, "roster_remove", player)
    return _entry(connection, player)


def _set_start(connection: Connection, by: Authority, player: int, rating: float, experience: int) -> RosterEntry:
    member = players.lock(connection, player)
    if not member.member:
        raise NotNow("not_member", tr("{name} is not on the roster.", name=member.name))
    if _entry(connection, player).rated:
        raise NotNow(
            "already_rated", tr("{name} has rated results, so their rating follows from those.", name=member.name)
        )
    members.set_start(connection, player, rating, experience)
    by.log(connection, "roster_start", player, amount=round(rating))
    return _entry(connection, player)


def _without_login(member: Player) -> Player:
    if not member.unclaimed:
        raise NotNow(
            "has_login", tr("{name} has a login, and can do this on their own account's page.", name=member.name)
        )
    return member

"""Reading members' passwords, identities, bans, roles and shared links, for a restore to compare.

The club may be damaged, or an earlier release's.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, exc, insert, inspect, select, text, update

from barpoint.store.db.database import Database
from barpoint.store.db.db_errors import first_line, is_damage
from barpoint.store.db.schema import acts, clock, collections, identities, players
from barpoint.store.identities import Identity

DecisionKind = Literal["ban", "office"]
_DECISION_OF: dict[str, DecisionKind] = {"ban": "ban", "unban": "ban", "promote": "office", "demote": "office"}


class MemberRow(NamedTuple):
    """The columns of a player's row that a restore compares. The defaults are for those an earlier release lacks."""

    id: int
    created_at: int
    name: str
    name_key: str | None
    password_hash: str | None
    banned: bool
    moderator: bool = False
    bot: bool = False
    password_changes: int = 0
    merged_into: int | None = None
    linked: frozenset[Identity] | None = None
    """Their identities at providers; None if those cannot be read."""

    @property
    def deleted(self) -> bool:
        return self.name_key is None

    @property
    def identity(self) -> tuple[int, int]:
        """The id and creation time, which together identify a player.

        The id alone does not: after a restore, the ids of players who were lost are given out again.
        """
        return self.id, self.created_at


class Roster(NamedTuple):
    """What a restore needs to know about the club that it replaces."""

    members: dict[tuple[int, int], MemberRow]
    """The members, by `MemberRow.identity`."""
    decided_at: dict[tuple[int, DecisionKind], int] | None
    """When each player's ban or role last changed, by the moderators' log. None if the log cannot be read."""
    last_beat: int | None
    """The wall-clock time of the last heartbeat; None if it cannot be read."""
    damage: str | None
    """Why some members, or all, could not be read."""
    shared_links: frozenset[str] = frozenset()
    """The links of the collections that are shared; none if they cannot be read."""
    taken_down: frozenset[str] = frozenset()
    """The ids of the collections whose links a moderator took down."""


def read_roster(database: Database) -> Roster:
    """Read a club's roster, as much of it as damage allows. Any other error is raised."""
    members: dict[tuple[int, int], MemberRow] = {}
    decided_at = last_beat = damage = None
    try:
        with database.snapshot() as connection:
            members.update((member.identity, member) for member in _members(connection))  # keeps those before an error
    except exc.DBAPIError as error:
        if not is_damage(error):
            raise
        damage = first_line(error)
    with suppress(exc.DBAPIError), database.snapshot() as connection:
        linked = _linked(connection)
        members = {key: member._replace(linked=frozenset(linked[member.id])) for key, member in members.items()}
    with suppress(exc.DBAPIError), database.snapshot() as connection:
        decided_at = _decided_at(connection)
    with suppress(exc.DBAPIError), database.snapshot() as connection:
        last_beat = connection.scalar(select(clock.c.wall_ms))
    shared = taken_down = frozenset[str]()
    with suppress(exc.DBAPIError), database.snapshot() as connection:
        shared = frozenset(connection.scalars(select(collections.c.link).where(collections.c.link.is_not(None))))
        taken_down = frozenset(connection.scalars(select(collections.c.id).where(collections.c.taken_down)))
    return Roster(members, decided_at, last_beat, damage, shared, taken_down)


def _members(connection: Connection) -> Iterator[MemberRow]:
    for row in connection.execute(text("SELECT * FROM players"), execution_options={"yield_per": 1}).mappings():
        yield MemberRow(**{name: row[name] for name in MemberRow._fields if name in row})


def _linked(connection: Connection) -> defaultdict[int, list[Identity]]:
    linked = defaultdict[int, list[Identity]](list)
    for row in connection.execute(select(identities)):
        linked[row.player].append(Identity(row.issuer, row.subject))
    return linked


def _decided_at(connection: Connection) -> dict[tuple[int, DecisionKind], int]:
    if not inspect(connection).has_table(acts.name):
        return {}
    query = select(acts.c.player, acts.c.kind, acts.c.at).where(acts.c.kind.in_(_DECISION_OF)).order_by(acts.c.at)
    return {(player, _DECISION_OF[kind]): at for player, kind, at in connection.execute(query)}


def take_password(connection: Connection, member: MemberRow) -> None:
    """Give a player this member's password and identities."""
    values = {"password_hash": member.password_hash, "password_changes": member.password_changes, "unclaimed": False}
    connection.execute(update(players).where(players.c.id == member.id).values(values))
    if member.linked is None:
        return
    connection.execute(delete(identities).where(identities.c.player == member.id))
    for each in member.linked:  # in the backup, it may be someone else's
        connection.execute(delete(identities).filter_by(issuer=each.issuer, subject=each.subject))
        connection.execute(insert(identities).values(issuer=each.issuer, subject=each.subject, player=member.id))


def advance_heartbeat(connection: Connection, last_beat: int) -> None:
    """Move the last heartbeat up to `last_beat`, so that a second restore knows how new the members' data is."""
    connection.execute(update(clock).where(clock.c.wall_ms < last_beat).values(wall_ms=last_beat))

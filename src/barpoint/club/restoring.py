"""Restoring a backup, without bringing back what has been ended or taken away since."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection

from barpoint.club.ids import new_secret
from barpoint.club.moderation import acts
from barpoint.club.node import Node
from barpoint.club.people.bots import mark_as_bot
from barpoint.club.people.deletion import delete_player
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.settings import Settings
from barpoint.club.tables.dispatcher import Dispatcher
from barpoint.errors import NotNow
from barpoint.store import members, players, pruning
from barpoint.store.admin import restoring, roster
from barpoint.store.admin.copy import transfer
from barpoint.store.admin.roster import DecisionKind, MemberRow, Roster
from barpoint.store.db.database import Database

_REASON = "Carried over by a restore."


class Carried(NamedTuple):
    """What a restore takes over from the club that it replaces. Each member is as that club has them."""

    deleted: list[MemberRow]
    banned: list[MemberRow]
    demoted: list[MemberRow]
    passwords: list[MemberRow]
    """Those whose password, or identity at a provider, is newer."""
    registered: list[MemberRow]
    """Those among `passwords` who have no password in the backup."""


class Restored(NamedTuple):
    size: str
    new_secrets: int
    members_compared: int
    """How many of the backup's players the replaced club has too."""
    carried: Carried
    other_names: list[tuple[str, str]]
    """For each guest whose registered name is someone else's in the backup: that name, and the one that they keep."""


def restore(saved: Database, target: Database, replaced: Roster, settings: Settings, *, replace: bool) -> Restored:
    """Copy a backup into `target`, carrying over later deletions, bans, demotions and passwords.

    It is one transaction, so that no server can start on the backup without them.
    """
    backed_up = roster.read_roster(saved)
    carried = _to_carry(backed_up, replaced)
    compared = len(backed_up.members.keys() & replaced.members.keys())
    dispatcher = Node(settings, target).dispatcher  # never started; its jobs wait in the outbox for a server
    new_secrets = 0
    other_names: list[tuple[str, str]] = []

    def amend(connection: Connection) -> None:
        nonlocal new_secrets
        new_secrets = restoring.renew_secrets(connection, new_secret, wall_ms())
        _carry(connection, dispatcher, carried)
        other_names.extend(_register(connection, dispatcher, carried.registered))
        restoring.end_logins(connection)
        restoring.end_sharing(connection, replaced.shared_links, replaced.taken_down)
        pruning.count_idleness_from(connection, wall_ms())  # the backup knows of no later visit
        if compared and replaced.last_beat:
            roster.advance_heartbeat(connection, replaced.last_beat)

    size = transfer(saved, target, replace=replace, amend=amend)
    return Restored(size, new_secrets, compared, carried, other_names)


def _to_carry(saved: Roster, replaced: Roster) -> Carried:
    """Return the deletions, bans, demotions and passwords of the replaced club that the backup lacks.

    The backup may be the newer of the two, as when it fills a standby. Its later decisions then stand.
    """
    served_later = replaced.last_beat is None or replaced.last_beat >= (saved.last_beat or 0)

    def knows_latest(player: int, kind: DecisionKind) -> bool:
        if replaced.decided_at is None or saved.decided_at is None:
            return True
        return replaced.decided_at.get((player, kind), 0) >= saved.decided_at.get((player, kind), 0)

    def has_newer_password(then: MemberRow, now: MemberRow) -> bool:
        if now.linked not in (None, then.linked or frozenset()) and now.password_changes > then.password_changes:
            return True
        if now.password_hash in (None, then.password_hash):
            return False
        if then.password_hash is None or now.password_changes > then.password_changes:
            return True
        # release 0.2.0 did not count password changes
        return now.password_changes == then.password_changes and served_later

    deleted = {member.id for member in replaced.members.values() if member.deleted}
    carried = Carried([], [], [], [], [])
    for identity, then in saved.members.items():
        now = replaced.members.get(identity)
        # A record that was only merged into another comes back as it was, with its results.
        if now is None or then.deleted or (now.merged_into and now.merged_into not in deleted):
            continue
        if now.deleted:
            carried.deleted.append(now)
            continue
        if now.banned and not then.banned and knows_latest(now.id, "ban"):
            carried.banned.append(now)
        if then.moderator and not now.moderator and knows_latest(now.id, "office"):
            carried.demoted.append(now)
        if has_newer_password(then, now):
            carried.passwords.append(now)
            if then.password_hash is None:
                carried.registered.append(now)
    return carried


def _carry(connection: Connection, dispatcher: Dispatcher, carried: Carried) -> None:
    host = acts.of_host(_REASON)
    for member in carried.deleted:
        delete_player(connection, dispatcher, players.by_id(connection, member.id), forfeiting=True)
    for member in carried.banned:
        acts.set_banned(connection, host, players.by_id(connection, member.id), banned=True)
    for member in carried.demoted:
        acts.set_moderator(connection, host, players.by_id(connection, member.id), moderator=False)
    for member in carried.passwords:
        if players.by_id(connection, member.id).unclaimed:
            members.welcome(connection, member.id, wall_ms())
        roster.take_password(connection, member)


def _register(connection: Connection, dispatcher: Dispatcher, registered: list[MemberRow]) -> Iterator[tuple[str, str]]:
    """Give guests who have since registered the names that go with their passwords. Yields those that are taken."""
    for member in registered:
        if member.bot:
            mark_as_bot(connection, dispatcher, member.id)
        try:
            with connection.begin_nested():
                players.rename(connection, member.id, member.name)
        except NotNow:
            yield member.name, players.by_id(connection, member.id).name
